// Why a finding is only possible, in words.

import type { Doubt } from "../src/model/doubt";
import type { Condition } from "../src/model/note-schema";
import { listed } from "./phrases";

const SOURCES = { outputs: "the saved outputs", savedInputs: "the saved inputs", provider: "the provider's config" };

/** Ends the sentence "This is not certain, because …". */
export function reasonFor(doubt: Doubt): string {
    switch (doubt.kind) {
        case "unknown-value":
            return "a value that decides it could not be read";
        case "maybe-default":
            return "your program may have set the value, or the provider may have filled it in. With the `settings` policy at `remediate`, the pack can tell which";
        case "undated":
            return doubt.end === "to"
                ? `${doubt.version} was not measured, so the change may only come in a later release`
                : `${doubt.version} was not measured. If it has the change already, this upgrade does not affect you`;
        case "no-control":
            return `the plugin of ${doubt.version} could not be asked whether it does the same`;
        case "version-guessed":
            return "the provider's version is a guess";
        case "live-state":
            if (doubt.settledBy) return `it depends on what is deployed. ${settlement(doubt.settledBy)}`;
            return doubt.unsettled ?? "it depends on the live resource or on what the program reads";
        case "no-state":
            return "it depends on saved state, which was not given";
        case "old-state":
            return `it affects only state that was last written before ${doubt.before}${doubt.settledBy ? `. ${settlement(doubt.settledBy)}` : ""}`;
        case "state-may-have-it":
            return "saved state may hold the value already, and then nothing happens";
        case "beta-input":
            return "an input that only the beta provider has may satisfy the rule too";
    }
}

function settlement(condition: Condition): string {
    const sources = listed([...new Set(sourcesOf(condition))], "and");
    return `\`gcp-upgrade scan\` can tell${sources && ` from ${sources}`}`;
}

function sourcesOf(condition: Condition): string[] {
    if ("all" in condition) return condition.all.flatMap(sourcesOf);
    if ("any" in condition) return condition.any.flatMap(sourcesOf);
    if ("not" in condition) return sourcesOf(condition.not);
    if ("stackHas" in condition) return ["the stack's other resources"];
    return condition.in ? [SOURCES[condition.in]] : [];
}
