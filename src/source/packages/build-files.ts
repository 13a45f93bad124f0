// What the readers of .NET's and Java's build files share. They only look for a version, and edit nothing.
import type { TextFile } from "../projects/files";
import type { Declaration } from "./ecosystem";

/** Properties can name other properties, and can form a loop. */
const MOST_EXPANSIONS = 8;

export interface XmlElement {
    start: number;
    /** An attribute, or else the text of a child element. Names match in any case. */
    field(name: string): string | undefined;
}

/** The text with its comments blanked, which keeps every offset. */
export function withoutXmlComments({ text }: TextFile): string {
    return text.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) => " ".repeat(comment.length));
}

/** The elements whose name matches `tag`, which must not nest. */
export function elementsIn(xml: string, tag: string): XmlElement[] {
    const pattern = new RegExp(
        `<(${tag})(?=[\\s/>])((?:[^>"']|"[^"]*"|'[^']*')*?)(?:/>|>([\\s\\S]*?)(?:</\\1\\s*>|$))`,
        "gi",
    );
    return [...xml.matchAll(pattern)].map(({ 2: attributes = "", 3: children = "", index }) => ({
        start: index,
        field: (name) =>
            new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`, "i").exec(attributes)?.[1] ?? elementText(children, name),
    }));
}

/** The text of the first element of that name. */
export function elementText(xml: string, name: string): string | undefined {
    return new RegExp(`<${name.replace(/\W/g, "\\$&")}(?:\\s[^>]*)?>([^<]*)<`, "i").exec(xml)?.[1]?.trim();
}

/** `reference` matches a use of a property, with the name as its first group. */
export function expand(text: string, reference: RegExp, lookUp: (name: string) => string | undefined): string {
    let expanded = text;
    for (let round = 0; round < MOST_EXPANSIONS; round++)
        expanded = expanded.replace(reference, (use, name) => lookUp(name) ?? use);
    return expanded;
}

export function unedited(source: TextFile, start: number, range: string | undefined): Declaration {
    return { source, start, range, raise: () => "`fix` does not edit .NET or Java projects" };
}
