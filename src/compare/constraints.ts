import type { Constraint } from "../model/change";
import type { CrossFieldRules, MeasuredState } from "../model/facts";

export interface OtherInput {
    /** Whether a program on the old release could have set it. */
    existed: boolean;
    before?: MeasuredState | undefined;
    after?: MeasuredState | undefined;
    /**
     * For a beta-only input, which the old release was measured without: the rules of `path` in the first measurement
     * that has both. They are taken to be old.
     */
    rulesWhenFirstMeasured?: CrossFieldRules | undefined;
}

/**
 * The checks on `path` that can reject a config which passed before. A rule that several inputs share is given to the
 * first of them only, so that it makes one finding. Rules that demand one of a group are in required-groups.ts.
 */
export function newConstraints(
    path: string,
    before: MeasuredState,
    after: MeasuredState,
    input: (path: string) => OtherInput,
): Constraint[] {
    const found: Constraint[] = [];
    if ((after.minItems ?? 0) > Math.max(before.minItems ?? 0, 1))
        found.push({ rule: "minItems", limit: after.minItems ?? 0 });
    // At a limit of one, Pulumi changes the type, and the SDK shows that.
    if (after.maxItems && after.maxItems > 1 && after.maxItems < (before.maxItems ?? Infinity)) {
        found.push({ rule: "maxItems", limit: after.maxItems });
    }
    const prefixes = after.rejectedPrefixes?.filter((prefix) => before.rejectedPrefixes?.includes(prefix) === false);
    if (prefixes?.length) found.push({ rule: "rejectedPrefixes", prefixes });
    const old = before.rules;
    const now = after.rules;
    if (!old || !now) return found;

    const hadRule = (rule: keyof CrossFieldRules, other: string): boolean =>
        [old, input(other).rulesWhenFirstMeasured].some((rules) => rules?.[rule]?.includes(other));
    const excludedBefore = (other: string): boolean =>
        hadRule("conflictsWith", other) ||
        hadRule("exactlyOneOf", other) ||
        !!input(other).before?.rules?.conflictsWith?.includes(path);
    const exclusive = (now.exactlyOneOf ?? []).filter((other) => input(other).existed).sort();
    const conflicts = (now.conflictsWith ?? []).filter((other) => {
        const reportedThere = other < path && input(other).after?.rules?.conflictsWith?.includes(path);
        return input(other).existed && !excludedBefore(other) && !reportedThere && !exclusive.includes(other);
    });
    if (conflicts.length > 0) found.push({ rule: "conflictsWith", paths: conflicts });
    if (exclusive[0] === path && exclusive.some((other) => other !== path && !excludedBefore(other))) {
        found.push({ rule: "atMostOneOf", paths: exclusive });
    }

    const companions = (now.requiredWith ?? []).filter(
        (other) => other !== path && !hadRule("requiredWith", other) && !input(other).before?.required,
    );
    if (companions.length > 0) found.push({ rule: "requiredWith", paths: companions });
    return found;
}
