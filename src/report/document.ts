// What a report for people says, apart from how text and Markdown show it.

/** A plain string is our own prose. A name comes from the user's files, or is an id, and is shown literally. */
export type Phrase = string | { name: string };
export type Tone = "bad" | "warning" | "good";

export interface Block {
    kind: "title" | "section" | "entry" | "text" | "item" | "code" | "excerpt" | "closing";
    spans: Phrase[];
    tone?: Tone | undefined;
}

export const name = (text: string): Phrase => ({ name: text });
export const title = (tone: Tone | undefined, ...spans: Phrase[]): Block => ({ kind: "title", spans, tone });
export const section = (tone: Tone | undefined, ...spans: Phrase[]): Block => ({ kind: "section", spans, tone });
export const entry = (...spans: Phrase[]): Block => ({ kind: "entry", spans });
export const text = (...spans: Phrase[]): Block => ({ kind: "text", spans });
export const item = (...spans: Phrase[]): Block => ({ kind: "item", spans });
/** A last line, set apart from the section above it. */
export const closing = (...spans: Phrase[]): Block => ({ kind: "closing", spans });
/** One line to copy, such as a command or an exemption, which is never wrapped. */
export const verbatim = (line: string): Block => ({ kind: "code", spans: [line] });

/** A line of source, and the carets under it. */
export const excerpt = (line: string, carets: string): Block => ({ kind: "excerpt", spans: [line, carets] });

export function count(amount: number, noun: string, plural = `${noun}s`): string {
    return `${amount} ${amount === 1 ? noun : plural}`;
}

export function commaSeparated(names: string[]): Phrase[] {
    return names.flatMap((each, index) => (index === 0 ? [name(each)] : [", ", name(each)]));
}

export function fewNames(names: readonly string[], most: number): Phrase[] {
    const shown = names.slice(0, most);
    return [...commaSeparated(shown), shown.length < names.length ? ` and ${names.length - shown.length} more` : ""];
}

/** The first `most` rows, and a line that counts the rest. */
export function* firstRows<Row>(rows: readonly Row[], most: number, toBlock: (row: Row) => Block): Iterable<Block> {
    const shown = rows.length <= most + 1 ? rows : rows.slice(0, most);
    for (const row of shown) yield toBlock(row);
    if (shown.length < rows.length) yield item(`and ${rows.length - shown.length} more, which \`--all\` lists`);
}
