// Combinations and limits that the provider starts to reject.

import type { Constraint, Words } from "../src/model/change";
import type { ResourceInputs, Site } from "../src/model/resource-inputs";
import { someMember } from "../src/model/resource-inputs";
import type { Truth } from "../src/model/truth";
import { and, every, not, some } from "../src/model/truth";
import { UNKNOWN } from "../src/model/values";
import { checkPreview, code, listed, REJECTED } from "./phrases";
import type { Rule } from "./rule";

export const validation: Rule<"validation"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: (site, inputs, { constraints }) =>
        constraints ? some(constraints, (constraint) => violates(constraint, site, inputs)) : inputs.isInUse(site),
    describe(change) {
        const parts = (change.constraints ?? []).map(describeConstraint);
        const rules = parts.map((part) => part.change);
        return {
            change: `From {release}, ${listed(rules, "and") || "{place} is checked more strictly"}.`,
            effect: REJECTED,
            fix: [...parts.map((part) => part.fix), checkPreview(change)].join(" "),
        };
    },
    predicate: () => undefined,
    contrast: () => ["accepted", "rejected"],
};

function violates(constraint: Constraint, site: Site, inputs: ResourceInputs): Truth {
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
    const isSet = (path: string): Truth => inputs.someAt(path, site, (other) => inputs.isInUse(other));
    switch (constraint.rule) {
        case "conflictsWith":
            return and(inputs.isInUse(site), some(paths, isSet));
        case "requiredWith":
            return and(
                inputs.isInUse(site),
                not(every(paths, (path) => inputs.someAt(path, site, ({ value }) => value !== undefined))),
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
        case "atLeastOneOf": {
            const change = `one of ${names("or")} must be set`;
            if (!constraint.wasFilledIn) return { change, fix: "If none is, set one to its live value." };
            const { path, value } = constraint.wasFilledIn;
            const fix = `If none is, set ${code(path)} to ${JSON.stringify(value)}, the default that it has now.`;
            return { change: `${change}, and a default does not count`, fix };
        }
        case "atMostOneOf":
            return { change: `only one of ${names("and")} may be set`, fix: keepOne };
    }
}
