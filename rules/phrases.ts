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

/** Fills `{release-resource}`. An enforcing pack blocks every deploy that still holds the resource, hence this order. */
export const RELEASE_RESOURCE =
    "To keep it, run `pulumi state delete` on it, then remove its code, and only then deploy. If that command refuses " +
    "because others depend on it, do not force it: exempt this finding, deploy with the option `retainOnDelete`, and " +
    "remove its code once that deploy has succeeded.";

/** Fills `{refresh}`, and brings `REFRESH_NEEDS` with it. */
export const REFRESH = "`pulumi refresh --run-program`";
export const REFRESH_NEEDS = "That refresh needs Pulumi 3.175 or later: an earlier CLI uses the old provider.";

export const IGNORED =
    "`ignoreChanges` covers it, so the engine puts the saved value back and an edit does nothing. Narrow that option " +
    "in the same change, and read the preview for drift that it hid.";
