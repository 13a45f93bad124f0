import type { DefaultChange, Words } from "../src/model/change";
import type { Scalar } from "../src/model/facts";
import { not } from "../src/model/truth";
import { notedEdit, setToSaved } from "./edits";
import { LEAVE_UNSET, LIVE_VALUE } from "./phrases";
import type { Rule } from "./rule";

export const defaultChanged: Rule<"default-changed"> = {
    policy: "behavior-change",
    action: ({ computed, after = null }) => (computed && after === null ? "none" : "decide"),
    affects: (site, inputs) => not(inputs.isSetByUser(site)),
    describe(change) {
        const words = describeDefault(change);
        if (change.consequence !== "replaces") return words;
        const effect = "The first preview after the bump plans to replace the resource.";
        const refresh = "Do not apply the replacement: after the bump, run {refresh}, then preview again.";
        return { ...words, effect, fix: change.newInput || change.computed ? refresh : words.fix };
    },
    fix(change, site) {
        const { before = null, after = null, newInput, computed } = change;
        const noted = notedEdit(change, site);
        if (noted) return noted;
        if (newInput)
            return {
                leave: "the cause is that saved state lacks the new input, which no value in the program changes",
            };
        if (computed && after === null)
            return { leave: "the API chooses the value, and a pinned one could differ from it" };
        return before === null || site.saved !== undefined ? setToSaved(site) : [{ kind: "set", value: before }];
    },
    predicate({ before = null, after = null, newInput }) {
        if (newInput) return undefined;
        if (before === null) return `gains the default ${JSON.stringify(after)}`;
        if (after === null) return `loses its default ${JSON.stringify(before)}`;
        return `changes its default from ${JSON.stringify(before)} to ${JSON.stringify(after)}`;
    },
    contrast: ({ before, after, newInput }) => [newInput ? "no such input" : defaultOf(before), defaultOf(after)],
};

function defaultOf(value: Scalar | null = null): string {
    return value === null ? "no default" : `defaults to ${JSON.stringify(value)}`;
}

function describeDefault({ before, after, newInput, computed }: DefaultChange): Words {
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
