import { checkPreview, code } from "./phrases";
import type { Rule } from "./rule";

export const deprecated: Rule<"deprecated"> = {
    policy: "deprecation",
    action: () => "none",
    affects: (site, inputs) => inputs.isSetByUser(site),
    describe: (change) => ({
        change: "{place} is deprecated in {release}.",
        effect: "It still works, and a later major release can remove it.",
        fix: change.remedy?.successor
            ? `Plan a move to ${code(change.remedy.successor)}. ${checkPreview(change)}`
            : `Plan to stop using it. ${change.path ? checkPreview(change) : "Deleting its code destroys the live resource."}`,
    }),
    predicate: () => undefined,
    contrast: () => ["supported", "deprecated"],
};
