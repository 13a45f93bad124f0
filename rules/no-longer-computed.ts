import { not } from "../src/model/truth";
import { LIVE_VALUE } from "./phrases";
import type { Rule } from "./rule";

export const noLongerComputed: Rule<"no-longer-computed"> = {
    policy: "computed-value",
    affects: (site, usage) => not(usage.isSetByUser(site)),
    describe: () => ({
        change: "{place} is unset, and is no longer computed from {release}.",
        effect: "If the live resource has a value, the next update can clear it.",
        fix: `If so, set it now to ${LIVE_VALUE}.`,
    }),
    predicate: () => "stops being computed",
    contrast: () => ["filled in by the API when unset", "empty when unset"],
};
