import type { Change, Words } from "../src/model/change";
import { NO_SAFE_EDIT, notedEdit } from "./edits";
import { checkPreview, code } from "./phrases";
import type { Rule } from "./rule";

export const inputRemoved: Rule<"input-removed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs) => inputs.isSetByUser(site),
    describe: (change) => describeRemoval(change, "is removed"),
    // Only a note can know that nothing live changes when the input goes.
    fix: (change, site) => notedEdit(change, site) ?? NO_SAFE_EDIT,
    predicate: ({ remedy }) => (remedy?.successor ? `gives way to ${code(remedy.successor)}` : "is removed"),
    contrast: () => ["an input", "gone"],
};

export function describeRemoval(change: Change, what: string): Words {
    const successor = change.remedy?.successor;
    return {
        change: `{place} is set, and ${what} in {release}.`,
        effect: "The program will not compile, or the value will be rejected or ignored.",
        fix: `${successor ? `Use ${code(successor)} in its place` : "Remove it"}. ${checkPreview(change)}`,
    };
}
