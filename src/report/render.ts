import { createColors } from "picocolors";
import wrapAnsi from "wrap-ansi";
import type { Block, Phrase } from "./document";
import { markdownCode, markdownProse, printable } from "./escape";

export interface Terminal {
    colour: boolean;
    /** Without it lines are not wrapped, so that a log can be searched. */
    width?: number;
}

const HEADINGS: Partial<Record<Block["kind"], string>> = { title: "## ", section: "### ", entry: "#### " };

export function render(blocks: Iterable<Block>, format: "text" | "markdown", terminal: Terminal): Iterable<string> {
    return format === "markdown" ? renderMarkdown(blocks) : renderText(blocks, terminal);
}

function* renderText(blocks: Iterable<Block>, { colour, width }: Terminal): Iterable<string> {
    const { bold, red, yellow, green } = createColors(colour);
    const tones = { bad: red, warning: yellow, good: green };
    let indent = "";
    for (const { kind, spans, tone } of blocks) {
        const line = printable(spans.map((span) => (typeof span === "string" ? span : span.name)).join(""));
        if (kind === "title" || kind === "section") {
            const heading = wrap(line, "", "", width);
            yield `${kind === "section" ? "\n" : ""}${bold(tone ? tones[tone](heading) : heading)}\n`;
            if (kind === "section") yield `${"-".repeat(Math.min(line.length, width ?? line.length))}\n`;
            indent = "";
        } else if (kind === "entry") {
            yield `\n${bold(wrap(line, "", "", width))}\n`;
            indent = "  ";
        } else if (kind === "closing") yield `\n${wrap(line, "", "", width)}\n`;
        else if (kind === "code") yield `${indent}  ${line}\n`;
        else if (kind === "excerpt") yield linesOf(spans, `${indent}| `);
        else
            yield `${kind === "item" ? wrap(line, `${indent}- `, `${indent}  `, width) : wrap(line, indent, indent, width)}\n`;
    }
}

/** Breaks only at spaces, so that an id or a URN can be copied. */
function wrap(line: string, first: string, rest: string, width: number | undefined): string {
    if (!width) return first + line;
    return first + wrapAnsi(line, Math.max(20, width - rest.length)).replaceAll("\n", `\n${rest}`);
}

function linesOf(spans: Phrase[], indent: string): string {
    return spans.map((span) => `${indent}${printable(typeof span === "string" ? span : span.name)}\n`).join("");
}

function* renderMarkdown(blocks: Iterable<Block>): Iterable<string> {
    let previous: Block["kind"] | undefined;
    for (const { kind, spans } of blocks) {
        if (previous && !(previous === "item" && kind === "item")) yield "\n";
        previous = kind;
        if (kind === "code") yield `\`\`\`json\n${printable(spans.join(""))}\n\`\`\`\n`;
        else if (kind === "excerpt") yield linesOf(spans, "    ");
        else {
            const line = spans.map((span) =>
                typeof span === "string" ? markdownProse(span) : markdownCode(span.name),
            );
            yield `${HEADINGS[kind] ?? (kind === "item" ? "- " : "")}${line.join("")}\n`;
        }
    }
}
