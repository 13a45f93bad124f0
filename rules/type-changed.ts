// An input that takes another type. A `shape-changed` is one that becomes a list, or stops being one.

import { accepts, splitType } from "../src/model/input-types";
import type { Truth } from "../src/model/truth";
import { and, every, not } from "../src/model/truth";
import { isFields, membersOf, OPAQUE, UNKNOWN } from "../src/model/values";
import { convertTo, notedEdit } from "./edits";
import { checkPreview, typeName } from "./phrases";
import type { Rule } from "./rule";

const TESTS: Record<string, (value: unknown) => boolean> = {
    string: (value) => typeof value === "string",
    number: (value) => typeof value === "number",
    int: Number.isInteger,
    bool: (value) => typeof value === "boolean",
    list: Array.isArray,
    map: isFields,
    object: isFields,
    any: () => true,
};

export function fits(value: unknown, type: string): Truth {
    if (value === undefined) return true;
    if (value === UNKNOWN) return "unknown-value";
    const [outer, inner] = splitType(type);
    if (!(TESTS[outer]?.(value) ?? value === OPAQUE)) return false;
    return inner === undefined || every(membersOf(value), (member) => fits(member, inner));
}

const STOPS_COMPILING = "Typed programs stop compiling.";

/** The plugin converts some values itself, so an untyped program can get past the preview. */
function effectOf(before: string, after: string): string {
    const [[oldOuter, oldInner], [newOuter, newInner]] = [splitType(before), splitType(after)];
    if (oldInner && newInner && oldOuter === newOuter) return effectOf(oldInner, newInner);
    if (oldOuter === "list" && newOuter === "object") {
        return `${STOPS_COMPILING} In others the plugin takes a list of one item as that item.`;
    }
    if (oldOuter === "object" && newOuter === "list")
        return `${STOPS_COMPILING} In others the plugin wraps it in a list.`;
    if (after !== "string") return `${STOPS_COMPILING} In others the preview can fail.`;
    if (["int", "number", "bool"].includes(before))
        return `${STOPS_COMPILING} In others the plugin converts the value.`;
    return `${STOPS_COMPILING} In others the plugin converts a number or a boolean, and refuses a list or a map.`;
}

export const typeChanged: Rule<"type-changed" | "shape-changed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects(site, inputs, { before, after, release }) {
        if (typeof after !== "string") return inputs.isSetByUser(site);
        // Where the types have no value in common, the old SDK proves the misfit without the value.
        const disjoint = !accepts(String(before), after);
        const misfit = site.value === UNKNOWN && disjoint ? inputs.runsBefore(release) : not(fits(site.value, after));
        return and(inputs.isSetByUser(site), misfit);
    },
    describe: (change) => ({
        change: `{place} changes from ${typeName(change.before)} to ${typeName(change.after)} in {release}.`,
        effect: effectOf(String(change.before), String(change.after)),
        fix: `Write the same value as ${typeName(change.after)}. ${checkPreview(change)}`,
    }),
    fix: (change, site) => notedEdit(change, site) ?? convertTo(change.before, change.after, site.value),
    predicate: () => undefined,
    contrast: ({ before, after }) => (before && after ? [typeName(before), typeName(after)] : undefined),
};
