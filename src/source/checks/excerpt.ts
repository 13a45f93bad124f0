// The line of source that a report shows. Any literal in it may be a secret, so only names and punctuation are kept.
import type { Excerpt } from "../../model/report";
import type { Span } from "../syntax/syntax";

const MOST_CHARACTERS = 80;
const MASK = "…";
/** A whole string or a long number. Else all that follows the start of a comment, a template or an open string. */
const LITERAL = /(?!"""|''')(["'])(?:\\.|(?!\1)[^\\])*\1|\b\d[\w.]{3,}|(["'`/#].*)/gs;
const QUOTED_KEY = /^(["'])\w+\1(?=\s*:)/;

/** Nothing outside `code`, such as the call around `span`, is shown: it may be a string that the code is embedded in. */
export function excerptOf(span: Span, code = span): Excerpt | undefined {
    const { file, start, end } = span;
    const [rest = ""] = file.text.slice(start, start + MOST_CHARACTERS).split(/[\r\n]/, 1);
    if (file.language.runtime === "yaml") {
        // A value needs no quotes here, so only a key can be shown.
        const [key] = /^\w+(?=:(\s|$))/.exec(rest) ?? [];
        return key ? { text: `${key}: ${MASK}`, start: 0, length: key.length } : undefined;
    }
    const key = QUOTED_KEY.exec(rest)?.[0] ?? "";
    const after =
        key +
        rest
            .slice(key.length, code.end - start)
            .replace(LITERAL, MASK)
            .trimEnd();
    const length = Math.min(after.split(/[(:=]/, 1)[0]?.trimEnd().length ?? 0, end - start);
    if (length === 0 || after.startsWith(MASK)) return undefined;
    const before = codeBefore(span, code);
    return { text: before + after, start: before.length, length };
}

/** The start of the line. It is left out if it is long, or may be the end of a string or a comment. */
function codeBefore({ file: { text }, start }: Span, code: Span): string {
    const window = text.slice(Math.max(0, start - MOST_CHARACTERS), start);
    const line = window.slice(window.lastIndexOf("\n") + 1);
    const outside = line.slice(0, Math.max(0, line.length - (start - code.start)));
    const inside = line.slice(outside.length);
    if (line.length === MOST_CHARACTERS || [...inside.matchAll(LITERAL)].some(([, , open]) => open)) return `${MASK} `;
    return (outside.trim() && `${MASK} `) + inside.trimStart().replace(LITERAL, MASK).replaceAll("\t", " ");
}
