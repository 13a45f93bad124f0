// Keeps names from state as text: they must not move the cursor, start a line, or become markup.

/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** The escapes are JSON's, so this is safe on one line of JSON too. */
export function printable(text: string): string {
    return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function toJson(value: unknown): string {
    return printable(JSON.stringify(value));
}

/** A code span, inside which Markdown, HTML and @mentions mean nothing. */
export function markdownCode(name: string): string {
    const text = printable(name);
    const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
    const fence = "`".repeat(longest + 1);
    return longest > 0 || text === "" ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** Our own sentences, in which only code spans and bare links are markup. */
export function markdownProse(text: string): string {
    return printable(text).replace(/`[^`]+`(?!`)|https:\/\/[\w./#%-]+|[\\`*_[\]<>&~$]/g, (found) =>
        found.length > 1 ? found : `\\${found}`,
    );
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
export function sarifText(text: string): string {
    return text.replace(/[{}]/g, "$&$&");
}

export function sarifName(name: string): string {
    return sarifText(printable(name).replace(/[\\[\]]/g, "\\$&"));
}

/** A further key of a JSON object that is being written, with one item a line. */
export function* jsonList(key: string, lines: Iterable<string>): Iterable<string> {
    let separator = "";
    yield `,\n"${key}":[`;
    for (const line of lines) {
        yield `${separator}\n${line}`;
        separator = ",";
    }
    yield "\n]";
}
