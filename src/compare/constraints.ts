import type { Constraint } from "../model/change";
import type { MeasuredState } from "../model/facts";

export interface OtherInput {
    /** Whether a program on the old release could have set it. */
    existed: boolean;
    /** It existed, and first shows with the switch to the beta provider, so its rules only look new. */
    isBetaOnly: boolean;
    before?: MeasuredState | undefined;
    after?: MeasuredState | undefined;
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

    const excludedBefore = (other: string): boolean =>
        input(other).isBetaOnly ||
        [old.conflictsWith, old.exactlyOneOf].some((group) => group?.includes(other)) ||
        !!input(other).before?.rules?.conflictsWith?.includes(path);
    const exclusive = (now.exactlyOneOf ?? []).filter((other) => input(other).existed && input(other).before).sort();
    const conflicts = (now.conflictsWith ?? []).filter((other) => {
        const reportedThere = other < path && input(other).before && input(other).after?.rules?.conflictsWith?.includes(path);
        return input(other).existed && !excludedBefore(other) && !reportedThere && !exclusive.includes(other);
    });
    if (conflicts.length > 0) found.push({ rule: "conflictsWith", paths: conflicts });
    if (exclusive[0] === path && exclusive.some((other) => other !== path && !excludedBefore(other))) {
        found.push({ rule: "atMostOneOf", paths: exclusive });
    }

    const companions = (now.requiredWith ?? []).filter(
        (other) => other !== path && !old.requiredWith?.includes(other) && !input(other).before?.required && !input(other).isBetaOnly,
    );
    if (companions.length > 0) found.push({ rule: "requiredWith", paths: companions });
    return found;
}
