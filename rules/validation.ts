// Values and combinations that the provider starts to reject.
import { someMember } from "../src/analysis/conditions";
import { and, every, not, some, type Truth } from "../src/analysis/truth";
import type { Site, Usage } from "../src/analysis/usage";
import { UNKNOWN } from "../src/analysis/values";
import type { Constraint, Words } from "../src/dataset/change";
import { listOf } from "../src/dataset/notes";
import { checkPreview, code, listed } from "./phrases";
import type { Rule } from "./rule";

const REJECTED = "The preview will fail.";
const MOST_VALUES_SHOWN = 12;

export const valueRemoved: Rule = {
    policy: "breaking-change",
    affects(site, usage, { before, after }) {
        // Some validators ignore case, and the measurement cannot tell which.
        const among = (values: unknown, value: unknown): boolean =>
            listOf(values).some((other) => String(other).toLowerCase() === String(value).toLowerCase());
        const isLost = (value: unknown): boolean =>
            ["string", "number"].includes(typeof value) &&
            value !== "" &&
            !among(after, value) &&
            (!before || among(before, value));
        return and(usage.isTyped(site), someMember(site.value, isLost));
    },
    describe(change) {
        // Naming the values that go would give the user's away.
        const values = listOf(change.after ?? []).filter((value) => value !== "");
        const shown = values.length > 0 && values.length <= MOST_VALUES_SHOWN;
        const choice = shown
            ? listed(
                  values.map((value) => JSON.stringify(value)),
                  "or",
              )
            : "a value that the target documents";
        return {
            change: "{place} has a value that is no longer accepted from {release}.",
            effect: REJECTED,
            fix: `Use ${choice}. ${checkPreview(change)}`,
        };
    },
};

export const validation: Rule = {
    policy: "breaking-change",
    affects: (site, usage, { constraints }) =>
        constraints ? some(constraints, (constraint) => violates(constraint, site, usage)) : usage.isInUse(site),
    describe(change) {
        const parts = (change.constraints ?? []).map(describeConstraint);
        return {
            change: `From {release}, ${
                listed(
                    parts.map((part) => part.change),
                    "and",
                ) || "{place} is checked more strictly"
            }.`,
            effect: REJECTED,
            fix: [...parts.map((part) => part.fix), checkPreview(change)].join(" "),
        };
    },
};

function violates(constraint: Constraint, site: Site, usage: Usage): Truth {
    if ("limit" in constraint) {
        if (site.value === UNKNOWN) return "unknown-value";
        const count = Array.isArray(site.value) ? site.value.length : 0;
        return count > 0 && (constraint.rule === "minItems" ? count < constraint.limit : count > constraint.limit);
    }
    if ("prefixes" in constraint) {
        const hasPrefix = (value: unknown): boolean =>
            typeof value === "string" && constraint.prefixes.some((prefix) => value.startsWith(prefix));
        return someMember(site.value, hasPrefix);
    }
    const { paths } = constraint;
    const isSet = (path: string): Truth => usage.someAt(path, site, (other) => usage.isInUse(other));
    switch (constraint.rule) {
        case "conflictsWith":
            return and(usage.isInUse(site), some(paths, isSet));
        case "requiredWith":
            return and(
                usage.isInUse(site),
                not(every(paths, (path) => usage.someAt(path, site, ({ value }) => value !== undefined))),
            );
        case "atLeastOneOf":
            return not(some(paths, isSet));
        case "atMostOneOf":
            return some(paths, (one) =>
                and(
                    isSet(one),
                    some(paths, (other) => other !== one && isSet(other)),
                ),
            );
    }
}

function describeConstraint(constraint: Constraint): Pick<Words, "change" | "fix"> {
    if ("limit" in constraint) {
        const bound = `at ${constraint.rule === "minItems" ? "least" : "most"} ${constraint.limit} items`;
        return { change: `{place} takes ${bound}`, fix: `Give it ${bound}.` };
    }
    if ("prefixes" in constraint) {
        const change = `{place} may not start with ${listed(constraint.prefixes.map(code), "or")}`;
        return { change, fix: "Write it without that." };
    }
    const names = (conjunction: "and" | "or"): string => listed(constraint.paths.map(code), conjunction);
    const keepOne = "Keep only the one that describes the live resource.";
    switch (constraint.rule) {
        case "conflictsWith":
            return { change: `{place} cannot be set together with ${names("or")}`, fix: keepOne };
        case "requiredWith":
            return { change: `{place} needs ${names("and")} as well`, fix: "Set what is missing, or remove it." };
        case "atLeastOneOf":
            return { change: `one of ${names("or")} must be set`, fix: "If none is, set one to its live value." };
        case "atMostOneOf":
            return { change: `only one of ${names("and")} may be set`, fix: keepOne };
    }
}
