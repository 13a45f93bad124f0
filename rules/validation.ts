// Combinations and limits that the provider starts to reject.

import type { ChangeOf, Constraint, Words } from "../src/model/change";
import type { EditPlan } from "../src/model/edit";
import { leafOf, parentOf } from "../src/model/paths";
import type { ResourceInputs, Site } from "../src/model/resource-inputs";
import { someMember } from "../src/model/resource-inputs";
import type { Truth } from "../src/model/truth";
import { and, every, not, some } from "../src/model/truth";
import { UNKNOWN } from "../src/model/values";
import { notedEdit } from "./edits";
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
    fix: (change, site) => notedEdit(change, site) ?? writeDefault(change),
    predicate: () => undefined,
    contrast: () => ["accepted", "rejected"],
};

const WHY_LEFT: Record<Constraint["rule"], string> = {
    conflictsWith: "only you know which of the two inputs to keep",
    atMostOneOf: "only you know which of the inputs to keep",
    requiredWith: "only you know the value of the missing input",
    atLeastOneOf: "none of these inputs has a default that could be written out",
    minItems: "only you know which items to add",
    maxItems: "only you know which items to drop",
    rejectedPrefixes: "a shorter name could mean another resource",
};

/** Where a default used to satisfy the rule, writing it out changes nothing. */
function writeDefault({ constraints = [], path }: ChangeOf<"validation">): EditPlan {
    const [constraint, ...others] = constraints;
    if (!constraint) return { leave: "a value that passes the new check would be another value" };
    const filled = constraint.rule === "atLeastOneOf" && others.length === 0 ? constraint.wasFilledIn : undefined;
    if (!filled || parentOf(filled.path) !== parentOf(path)) return { leave: WHY_LEFT[constraint.rule] };
    return [{ kind: "set", value: filled.value, sibling: leafOf(filled.path) }];
}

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
