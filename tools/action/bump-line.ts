// The line on which a pull request makes a bump. GitHub shows an alert in a pull request only if it is on a changed line.

import { textOrNothing } from "../../src/source/projects/files";
import type { Position } from "../../src/source/projects/project";
import type { ProgramVersions } from "./versions";

/** The manifest's line if it changed, and else the lock file's. The base commit's files must still be on disk. */
export function bumpLineOf(base: ProgramVersions, head: ProgramVersions): Position | undefined {
    const { at, origin, newest } = head;
    if (!origin || !newest || origin === at?.file || isRewritten(base, head)) return at;
    // Other packages can have the same version, so the line is the one that follows the SDK's name most closely.
    let [nameIndex, index, distance] = [-Infinity, -1, Infinity];
    for (const [each, line] of linesOf(origin).entries()) {
        if (/pulumi[-_/.]gcp/i.test(line)) nameIndex = each;
        if (each - nameIndex < distance && line.includes(newest)) [index, distance] = [each, each - nameIndex];
    }
    return index < 0 ? at : { file: origin, line: index + 1, column: 1 };
}

/** Whether the manifest's line that asks for the SDK differs. */
export function isRewritten(base: ProgramVersions, head: ProgramVersions): boolean {
    const [before, after] = [base, head].map(({ at }) => at && linesOf(at.file)[at.line - 1]);
    return before !== after;
}

function linesOf(file: string): string[] {
    return textOrNothing(file).split(/\r?\n/);
}
