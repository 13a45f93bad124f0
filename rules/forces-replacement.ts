import { notedEdit } from "./edits";
import type { Rule } from "./rule";

export const forcesReplacement: Rule<"forces-replacement"> = {
    policy: "behavior-change",
    action: () => "none",
    affects: (site, inputs) => inputs.isInUse(site),
    describe: () => ({
        change: "From {release}, editing {place} replaces the resource.",
        effect: "The upgrade alone replaces nothing, but the next edit will.",
        fix: "Make any planned edit before the bump. Set the resource option `protect` if it must never be replaced.",
    }),
    fix: (change, site) => notedEdit(change, site) ?? { leave: "any edit of this input replaces the resource" },
    predicate: () => undefined,
    contrast: () => ["an edit updates the resource", "an edit replaces it"],
};
