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
    const held = { nothing: "no", empty: "an empty", link: "a whole URL as" }[state];
    return {
        change: `Old state has ${held} ${code(tried.property)}, which the provider takes for a change from {release}.`,
        effect: "The first preview after the bump plans to replace the resource.",
        fix: `Do not apply that. ${stepFor(change, tried)}`,
    };
}

/** The mildest step that worked. */
function stepFor(change: Change, { when, state, refresh, cures, property }: Tried): string {
    if (when.includes("empty") && cures.includes("pin")) return "Remove the empty block now.";
    if (refresh === "cures" || refresh === "if-reported") return "After the bump, run {refresh}, then preview again.";
    const value = change.kind === "default-changed" ? JSON.stringify(change.after) : "its live value";
    const edit =
        `run \`pulumi stack export\`, keep a copy, set ${code(property)} to ${state === "empty" ? "null" : value} in the ` +
        "resource's outputs, delete any `__pulumi_raw_state_delta` there, and run `pulumi stack import`";
    return `With the bump, ${cures.includes("ignore-changes") ? `add {place} to \`ignoreChanges\`; or ${edit}` : edit}.`;
}
