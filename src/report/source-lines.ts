// One line of a program can declare many resources, in every stack of its project.

import { groupBy } from "../model/collections";
import { isInLibrary, parsePosition } from "../model/position";
import type { Hits, Subject } from "../model/scan-result";
import { projectOf } from "../model/urns";
import type { Block, Span } from "./document";
import { commaSeparated, count, item, name, section } from "./document";
import { worstFirst } from "./ranking";

const MOST_LINES = 20;

type Subjects = [Subject, ...Subject[]];

/** Undefined where state does not name a line of the program's own. */
function lineKeyOf({ urn, position }: Subject): string | undefined {
    const source = parsePosition(position);
    return source && !isInLibrary(source.file) ? JSON.stringify([projectOf(urn), source.file, source.line]) : undefined;
}

/** A resource with no known line is a group of its own. */
export function bySourceLine(subjects: Subject[]): Subjects[] {
    return [...groupBy(subjects, (subject) => lineKeyOf(subject) ?? subject).values()];
}

export function lineSpans({ urn, position }: Subject): Span[] {
    const source = parsePosition(position);
    return [name(projectOf(urn)), ": ", name(`${source?.file}:${source?.line}`)];
}

/** The work as a list of lines, worst first. There is none unless some line has several findings. */
export function* lineBlocks(asking: Hits[], all: boolean): Iterable<Block> {
    const placed = worstFirst(asking).flatMap(({ finding, subjects }) =>
        subjects.flatMap((subject) => {
            const key = lineKeyOf(subject);
            return key ? { key, finding, subject } : [];
        }),
    );
    const lines = [...groupBy(placed, ({ key }) => key).values()];
    if (lines.length === placed.length) return;
    yield section(undefined, `Lines to edit: ${count(placed.length, "finding")} on ${count(lines.length, "line")}`);
    const shown = all ? lines : lines.slice(0, MOST_LINES);
    for (const line of shown) {
        const asks = [...groupBy(line, ({ finding }) => finding.action)].flatMap(([action, same]) => [
            `; ${action} `,
            ...commaSeparated([...new Set(same.map(({ finding }) => finding.id))]),
        ]);
        yield item(...lineSpans(line[0].subject), ...asks);
    }
    if (shown.length < lines.length) yield item(`and ${count(lines.length - shown.length, "more line")}`);
}
