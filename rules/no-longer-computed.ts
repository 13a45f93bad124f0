import { not } from "../src/model/truth";
import { notedEdit, setToSaved } from "./edits";
import { checkPreview, LIVE_VALUE } from "./phrases";
import type { Rule } from "./rule";

export const noLongerComputed: Rule<"no-longer-computed"> = {
    policy: "computed-value",
    action: () => "decide",
    settledBy: { in: "outputs", hasValue: true },
    affects: (site, inputs) => not(inputs.isSetByUser(site)),
    describe: (change) => ({
        change: "{place} is unset, and is no longer computed from {release}.",
        effect: "The live resource has a value, and the next update can clear it.",
        fix: `Set it now to ${LIVE_VALUE}. ${checkPreview(change)}`,
    }),
    fix: (change, site) => notedEdit(change, site) ?? setToSaved(site),
    predicate: () => "stops being computed",
    contrast: () => ["filled in by the API when unset", "empty when unset"],
};
