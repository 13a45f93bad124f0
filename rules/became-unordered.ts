import { membersOf, UNKNOWN } from "../src/model/values";
import type { Rule } from "./rule";

export const becameUnordered: Rule<"became-unordered"> = {
    policy: "behavior-change",
    action: () => "none",
    affects: ({ value }) => (value === UNKNOWN ? "unknown-value" : membersOf(value).length > 1),
    describe: () => ({
        change: "{place} has several items, and their order is no longer kept from {release}.",
        effect: "The resource stays the same, but the output can list them in another order.",
        fix: "If the program reads that output by index, look the item up by its value instead.",
    }),
    fix: () => ({ leave: "only you know which item is meant" }),
    predicate: () => "stops keeping its order",
    contrast: () => ["a list", "a set"],
};
