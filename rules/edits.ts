// Changes that do nothing at the upgrade, and matter to a later edit or read.
import { holds } from "../src/analysis/conditions";
import type { Rule } from "./rule";

export const forcesReplacement: Rule = {
    policy: "behavior-change",
    affects: (site, usage) => usage.isInUse(site),
    describe: () => ({
        change: "From {release}, editing {place} replaces the resource.",
        effect: "The upgrade alone replaces nothing, but the next edit will.",
        fix: "Make any planned edit before the bump. Set the resource option `protect` if it must never be replaced.",
    }),
};

export const becameUnordered: Rule = {
    policy: "behavior-change",
    affects: (site, usage) => holds({ minItems: 2 }, site, usage),
    describe: () => ({
        change: "{place} has several items, and their order is no longer kept from {release}.",
        effect: "The resource stays the same, but the output can list them in another order.",
        fix: "If the program reads that output by index, look the item up by its value instead.",
    }),
};
