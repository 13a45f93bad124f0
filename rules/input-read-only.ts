import { notedEdit } from "./edits";
import { describeRemoval } from "./input-removed";
import type { Rule } from "./rule";

export const inputReadOnly: Rule<"input-read-only"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs) => inputs.isSetByUser(site),
    describe: (change) => describeRemoval(change, "becomes read-only"),
    fix: (change, site) =>
        notedEdit(change, site) ?? { leave: "the API then chooses the value, which may differ from yours" },
    predicate: () => "becomes read-only",
    contrast: () => ["an input", "an output only"],
};
