import type { Change, Words } from "../src/model/change";
import { notedEdit } from "./edits";
import { checkPreview, code } from "./phrases";
import type { Rule } from "./rule";

export const inputRemoved: Rule<"input-removed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs) => inputs.isSetByUser(site),
    describe: (change) => describeRemoval(change, "is removed"),
    // Only a note can know that nothing live changes when the input goes.
    fix: (change, site) => notedEdit(change, site) ?? { leave: whyKept(change) },
    predicate: ({ remedy }) => (remedy?.successor ? `gives way to ${code(remedy.successor)}` : "is removed"),
    contrast: () => ["an input", "gone"],
};

function whyKept({ remedy }: Change): string {
    if (remedy?.successor) return `${code(remedy.successor)} does not take the same value`;
    return remedy?.editReplaces
        ? "deleting it on today's version can replace the resource"
        : "nothing takes its place, so deleting it can turn off what it sets on the live resource";
}

export function describeRemoval(change: Change, what: string): Words {
    const successor = change.remedy?.successor;
    return {
        change: `{place} is set, and ${what} in {release}.`,
        effect: "The program will not compile, or the value will be rejected or ignored.",
        fix: `${successor ? `Use ${code(successor)} in its place` : "Remove it"}. ${checkPreview(change)}`,
    };
}
