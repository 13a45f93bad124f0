// Turns a list of one item into that item, and an item into a list of it.

import { insert, Refusal, remove, replace, type Splice } from "../model/repair";
import { type Entry, type ListExpr, type Span, textOf } from "../source/syntax/syntax";
import { commaAfter } from "./entries";
import { indentBefore, indentOfLine, laterLines, lineStart, type Patch } from "./splice";

const OPENING: Record<string, string> = { "]": "[", ")": "(", "}": "{" };

/** `entry` starts on the line that the item will start on. */
export function unwrap(entry: Span, list: ListExpr): Patch {
    const [item] = list.parts;
    if (!item || list.parts.length > 1) return new Refusal("the list does not have exactly one item");
    const { text } = list.file;
    if (list.isBlock) return unwrapBlock(entry, list, item);
    const bracket = item.end < list.end && OPENING[text.charAt(list.end - 1)];
    if (!bracket) return new Refusal("the list has no brackets");
    const opening = text.indexOf(bracket, list.start) + 1;
    const [before, after] = [text.slice(opening, item.start), text.slice(item.end, list.end - 1)];
    if (/^[\s,]*$/.test(before + after)) {
        const extra = (indentBefore(text, item.start)?.length ?? 0) - indentOfLine(text, entry.start).length;
        // The white space in a text of several lines is part of its value.
        const hasLongText = /`|"""|'''|\\\r?\n/.test(textOf(item));
        return [remove(list.start, item.start), ...dedent(item, hasLongText ? 0 : extra), remove(item.end, list.end)];
    }
    // There are comments between the brackets and the item, so only the punctuation goes.
    if (list.file.language.writer.isLineSensitive) return new Refusal("a comment in the list would have to move");
    const comma = commaAfter(list.file, item.end);
    const commas = comma === undefined ? [] : [remove(comma - 1, comma)];
    return [remove(list.start, opening), ...commas, remove(list.end - 1, list.end)];
}

function unwrapBlock(entry: Span, list: ListExpr, item: Span): Splice[] {
    const { text } = list.file;
    const column = (offset: number): number => offset - lineStart(text, offset);
    const dash = { start: list.start, end: list.start + 1 };
    const isIndented = column(list.start) > column(entry.start);
    if (!isIndented || text.slice(list.start, item.start).includes("\n")) return [replace(dash, " ")];
    return [remove(list.start, item.start), ...dedent(item, item.start - list.start)];
}

function dedent(item: Span, width: number): Splice[] {
    const { text } = item.file;
    if (width <= 0) return [];
    const lines = laterLines(item).filter((start) => indentOfLine(text, start).length >= width);
    return lines.map((start) => remove(start, start + width));
}

export function wrap(entry: Entry, [open, close]: [string, string]): Splice[] {
    const { value } = entry;
    if (value.kind !== "object" || value.style !== "block")
        return [insert(entry.valueStart, open), insert(entry.end, close)];
    return [insert(value.start, "- "), ...laterLines(value).map((start) => insert(start, "  "))];
}
