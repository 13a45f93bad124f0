import type { Change } from "../src/model/change";
import { convertTo, moveToSuccessor, notedEdit } from "./edits";
import { describeRemoval } from "./input-removed";
import { code, typeName } from "./phrases";
import type { Rule } from "./rule";

export const inputRenamed: Rule<"input-renamed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs) => inputs.isSetByUser(site),
    describe(change) {
        const { before, after } = change;
        const retyped = after === undefined || after === before ? "" : `, which takes ${typeName(after)},`;
        return describeRemoval(change, `${isRenamed(change)}${retyped}`);
    },
    fix: (change, site) =>
        notedEdit(change, site) ?? moveToSuccessor(change, convertTo(change.before, change.after, site.value)),
    predicate: isRenamed,
    contrast: ({ remedy }) => ["an input", remedy?.successor ? `named ${code(remedy.successor)}` : "renamed"],
};

function isRenamed({ remedy }: Change): string {
    return remedy?.successor ? `is renamed to ${code(remedy.successor)}` : "is renamed";
}
