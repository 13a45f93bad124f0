// Why a finding is only possible, in words.

import type { Doubt } from "../src/model/doubt";
import type { Condition } from "../src/model/note-schema";
import { listed } from "./phrases";

const SOURCES = { outputs: "the saved outputs", savedInputs: "the saved inputs", provider: "the provider's config" };

/** Ends the sentence "This is not certain, because …". */
export function reasonFor(doubt: Doubt): string {
    switch (doubt.kind) {
        case "unknown-value":
            return "a value that decides it is not known yet, or is an encrypted secret";
        case "maybe-default":
            return "the value may be yours or the provider's default; with the `settings` policy at `remediate`, the pack can tell";
        case "undated":
            return doubt.end === "to"
                ? `the change may come after ${doubt.version}`
                : `${doubt.version} may have the change already`;
        case "no-control":
            return `the plugin of ${doubt.version} could not be asked whether it does the same`;
        case "version-guessed":
            return "the provider's version is a guess";
        case "live-state":
            if (doubt.settledBy) return `it depends on what is deployed; ${settlement(doubt.settledBy)}`;
            return doubt.unsettled ?? "it depends on the live resource or on what the program reads";
        case "no-state":
            return "it depends on saved state, which is not at hand";
        case "old-state":
            return `it needs state that was last written before ${doubt.before}${doubt.settledBy ? `; ${settlement(doubt.settledBy)}` : ""}`;
        case "state-may-have-it":
            return "a refresh, or a patch in Pulumi's build of the provider, can put the value in state first";
        case "beta-input":
            return "an input that only the beta provider has may satisfy the rule too";
    }
}

function settlement(condition: Condition): string {
    const sources = listed([...new Set(sourcesOf(condition))], "and");
    return sources ? `\`scan\` settles that from ${sources}` : "`scan` settles that";
}

function sourcesOf(condition: Condition): string[] {
    if ("all" in condition) return condition.all.flatMap(sourcesOf);
    if ("any" in condition) return condition.any.flatMap(sourcesOf);
    if ("not" in condition) return sourcesOf(condition.not);
    if ("stackHas" in condition) return ["the stack's other resources"];
    return condition.in ? [SOURCES[condition.in]] : [];
}
