// Adds a key to an object, or takes one out, with the commas and the lines that go with it.
import { insert, Refusal, remove, replace, type Splice } from "../model/repair";
import { type Entry, type ObjectExpr, type SourceFile, textOf } from "../source/syntax/syntax";
import { indentBefore, lineBreakAt, lineStart, matchAt, type Patch } from "./splice";

/** The white space and the comments at `offset`, if `then` follows them. Each argument is a regular expression. */
function skip(file: SourceFile, offset: number, space: string, then: string): string | undefined {
    return matchAt(new RegExp(`(?:${space}|(?=(${file.language.writer.comment}))\\1)*${then}`, "y"), file.text, offset);
}

function endOfLine(file: SourceFile, offset: number): number {
    return offset + (skip(file, offset, "[ \\t]", "(?=\\r?\\n|$)")?.length ?? 0);
}

/** The offset just past the comma that follows `offset`, if one does. */
export function commaAfter(file: SourceFile, offset: number): number | undefined {
    const found = skip(file, offset, "\\s", ",");
    return found === undefined ? undefined : offset + found.length;
}

/** The new entry goes first, so that whatever a spread brings wins over it. */
export function addFirstEntry(holder: ObjectExpr, entry: string): Patch {
    const { file, parts } = holder;
    const [first] = parts;
    if (!first || holder.style !== "braces") return addEntry(holder, entry);
    const indent = indentBefore(file.text, first.start);
    if (indent === undefined) return [insert(first.start, `${entry}, `)];
    return [insert(endOfLine(file, holder.start + 1), `${lineBreakAt(file.text, holder.start)}${indent}${entry},`)];
}

/** The new entry goes last. In an indented block it can have several lines. */
export function addEntry(holder: ObjectExpr, entry: string): Patch {
    const { file } = holder;
    const { text } = file;
    const last = holder.parts.at(-1);
    if (holder.style === "missing") {
        const hasComma = /,\s*\)$/.test(textOf(holder));
        return [insert(holder.end - 1, `${hasComma ? "" : ", "}{ ${entry} }`)];
    }
    if (!last) {
        const { needsLastComma, padding = "" } = file.language.writer;
        const space = holder.end - holder.start === 2 ? padding : "";
        const comma = needsLastComma && textOf(holder).includes("\n") ? "," : "";
        return [insert(holder.start + 1, `${space}${entry}${comma}${space}`)];
    }
    const lineBreak = lineBreakAt(text, last.end);
    if (holder.style === "block") {
        if (/[|>]\d?\+/.test(text.slice(last.start, last.end))) {
            return new Refusal("the text before it keeps its blank lines, which a new line would change");
        }
        const column = last.start - lineStart(text, last.start);
        return [insert(endOfLine(file, last.end), `\n${entry}`.replaceAll("\n", lineBreak + " ".repeat(column)))];
    }
    const indent = indentBefore(text, last.start);
    if (indent === undefined) return [insert(last.end, `, ${entry}`)];
    const comma = commaAfter(file, last.end);
    if (comma !== undefined) return [insert(endOfLine(file, comma), `${lineBreak}${indent}${entry},`)];
    return [insert(last.end, ","), insert(endOfLine(file, last.end), `${lineBreak}${indent}${entry}`)];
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
