import { not } from "../src/model/truth";
import { notedEdit, setToSaved } from "./edits";
import { checkPreview, FAILS } from "./phrases";
import type { Rule } from "./rule";

export const inputRequired: Rule<"input-required"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs) => not(inputs.isSetByUser(site)),
    describe: (change) => ({
        change: "{place} is unset, and becomes required in {release}.",
        effect: FAILS,
        fix: `Set it to the value that the live resource has. ${checkPreview(change)}`,
    }),
    fix: (change, site) => notedEdit(change, site) ?? setToSaved(site),
    predicate: () => "becomes required",
    contrast: () => ["can be left out", "required"],
};
