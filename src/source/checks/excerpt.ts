// The line of source that a report shows. Any literal in it may be a secret, so only names and punctuation are kept.
import type { Excerpt } from "../../model/report";
import type { Span } from "../syntax/syntax";

const MOST_CHARACTERS = 80;
const MASK = "…";
/** A whole string or a long number. Else all that follows the start of a comment, a template or an open string. */
const LITERAL = /(?!"""|''')(["'])(?:\\.|(?!\1)[^\\])*\1|\b\d[\w.]{3,}|(["'`/#].*)/gs;
const QUOTED_KEY = /^(["'])\w+\1(?=\s*:)/;

export function excerptOf({ file: { text, language }, start, end }: Span): Excerpt | undefined {
    const [rest = ""] = text.slice(start, start + MOST_CHARACTERS).split(/[\r\n]/, 1);
    if (language.runtime === "yaml") {
        // A value needs no quotes here, so only a key can be shown.
        const [key] = /^\w+(?=:(\s|$))/.exec(rest) ?? [];
        return key ? { text: `${key}: ${MASK}`, start: 0, length: key.length } : undefined;
    }
    const key = QUOTED_KEY.exec(rest)?.[0] ?? "";
    const after = key + rest.slice(key.length).replace(LITERAL, MASK).trimEnd();
    const length = Math.min(after.split(/[(:=]/, 1)[0]?.trimEnd().length ?? 0, end - start);
    if (length === 0 || after.startsWith(MASK)) return undefined;
    const before = codeBefore(text, start);
    return { text: before + after, start: before.length, length };
}

/** The start of the line. It is left out if it is long, or may be the end of a string or a comment. */
function codeBefore(text: string, offset: number): string {
    const window = text.slice(Math.max(0, offset - MOST_CHARACTERS), offset);
    const line = window.slice(window.lastIndexOf("\n") + 1);
    const isSafe = line.length < MOST_CHARACTERS && ![...line.matchAll(LITERAL)].some(([, , open]) => open);
    return isSafe ? line.trimStart().replace(LITERAL, MASK).replaceAll("\t", " ") : `${MASK} `;
}
