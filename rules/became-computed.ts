import { not } from "../src/model/truth";
import { LEAVE_UNSET } from "./phrases";
import type { Rule } from "./rule";

export const becameComputed: Rule<"became-computed"> = {
    policy: "computed-value",
    action: () => "none",
    affects: (site, inputs) => not(inputs.isSetByUser(site)),
    describe: () => ({
        change: "{place} is unset, and becomes computed in {release}.",
        effect: "The value that the API fills in is then kept, and shows in the output.",
        fix: LEAVE_UNSET,
    }),
    fix: () => ({ leave: "it must stay unset, and only you know which code counts on an empty output" }),
    predicate: () => "becomes computed",
    contrast: () => ["empty when unset", "filled in by the API when unset"],
};
