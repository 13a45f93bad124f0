// The words for a replacement that the real plugin planned, from the steps that were seen to prevent it.

import type { Change, Remedy, Words } from "../src/model/change";
import { code } from "./phrases";

type Tried = NonNullable<Remedy["tried"]>;

const REFRESH_RESULTS = {
    cures: "On the real plugin, a refresh cures it.",
    "if-reported": "On the real plugin, a refresh cures it where the API reports the value.",
    fails: "On the real plugin, a refresh does not cure it.",
};

/** `words` are the rule's. A note's own sentences stay, and gain what a refresh did. */
export function withCures(change: Change, words: Words): Words {
    const tried = change.remedy?.tried;
    const all = { ...(tried?.state ? describeState(change, tried, tried.state) : words), ...change.note?.words };
    // Where state holds a real value, a refresh helps only the configs for which the API does not report it again.
    const isUnproven = tried?.refresh === "cures" && !tried.state;
    return tried?.refresh && !isUnproven ? { ...all, fix: `${all.fix} ${REFRESH_RESULTS[tried.refresh]}` } : all;
}

function describeState(change: Change, tried: Tried, state: NonNullable<Tried["state"]>): Words {
    const property = code(tried.property);
    const held = {
        nothing: `Old state has no ${property}`,
        empty: `Old state has an empty ${property}`,
        link: `Old state has a whole URL as ${property}`,
        reordered: `State lists ${property} in another order than the program`,
        longer: `State has items in ${property} that the program lacks`,
    };
    let cause = held[state];
    if (tried.when.includes("empty")) cause = `The program has an empty ${property}`;
    if (tried.when.includes("empty") && tried.when.includes("unset"))
        cause = `One of program and state has an empty ${property} and the other has none, as after a refresh`;
    return {
        change: `${cause}, which the provider takes for a change from {release}.`,
        effect: "The first preview after the bump plans to replace the resource.",
        fix: `Do not apply the replacement. ${stepFor(change, tried)}`,
    };
}

/** The mildest step that worked. */
function stepFor(change: Change, { when, state, refresh, cures, property }: Tried): string {
    if (cures.includes("pin")) {
        if (when.includes("empty")) return "Remove the empty value from the program now.";
        if (state === "reordered" || state === "longer") return "Write the list now as the resource's output has it.";
    }
    if (refresh === "cures" || refresh === "if-reported") return "After the bump, run {refresh}, then preview again.";
    const value = change.kind === "default-changed" ? JSON.stringify(change.after) : "its live value";
    const edit =
        `\`pulumi stack export\`, keep a copy, set ${code(property)} to ${state === "empty" ? "null" : value} in the ` +
        "resource's outputs, delete any `__pulumi_raw_state_delta` there, and run `pulumi stack import`";
    const ignore = "Add {place} to `ignoreChanges`";
    if (cures.includes("edit-state"))
        return cures.includes("ignore-changes") ? `${ignore}; or run ${edit}.` : `Run ${edit}.`;
    return cures.includes("ignore-changes") ? `${ignore}.` : "No cure is known, so stay on an earlier release.";
}
