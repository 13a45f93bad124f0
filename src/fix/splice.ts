// Changes to text, and the facts about lines that keep them in the file's own style.
import type { Refusal, Splice } from "../model/repair";
import type { Span } from "../source/syntax/syntax";

export type Patch = Splice[] | Refusal;

/** The splices must not overlap. Those at one offset keep their order. */
export function applySplices(text: string, splices: Splice[]): string {
    let result = "";
    let done = 0;
    for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
        if (splice.start < done) throw new RangeError("Two edits overlap");
        result += text.slice(done, splice.start) + splice.text;
        done = splice.end;
    }
    return result + text.slice(done);
}

export function lineStart(text: string, offset: number): number {
    return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The white space before `offset`, if nothing else is before it on its line. */
export function indentBefore(text: string, offset: number): string | undefined {
    const before = text.slice(lineStart(text, offset), offset);
    return /^[ \t]*$/.test(before) ? before : undefined;
}

export function indentOfLine(text: string, offset: number): string {
    return matchAt(/[ \t]*/y, text, lineStart(text, offset)) ?? "";
}

/** That of the line at `offset`, or else of the one before it. */
export function lineBreakAt(text: string, offset: number): string {
    const next = text.indexOf("\n", offset);
    return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

/** `pattern` is sticky. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(text)?.[0];
}

/** Where each line of the span starts, except its first and any that are empty. */
export function laterLines({ file, start, end }: Span): number[] {
    return [...file.text.slice(start, end).matchAll(/\n(?![\r\n])/g)].map(({ index }) => start + index + 1);
}
