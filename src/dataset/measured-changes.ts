// Changes that the real provider showed. A fact that is unknown on either side gives none.
import type { Change } from "./change";
import type { Comparison } from "./comparison";
import { newConstraints, type OtherInput } from "./constraints";
import { type MeasuredState, parentOf, type Scalar, type SdkState } from "./format";
import type { ChangeKind } from "./kinds";
import { isBefore } from "./version";

type Measured = Comparison<MeasuredState>;
type Sdk = Comparison<SdkState>;

const STATE_MAY_HAVE_IT = "a refresh, or a patch in Pulumi's build of the provider, can put the value in state first";

export function measuredChanges(resource: string, measured: Measured, sdk: Sdk): Change[] {
    const changes: Change[] = [];
    for (const path of measured.paths()) {
        const before = measured.before(path);
        const after = measured.after(path);
        if (path === "" || !after || !sdk.after(path)?.input) continue;
        if (before === after && sdk.before(path)?.input) continue;
        const add = (
            kind: ChangeKind,
            holds: (state: MeasuredState) => boolean,
            details: Partial<Change> = {},
        ): void => {
            const landing = measured.landing(path, (state) => !!state && holds(state));
            changes.push({ kind, resource, path, evidence: ["provider"], ...landing, ...details });
        };

        const change = defaultChange(path, measured, sdk);
        if (change) add("default-changed", (state) => state.default === after.default, change);
        if (!before || !sdk.before(path)?.input) continue;

        const optional = !before.required && !after.required;
        if (!change && optional && before.computed !== after.computed && !plansTheSame(path, measured)) {
            add(
                after.computed ? "became-computed" : "no-longer-computed",
                (state) => state.computed === after.computed,
            );
        }
        if (before.replaces === false && after.replaces) add("forces-replacement", (state) => state.replaces !== false);
        if (after.unordered && !before.unordered && after.maxItems !== 1) {
            add("became-unordered", (state) => !!state.unordered);
        }
        const { allowed } = after;
        if (allowed && (before.allowed === null || before.allowed?.some((value) => !allowed.includes(value)))) {
            const lost = before.allowed?.filter((value) => !allowed.includes(value));
            const rejectsThem = (state: MeasuredState): boolean =>
                state.allowed !== null && !lost?.some((value) => state.allowed?.includes(value));
            add("value-removed", rejectsThem, { before: before.allowed, after: allowed });
        }
        const input = (other: string): OtherInput => ({
            existed: !!sdk.before(other)?.input && !!measured.before(other),
            before: measured.before(other),
            after: measured.after(other),
        });
        const constraints = newConstraints(path, before, after, input);
        if (constraints.length > 0) {
            const details: Partial<Change> = { constraints };
            if (constraints.some(({ rule }) => rule === "atLeastOneOf") && hasUnmeasuredSibling(path, measured, sdk)) {
                details.doubt = "an input that only the beta provider has may satisfy the rule too";
            }
            add("validation", (state) => newConstraints(path, state, after, input).length === 0, details);
        }
    }
    return changes;
}

function hasUnmeasuredSibling(path: string, measured: Measured, sdk: Sdk): boolean {
    const siblings = sdk.paths().filter((other) => other !== "" && parentOf(other) === parentOf(path));
    return siblings.some((other) => sdk.at(other, measured.later)?.input && !measured.after(other));
}

/** Whether an unset input was measured to plan one and the same value on both sides. */
export function plansTheSame(path: string, measured: Measured): boolean {
    const planned = measured.before(path)?.default ?? undefined;
    return planned !== undefined && planned === measured.after(path)?.default;
}

function defaultChange(path: string, measured: Measured, sdk: Sdk): Partial<Change> | undefined {
    const old = measured.before(path);
    const now = measured.after(path);
    const after = now?.default;
    if (!now || after === undefined || now.required || old?.required) return undefined;

    const replaces = !!now.upgradeReplaces;
    const details: Partial<Change> = {
        after,
        computed: !!now.computed,
        consequence: replaces ? "replaces" : undefined,
    };
    if (!sdk.before(path)?.input) {
        const parent = parentOf(path);
        if (parent !== "" && !sdk.before(parent)?.input) return undefined;
        // The SDK follows the beta provider, so it can have the input long before the measured one does.
        const arrival = sdk.landing(path, (state) => !!state?.input);
        const doubt = replaces ? STATE_MAY_HAVE_IT : arrival.doubt;
        // An input that leaves and returns is dated by its first arrival, and a default that came later by its own.
        const arrived = sdk.turns(path, (state) => !!state?.input).find((at) => isBefore(sdk.earlier, at));
        const settled = measured.turns(path, (state) => state?.default).at(-1);
        const hadAnother = settled && (measured.lastBefore(path, settled)?.default ?? after) !== after;
        const release = hadAnother ? settled : (arrived ?? arrival.release);
        return replaces || !isNeutral(after) ? { ...details, newInput: true, release, doubt } : undefined;
    }
    const before = old?.default;
    if (before === undefined || before === after) return undefined;
    // Terraform sends the same request for a zero value as for none.
    if (!replaces && (!before || before === "DELETE") && isNeutral(after)) return undefined;
    return { ...details, before };
}

/** A default that asks for nothing: a zero value, an unspecified enum, or the deletion that always happened. */
function isNeutral(value: Scalar | null): boolean {
    return !value || value === "DELETE" || value === "DEFAULT" || /UNSPECIFIED$/.test(String(value));
}
