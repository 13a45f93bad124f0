// Asks for each open decision at a terminal. Nothing else loads this file, or the prompt libraries.
import input from "@inquirer/input";
import select from "@inquirer/select";
import { USE_DEFAULTS, valueFor } from "../../fix/decisions";
import { InputError } from "../../model/errors";
import type { OpenDecision } from "../../model/fix-result";
import { count, entry, text } from "../../report/document";
import { render } from "../../report/render";
import { print, terminal } from "../terminal";

/** Gives the answers as `ID=VALUE`, without those that were skipped. */
export async function askDecisions(decisions: OpenDecision[]): Promise<string[]> {
    const flags: string[] = [];
    try {
        for (const decision of decisions) {
            const answer = await ask(decision);
            if (answer) flags.push(`${decision.id}=${answer}`);
        }
    } catch (error) {
        if (error instanceof Error && error.name === "ExitPromptError")
            throw new InputError("Cancelled. No file was edited.");
        throw error;
    }
    await print(["\n"]);
    return flags;
}

async function ask(decision: OpenDecision): Promise<string | undefined> {
    const { id, message, places, type, old, new: target } = decision;
    await print(render([entry({ name: id }), text(message)], "text", terminal()));
    const accept = target === undefined ? "leave it unset" : `write ${JSON.stringify(target)}`;
    const writesDefaults = decision.allowed?.[0] === USE_DEFAULTS;
    const yes = writesDefaults
        ? { value: USE_DEFAULTS, name: "Write Google's defaults: nothing was changed outside Pulumi" }
        : { value: "new", name: `Accept the new behavior: ${accept}` };
    const isCovered = writesDefaults || (type === "bool" && old !== undefined && target !== undefined);
    const choice = await select({
        message: `What should ${places === 1 ? "the one place" : `all ${count(places, "place")}`} get?`,
        // Enter alone changes nothing.
        choices: [
            { value: "skip", name: "Skip: decide later" },
            ...(old === undefined
                ? []
                : [{ value: "old", name: `Keep today's behavior: write ${JSON.stringify(old)}` }]),
            yes,
            ...(isCovered ? [] : [{ value: "other", name: "Write another value" }]),
        ],
    });
    if (choice !== "other") return choice === "skip" ? undefined : choice;
    return input({
        message: "The value, or nothing to skip:",
        validate: (answer) => problemWith(answer, decision) ?? true,
    });
}

function problemWith(answer: string, decision: OpenDecision): string | undefined {
    try {
        if (answer) valueFor(answer, decision);
        return undefined;
    } catch (error) {
        if (error instanceof InputError) return error.message;
        throw error;
    }
}
