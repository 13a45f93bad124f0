// Look-ups by offset. They are indexed, because a large file can have thousands of findings.
import { weaklyMemoized } from "../../model/collections";
import type { Span } from "./syntax";

export function contains(outer: Span, inner: Span): boolean {
    return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/** How many of the ascending `offsets` are below `limit`. */
function countBelow(offsets: number[], limit: number): number {
    let [low, high] = [0, offsets.length];
    while (low < high) {
        const middle = (low + high) >> 1;
        if ((offsets[middle] ?? limit) < limit) low = middle + 1;
        else high = middle;
    }
    return low;
}

const inOrder = weaklyMemoized((all: Span[]) => {
    const spans = all.toSorted((a, b) => a.start - b.start);
    return { spans, starts: spans.map(({ start }) => start) };
});

/** Those of a file's calls or names that lie inside `outer`. */
export function spansWithin<Inner extends Span>(all: Inner[], outer: Span): Inner[] {
    const { spans, starts } = inOrder(all);
    return spans.slice(countBelow(starts, outer.start), countBelow(starts, outer.end)) as Inner[];
}

const lineStartsOf = weaklyMemoized(({ text }: { text: string }) => {
    const starts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    return starts;
});

/** Both count from 1. A byte-order mark takes no column. */
export function lineAndColumn(file: { text: string }, offset: number): { line: number; column: number } {
    const starts = lineStartsOf(file);
    const line = Math.max(1, countBelow(starts, offset + 1));
    return { line, column: Math.max(0, offset - (starts[line - 1] ?? 0)) + 1 };
}
