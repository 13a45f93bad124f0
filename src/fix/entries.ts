// Adds a key to an object, or takes one out, with the commas and the lines that go with it.
import { type Entry, type Language, type ObjectExpr, textOf } from "../source/syntax/syntax";
import {
    indentBefore,
    insert,
    lineBreakAt,
    lineStart,
    matchAt,
    type Patch,
    Refusal,
    remove,
    replace,
    type Splice,
} from "./splice";

const SLASHES = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
const HASH = String.raw`#[^\r\n]*`;
const patterns = (comment: string): Record<"comma" | "restOfLine", RegExp> => ({
    comma: new RegExp(String.raw`(?:\s|(?=(${comment}))\1)*,`, "y"),
    restOfLine: new RegExp(String.raw`(?:[ \t]|(?=(${comment}))\1)*(?=\r?\n|$)`, "y"),
});
const PATTERNS: Record<Language, ReturnType<typeof patterns>> = {
    typescript: patterns(SLASHES),
    go: patterns(SLASHES),
    python: patterns(HASH),
    yaml: patterns(HASH),
};

/** The offset just past the comma that follows `offset`, if one does. */
export function commaAfter({ text, language }: ObjectExpr["file"], offset: number): number | undefined {
    const found = matchAt(PATTERNS[language].comma, text, offset);
    return found === undefined ? undefined : offset + found.length;
}

/** The new entry goes last. */
export function addEntry(holder: ObjectExpr, entry: string): Patch {
    const { file } = holder;
    const { text, language } = file;
    const last = holder.parts.at(-1);
    if (holder.style === "missing") {
        const hasComma = /,\s*\)$/.test(textOf(holder));
        return [insert(holder.end - 1, `${hasComma ? "" : ", "}{ ${entry} }`)];
    }
    if (!last) {
        const padding = language === "typescript" && holder.end - holder.start === 2 ? " " : "";
        const isGoBlock = language === "go" && text.slice(holder.start, holder.end).includes("\n");
        return [insert(holder.start + 1, `${padding}${entry}${isGoBlock ? "," : padding}`)];
    }
    const lineBreak = lineBreakAt(text, last.end);
    const endOfLine = (from: number): number =>
        from + (matchAt(PATTERNS[language].restOfLine, text, from)?.length ?? 0);
    if (holder.style === "block") {
        if (/[|>]\d?\+/.test(text.slice(last.start, last.end))) {
            return new Refusal("the text before it keeps its blank lines, which a new line would change");
        }
        const column = last.start - lineStart(text, last.start);
        return [insert(endOfLine(last.end), `${lineBreak}${" ".repeat(column)}${entry}`)];
    }
    const indent = indentBefore(text, last.start);
    if (indent === undefined) return [insert(last.end, `, ${entry}`)];
    const comma = commaAfter(file, last.end);
    if (comma !== undefined) return [insert(endOfLine(comma), `${lineBreak}${indent}${entry},`)];
    return [insert(last.end, ","), insert(endOfLine(last.end), `${lineBreak}${indent}${entry}`)];
}

/** A comment beside the entry stays. */
export function removeEntry(holder: ObjectExpr, entry: Entry): Splice[] {
    const { file, parts } = holder;
    const { text } = file;
    if (holder.style === "block" && parts.length === 1) return [replace(entry, "{}")];
    if (
        parts.length === 1 &&
        /^. +$/.test(text.slice(holder.start, entry.start)) &&
        /^ +.$/.test(text.slice(entry.end, holder.end))
    ) {
        return [remove(holder.start + 1, holder.end - 1)];
    }
    const position = parts.findIndex(({ start }) => start === entry.start);
    const [previous, next] = [parts[position - 1], parts[position + 1]];
    const comma = holder.style === "block" ? undefined : commaAfter(file, entry.end);
    const isBlank = (start: number, end: number): boolean => /^[\s,]*$/.test(text.slice(start, end));
    if (comma !== undefined && !isBlank(entry.end, comma))
        return [remove(entry.start, entry.end), remove(comma - 1, comma)];

    const end = comma ?? entry.end;
    const lineEnd = matchAt(/[ \t]*\r?\n/y, text, end);
    const hasOwnLines = lineEnd !== undefined && indentBefore(text, entry.start) !== undefined;
    if (hasOwnLines) return [remove(lineStart(text, entry.start), end + lineEnd.length)];
    if (next && isBlank(end, next.start) && (holder.style === "block" || !lineEnd))
        return [remove(entry.start, next.start)];
    if (previous && isBlank(previous.end, entry.start) && indentBefore(text, entry.start) === undefined) {
        return [remove(previous.end, entry.end)];
    }
    const closes = matchAt(/[ \t]*[)}]/y, text, end) !== undefined;
    if (previous && closes && isBlank(previous.end, entry.start)) return [remove(previous.end, entry.end)];
    return [remove(entry.start, end + (matchAt(/[ \t]*/y, text, end)?.length ?? 0))];
}
