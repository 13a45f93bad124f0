import type { Change } from "../src/dataset/change";
import { splitType } from "../src/dataset/sdk-changes";

export const FAILS = "The program will not compile, or its preview will fail.";

export function code(name: string): string {
    return `\`${name}\``;
}

export function listed(items: string[], conjunction: "and" | "or"): string {
    return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Ends any fix that edits an input. */
export function checkPreview({ editReplaces }: Change): string {
    return editReplaces
        ? "Editing this input can replace the resource, so read the preview before you apply."
        : "Check that the preview shows no change that you do not want.";
}

const NOUNS: Record<string, string> = { int: "whole number", bool: "boolean", any: "value" };

/** `map<string>` is "a map of strings". */
export function typeName(type: unknown, plural = false): string {
    const [outer, inner] = splitType(String(type));
    const noun = `${NOUNS[outer] ?? outer}${plural ? "s" : ""}`;
    const phrase = inner ? `${noun} of ${typeName(inner, true)}` : `${noun}${outer === "any" ? " of any type" : ""}`;
    return plural ? phrase : `${/^[aeiou]/.test(phrase) ? "an" : "a"} ${phrase}`;
}
