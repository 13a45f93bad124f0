// Changes to what a program reads: a resource's outputs, and a function's results.
import type { NoteDetails } from "../../src/model/change";
import type { Edit, EditPlan } from "../../src/model/edit";
import { leafOf } from "../../src/model/paths";
import type { ProgramChange } from "../../src/model/program-change";
import { typeName } from "../phrases";
import { isRenamed, isRetyped, type Names, type ProgramRule } from "./rule";

const READ_FAILS = "Code that reads it will not compile, or will fail or get no value when it runs.";

export const readRemoved: ProgramRule = {
    describe: (change, names) => ({
        change: `${whatIsRead(change, names)} is removed`,
        effect: READ_FAILS,
        fix: names.successor
            ? `Read ${names.successor} instead, and check that it holds what you need.`
            : "Stop reading it, or take the value from elsewhere.",
    }),
    fix: ({ successor }) => ({
        leave: successor ? "its successor can hold another value" : "nothing in the target gives the same value",
    }),
};

export const readRenamed: ProgramRule = {
    describe: (change, names) => ({
        change: `${whatIsRead(change, names)} ${isRenamed(change, names)}`,
        effect: READ_FAILS,
        fix: `Read ${names.successor} instead${change.before === change.after ? "" : `, as ${typeName(change.after)}`}.`,
    }),
    fix: readSameValue,
};

export const readRetyped: ProgramRule = {
    describe: (change, names) => ({
        change: `${whatIsRead(change, names)} ${isRetyped(change)}`,
        effect: "Code that relies on the old type will not compile, or will compute something else.",
        fix: `Read it as ${typeName(change.after)}, and convert it where the old type is needed.`,
    }),
    fix: readSameValue,
};

/** A list that stops keeping its order asks for nothing, until a program reads it by index. */
export const READ_BY_INDEX: Pick<NoteDetails, "action" | "words"> = {
    action: "decide",
    words: {
        change: "{place} is read by index, and its order is no longer kept from {release}.",
        effect: "The index can then give another item.",
        fix: "Look the item up by its value instead.",
    },
};

function whatIsRead({ kind }: ProgramChange, { path, subject }: Names): string {
    return `The ${kind.startsWith("result-") ? "result" : "output"} ${path} of ${subject}`;
}

/** For a read, "unwrap" drops the `[0]` from a list that becomes its one item. */
function readSameValue({ kind, before, after, successor }: ProgramChange): EditPlan {
    if (before !== after && before !== `list<${after}>`)
        return { leave: "the conversion depends on what the program does with the value" };
    const edits: Edit[] = before === after ? [] : [{ kind: "unwrap" }];
    return successor && kind.endsWith("-renamed") ? [{ kind: "rename", to: [leafOf(successor)] }, ...edits] : edits;
}
