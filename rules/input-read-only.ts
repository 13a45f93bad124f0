import { describeRemoval } from "./input-removed";
import type { Rule } from "./rule";

export const inputReadOnly: Rule<"input-read-only"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, usage) => usage.isSetByUser(site),
    describe: (change) => describeRemoval(change, "becomes read-only"),
    predicate: () => "becomes read-only",
    contrast: () => ["an input", "an output only"],
};
