import type { Words } from "../../src/model/change";
import type { EditPlan } from "../../src/model/edit";
import type { ProgramChange } from "../../src/model/program-change";
import { typeName } from "../phrases";

/** The change's names, each in backticks and in the language's spelling. */
export type Names = Record<"subject" | "path" | "successor", string>;

/** One kind of change that only a program's source shows. Each is a break. */
export interface ProgramRule {
    /** `change` is a clause, which gets " in <release>." added. */
    describe(change: ProgramChange, names: Names): Words;
    /** `value` is the argument's. Without this function, the fix is left to a person. */
    fix?(change: ProgramChange, value: unknown): EditPlan;
}

export const FAILS_TO_RUN = "The program will not compile, or will fail when it runs.";

export function isRetyped({ before, after }: ProgramChange): string {
    return `changes from ${typeName(before)} to ${typeName(after)}`;
}

export function isRenamed(change: ProgramChange, { successor }: Names): string {
    return `is renamed to ${successor}${change.before === change.after ? "" : `, and ${isRetyped(change)},`}`;
}
