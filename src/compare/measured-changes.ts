// Changes that were measured on the real provider. A fact must be known on both sides to count as a change.

import type { Change, ChangeBase, DefaultChange } from "../model/change";
import type { Doubt } from "../model/doubt";
import type { MeasuredState, Scalar, Timeline } from "../model/facts";
import { parentOf } from "../model/paths";
import { isBefore } from "../model/versions";
import type { Measured, Sdk } from "./comparison";
import { newConstraints, type OtherInput } from "./constraints";
import { requiredGroups } from "./required-groups";

type DefaultDetails = DefaultChange & Partial<Pick<ChangeBase, "release" | "doubt" | "consequence">>;

export function measuredChanges(resource: string, measured: Measured, sdk: Sdk): Change[] {
    const changes: Change[] = [];
    // A beta-only input is missing from early measurements. Its first measurement stands in for the old release.
    const oldState = (path: string): MeasuredState | undefined =>
        measured.before(path) ?? (sdk.before(path)?.input ? measured.firstSeen(path) : undefined);
    const groups = requiredGroups(measured, sdk, oldState);
    const { oldName, newName } = measured.upgrade;
    const paths = measured.spansUpgrade() ? measured.pathsWhere(oldName === newName ? canChange : () => true) : [];
    for (const path of paths) {
        const before = oldState(path);
        const after = measured.after(path);
        if (path === "" || !after || !sdk.after(path)?.input) continue;
        if (before === after && sdk.before(path)?.input) continue;
        const since = (holds: (state: MeasuredState) => boolean): ChangeBase => ({
            resource,
            path,
            evidence: ["provider"],
            ...measured.dateOf(path, (state) => !!state && holds(state)),
        });

        const newDefault = defaultChange(path, before, measured, sdk);
        if (newDefault)
            changes.push({
                kind: "default-changed",
                ...since((state) => state.default === after.default),
                ...newDefault,
            });
        if (!before || !sdk.before(path)?.input) continue;

        const optional = !before.required && !after.required;
        if (!newDefault && optional && before.computed !== after.computed && !plansTheSame(before, after)) {
            const kind = after.computed ? "became-computed" : "no-longer-computed";
            changes.push({ kind, ...since((state) => state.computed === after.computed) });
        }
        if (before.replaces === false && after.replaces) {
            changes.push({ kind: "forces-replacement", ...since((state) => state.replaces !== false) });
        }
        if (after.unordered && !before.unordered && after.maxItems !== 1) {
            changes.push({ kind: "became-unordered", ...since((state) => !!state.unordered) });
        }
        const { allowed } = after;
        if (allowed && (before.allowed === null || before.allowed?.some((value) => !allowed.includes(value)))) {
            const lost = before.allowed?.filter((value) => !allowed.includes(value));
            const rejectsThem = (state: MeasuredState): boolean =>
                state.allowed !== null && !lost?.some((value) => state.allowed?.includes(value));
            changes.push({ kind: "value-removed", ...since(rejectsThem), before: before.allowed, after: allowed });
        }
        const input = (other: string): OtherInput => {
            const existed = !!sdk.before(other)?.input;
            const firstMeasured = existed && !measured.before(other) && measured.firstSeenIn(other);
            const rulesWhenFirstMeasured = firstMeasured ? measured.at(path, firstMeasured)?.rules : undefined;
            return { existed, before: oldState(other), after: measured.after(other), rulesWhenFirstMeasured };
        };
        const constraints = newConstraints(path, before, after, input);
        if (constraints.length > 0) {
            const dated = since((state) => newConstraints(path, state, after, input).length === 0);
            const group = groups.get(path);
            groups.delete(path);
            if (group) constraints.push(group.constraint);
            changes.push({ kind: "validation", ...dated, doubt: dated.doubt ?? group?.doubt, constraints });
        }
    }
    for (const [path, { constraint, ...dated }] of groups) {
        changes.push({
            kind: "validation",
            resource,
            path,
            evidence: ["provider"],
            ...dated,
            constraints: [constraint],
        });
    }
    return changes;
}

/** An input that is the same in every measurement matters only if it has a default, as the SDK may be gaining it. */
function canChange(timeline: Timeline<MeasuredState>): boolean {
    const first = timeline[0]?.[1];
    return timeline.length > 1 || !!first?.upgradeReplaces || !isNeutral(first?.default ?? null);
}

/** Whether an unset input was measured to plan one and the same value on both sides. */
export function plansTheSame(before: MeasuredState, after: MeasuredState): boolean {
    return (before.default ?? null) !== null && before.default === after.default;
}

function defaultChange(
    path: string,
    old: MeasuredState | undefined,
    measured: Measured,
    sdk: Sdk,
): DefaultDetails | undefined {
    const now = measured.after(path);
    const after = now?.default;
    if (!now || after === undefined || now.required || old?.required) return undefined;

    const replaces = !!now.upgradeReplaces;
    const details: DefaultDetails = {
        after,
        computed: !!now.computed,
        consequence: replaces ? "replaces" : undefined,
    };
    if (!sdk.before(path)?.input) {
        const parent = parentOf(path);
        if (parent !== "" && !sdk.before(parent)?.input) return undefined;
        // The SDK follows the beta provider, so it can have the input long before the measured one does.
        const arrival = sdk.dateOf(path, (state) => !!state?.input);
        const doubt: Doubt | undefined = replaces ? { kind: "state-may-have-it" } : arrival.doubt;
        // An input that leaves and returns is dated by its first arrival, and a default that came later by its own.
        const arrived = sdk.turns(path, (state) => !!state?.input).find((at) => isBefore(sdk.earlier, at));
        const defaultSince = measured.turns(path, (state) => state?.default).at(-1);
        const hadAnother = defaultSince && (measured.lastBefore(path, defaultSince)?.default ?? after) !== after;
        const release = hadAnother ? defaultSince : (arrived ?? arrival.release);
        return replaces || !isNeutral(after) ? { ...details, newInput: true, release, doubt } : undefined;
    }
    const before = old?.default;
    if (before === undefined || before === after) return undefined;
    // Terraform sends the same request for a zero value as for none.
    if (!replaces && (!before || before === "DELETE") && isNeutral(after)) return undefined;
    return { ...details, before };
}

/** A default that changes nothing: a zero value, an unspecified enum, or the deletion policy that was always implied. */
function isNeutral(value: Scalar | null): boolean {
    return !value || value === "DELETE" || value === "DEFAULT" || /UNSPECIFIED$/.test(String(value));
}
