// HTML in which everything is text unless it was built here.
import type { Phrase } from "../document";
import { printable } from "../escape";

export class Markup {
    constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | Content[];

/** Escapes every value that is not markup already. Attribute values must be in double quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
    return new Markup(parts.map((part, index) => part.replace(/\n\s*/g, "\n") + toText(values[index])).join(""));
}

function toText(value: Content): string {
    if (value instanceof Markup) return value.text;
    if (Array.isArray(value)) return value.map(toText).join("");
    if (value === false || value === undefined) return "";
    return printable(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Our own sentences, in which backticks mark code. */
export function prose(sentence: string): Markup {
    return html`${sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

export function spans(all: Phrase[]): Markup {
    return html`${all.map((span) => (typeof span === "string" ? prose(span) : html`<code>${span.name}</code>`))}`;
}

/** JSON for a script element, which any `<` could end. */
export function embedded(data: unknown): Markup {
    return new Markup(JSON.stringify(data).replaceAll("<", "\\u003c"));
}
