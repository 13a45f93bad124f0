// Where a hit is, in words.
import { groupBy } from "../model/collections";
import { isInLibrary, parsePosition } from "../model/position";
import type { FileProblem } from "../model/report";
import { projectOf, shortName } from "../model/urns";
import { count, fewNames, name, type Phrase } from "./document";
import { shownPath } from "./program/paths";
import type { Row, Rows } from "./sections";

const MOST_NAMES = 3;

/** A gap of the whole stack or program is reported on its first resource, which says nothing about that resource. */
export function isOfWholeUnit({ hit: { finding } }: Row): boolean {
    return finding.type === "gap" && finding.scope !== "resource";
}

/** The program's own line that declared a saved resource, if state names it. */
export function declarationOf({ hit: { at } }: Row): { file: string; line: number } | undefined {
    const source = "urn" in at ? parsePosition(at.position) : undefined;
    return source && !isInLibrary(source.file) ? source : undefined;
}

/** One line can declare many resources, in every stack of its project. One edit then fixes them all. */
export function byPlace(rows: Row[]): Rows[] {
    const keyOf = (row: Row): unknown => {
        const [source, { at }] = [!isOfWholeUnit(row) && declarationOf(row), row.hit];
        return source && "urn" in at ? `${projectOf(at.urn)}::${source.file}:${source.line}` : at;
    };
    return [...groupBy(rows, keyOf).values()];
}

/** `same` is one group of `byPlace`. */
export function placeSpans(same: Rows, all: boolean): Phrase[] {
    const [{ hit, unit }] = same;
    const { at } = hit;
    if (!unit) return ["The config"];
    if (!("urn" in at)) {
        const line = name(`${shownPath(at.file)}:${at.line}:${at.column}`);
        return at.resource ? [line, " (", name(at.resource), ")"] : [line];
    }
    if (isOfWholeUnit(same[0])) return [name(unit.name)];
    const source = parsePosition(at.position);
    const line = source && name(`${source.file}:${source.line}`);
    const stacks = new Set(same.map((row) => row.unit)).size;
    const names = [...new Set(same.map((row) => ("urn" in row.hit.at ? shortName(row.hit.at.urn) : "")))];
    const owner = stacks > 1 ? [`${count(stacks, "stack")} of `, name(projectOf(at.urn))] : [name(unit.name)];
    const resources = [...fewNames(names, all ? names.length : MOST_NAMES), " in ", ...owner];
    return line ? [line, " (", ...resources, ")"] : resources;
}

/** "9 resources in 2 stacks". */
export function extentOf(rows: Rows): string {
    const [{ unit }] = rows;
    if (!unit) return "";
    const units = count(new Set(rows.map((row) => row.unit)).size, unit.kind);
    return isOfWholeUnit(rows[0])
        ? units
        : `${count(rows.length, unit.kind === "stack" ? "resource" : "place")} in ${units}`;
}

/** A stack's file is shown as it was given, since it can be a name in a backend. */
export function shownFile({ file, line }: FileProblem, kind: "stack" | "program"): string {
    return `${kind === "program" ? shownPath(file) : file}${line ? `:${line}` : ""}`;
}
