import { notedEdit } from "./edits";
import type { Rule } from "./rule";

/** Only notes make this kind, and they bring their own words. */
export const behavior: Rule<"behavior"> = {
    policy: "behavior-change",
    action: () => "decide",
    affects: (site, inputs) => inputs.isInUse(site),
    describe: () => ({
        change: "{place} behaves differently from {release}.",
        effect: "The preview can pass and still do something else than today.",
        fix: "Read the first preview after the bump before you apply it.",
    }),
    fix: (change, site) =>
        notedEdit(change, site) ?? { leave: "the right edit depends on the live resource, or on what you intend" },
    predicate: () => undefined,
    contrast: () => undefined,
};
