// What an input becomes when the user leaves it out.
import { not } from "../src/analysis/truth";
import type { Change, Words } from "../src/dataset/change";
import type { Rule } from "./rule";

const isUnset: Rule["affects"] = (site, usage) => not(usage.isTyped(site));
const LIVE_VALUE = "the value that the live resource has (`pulumi stack export` shows it)";
/** Upstream makes an input computed because the API can change it, and a pinned value would then be a diff. */
const LEAVE_UNSET = "Leave it unset: a pinned value that the API later changes can force a replacement.";

export const defaultChanged: Rule = {
    policy: "behavior-change",
    affects: isUnset,
    describe(change) {
        const words = describeDefault(change);
        if (change.consequence !== "replaces") return words;
        const effect = "The first preview after the bump plans to replace the resource.";
        const refresh = "Do not apply that: after the bump, run {refresh}, then preview again.";
        return { ...words, effect, fix: change.newInput || change.computed ? refresh : words.fix };
    },
};

function describeDefault({ before, after, newInput, computed }: Change): Words {
    const [old, now] = [JSON.stringify(before), JSON.stringify(after)];
    if (newInput) {
        return {
            change: `{place} is new in {release}, and defaults to ${now}.`,
            effect: "That applies to existing resources too.",
            fix: `With the bump, set it: to ${now} to accept that, or to the value that you want.`,
        };
    }
    if (before === undefined || before === null) {
        return {
            change: `{place} is unset, and gains the default ${now} in {release}.`,
            effect: "The next update applies that to an existing resource too.",
            fix: `Set it now to ${LIVE_VALUE}.`,
        };
    }
    const fix = `Set it to ${old} now to keep today's behavior.`;
    if (after === undefined || after === null) {
        const change = `{place} is unset, and loses its default ${old} in {release}.`;
        if (!computed) {
            return {
                change,
                effect: "Existing resources lose the old default too, so the next update no longer sends it.",
                fix,
            };
        }
        const effect = "An existing resource keeps its value; a new or re-created one gets what the API chooses.";
        return { change, effect, fix: LEAVE_UNSET };
    }
    return {
        change: `{place} is unset, and its default changes from ${old} to ${now} in {release}.`,
        effect: "An existing resource keeps the old default; a new, imported or re-created one gets the new.",
        fix,
    };
}

export const becameComputed: Rule = {
    policy: "computed-value",
    affects: isUnset,
    describe: () => ({
        change: "{place} is unset, and becomes computed in {release}.",
        effect: "The value that the API fills in is then kept, and shows in the output.",
        fix: LEAVE_UNSET,
    }),
};

export const noLongerComputed: Rule = {
    policy: "computed-value",
    affects: isUnset,
    describe: () => ({
        change: "{place} is unset, and is no longer computed from {release}.",
        effect: "If the live resource has a value, the next update can clear it.",
        fix: `If so, set it now to ${LIVE_VALUE}.`,
    }),
};
