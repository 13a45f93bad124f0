// Inputs that take another type.
import { and, every, not, type Truth } from "../src/analysis/truth";
import { isFields, membersOf, OPAQUE, UNKNOWN } from "../src/analysis/values";
import { accepts, splitType } from "../src/dataset/sdk-changes";
import { checkPreview, FAILS, typeName } from "./phrases";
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

function fits(value: unknown, type: string): Truth {
    if (value === undefined) return true;
    if (value === UNKNOWN) return "unknown-value";
    const [outer, inner] = splitType(type);
    if (!(TESTS[outer]?.(value) ?? value === OPAQUE)) return false;
    return inner === undefined || every(membersOf(value), (member) => fits(member, inner));
}

export const typeChanged: Rule = {
    policy: "breaking-change",
    affects(site, usage, { before, after, release }) {
        if (typeof after !== "string") return usage.isTyped(site);
        // Where the types have no value in common, the old SDK proves the misfit without the value.
        const disjoint = !accepts(String(before), after);
        const misfit = site.value === UNKNOWN && disjoint ? usage.runsBefore(release) : not(fits(site.value, after));
        return and(usage.isTyped(site), misfit);
    },
    describe: (change) => ({
        change: `{place} changes from ${typeName(change.before)} to ${typeName(change.after)} in {release}.`,
        effect: FAILS,
        fix: `Write the same value as ${typeName(change.after)}. ${checkPreview(change)}`,
    }),
};
