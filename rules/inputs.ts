// Inputs that go away, or that can no longer be left out.
import { not } from "../src/analysis/truth";
import type { Change } from "../src/dataset/change";
import { checkPreview, code, FAILS, typeName } from "./phrases";
import type { Rule } from "./rule";

function removal(what: (change: Change) => string): Rule {
    return {
        policy: "breaking-change",
        affects: (site, usage) => usage.isTyped(site),
        describe: (change) => ({
            change: `{place} is set, and ${what(change)} in {release}.`,
            effect: "The program will not compile, or the value will be rejected or ignored.",
            fix: `${change.successor ? `Use ${code(change.successor)} in its place` : "Remove it"}. ${checkPreview(change)}`,
        }),
    };
}

export const inputRemoved: Rule = removal(() => "is removed");

export const inputReadOnly: Rule = removal(() => "becomes read-only");

export const inputRenamed: Rule = removal(({ successor, before, after }) => {
    const renamed = successor ? `is renamed to ${code(successor)}` : "is renamed";
    return after === undefined || after === before ? renamed : `${renamed}, which takes ${typeName(after)},`;
});

export const inputRequired: Rule = {
    policy: "breaking-change",
    affects: (site, usage) => not(usage.isTyped(site)),
    describe: (change) => ({
        change: "{place} is unset, and becomes required in {release}.",
        effect: FAILS,
        fix: `Set it to the value that the live resource has. ${checkPreview(change)}`,
    }),
};
