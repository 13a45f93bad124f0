import type { Change, OutputChange } from "../src/model/change";
import { splitType } from "../src/model/input-types";

export const FAILS = "The program will not compile, or its preview will fail.";
export const REJECTED = "The preview will fail.";
export const LIVE_VALUE = "the value that the live resource has (`pulumi stack export` shows it)";
/** Upstream makes an input computed because the API can change it, and a pinned value would then be a diff. */
export const LEAVE_UNSET = "Leave it unset: a pinned value that the API later changes can force a replacement.";

export function code(name: string): string {
    return `\`${name}\``;
}

export function listed(items: string[], conjunction: "and" | "or"): string {
    return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Ends any fix that edits an input. */
export function checkPreview({ remedy }: Change): string {
    return remedy?.editReplaces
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

export function outputPhrase({ kind, before, after }: OutputChange): string {
    if (kind === "output-retyped") return `changes from ${typeName(before)} to ${typeName(after)}`;
    return kind === "output-removed" ? "is removed" : "is no longer secret";
}
