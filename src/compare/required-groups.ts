// "One of these must be set" rules that can refuse a config which passed before.

import type { Constraint } from "../model/change";
import { remembered } from "../model/collections";
import type { Doubt } from "../model/doubt";
import type { MeasuredState, SdkState, Timeline } from "../model/facts";
import { isUnder, parentOf } from "../model/paths";
import { isBefore } from "../model/versions";
import type { Comparison } from "./comparison";

/** Until this release, Pulumi's bridge filled in defaults before it validated, so a default met such a rule. */
export const FIRST_TO_VALIDATE_WITHOUT_DEFAULTS = "7.5.0";

export interface RequiredGroup {
    constraint: Constraint;
    release: string;
    doubt?: Doubt | undefined;
}

/** One of `members` must be set wherever the block around `declaredOn` is present, even if that input is unset. */
interface Group {
    declaredOn: string;
    members: string[];
}

/** The measured state of each path, in the old release or in the new. */
type StateOf = (path: string) => MeasuredState | undefined;

const groupOf = (state: MeasuredState | undefined): string[] | undefined =>
    state?.rules?.exactlyOneOf ?? state?.rules?.atLeastOneOf;

const everHasGroup = (timeline: Timeline<MeasuredState>): boolean =>
    timeline.some((point) => groupOf(point[1] ?? undefined));

/** The groups that are new or stricter, by the input that each is reported on. */
export function requiredGroups(
    measured: Comparison<MeasuredState>,
    sdk: Comparison<SdkState>,
    before: StateOf,
): Map<string, RequiredGroup> {
    const { from, to } = measured.upgrade;
    const after: StateOf = (path) => measured.after(path);
    const wasInput = (path: string): boolean => path === "" || !!sdk.before(path)?.input;
    const declaringInputs = measured.pathsWhere(everHasGroup);
    if (declaringInputs.length === 0) return new Map();
    const rulesOn = (side: StateOf): Group[] =>
        declaringInputs.flatMap((declaredOn) => {
            const members = groupOf(side(declaredOn));
            return members ? { declaredOn, members } : [];
        });
    /** The bridge gives a deprecated input no default. */
    const filledIn = ({ members }: Group, side: StateOf, declared: (path: string) => SdkState | undefined) =>
        members.filter((path) => (side(path)?.default ?? null) !== null && !declared(path)?.deprecated);
    const isMetByDefault = (rule: Group, side: StateOf, version: string): boolean =>
        isBefore(version, FIRST_TO_VALIDATE_WITHOUT_DEFAULTS) &&
        filledIn(rule, side, (path) => sdk.at(path, version)).length > 0;
    // Whether a config that met `known` meets `rule` too. A removed member is ignored: it has a finding of its own.
    const implies = (known: Group, rule: Group): boolean =>
        isWithin(rule.declaredOn, parentOf(known.declaredOn)) &&
        known.members.every((path) => rule.members.includes(path) || !after(path));
    const isAlwaysMet = ({ declaredOn, members }: Group): boolean =>
        members.some(
            (path) =>
                isUnder(declaredOn, path) ||
                (isWithin(declaredOn, parentOf(path)) && (sdk.before(path)?.required || sdk.after(path)?.required)),
        );

    // A beta-only input's group counts as old, unless another member was measured earlier: its group is the old one.
    const hasEarlierMeasurement = ({ declaredOn, members }: Group): boolean => {
        const firstMeasured = !measured.before(declaredOn) && measured.firstSeenIn(declaredOn);
        return !!firstMeasured && members.some((path) => groupOf(measured.lastBefore(path, firstMeasured)));
    };
    // Most groups stay as they were or gain members. Dropping those first avoids comparing every pair.
    const metByDefault = new Map<string[], boolean>();
    const isNoStricter = ({ declaredOn, members }: Group): boolean => {
        const old = groupOf(measured.before(declaredOn));
        if (!old || (old !== members && !old.every((path) => members.includes(path)))) return false;
        return !remembered(metByDefault, old, () => isMetByDefault({ declaredOn, members: old }, before, from));
    };
    const rules = isBefore(from, to) ? rulesOn(after).filter((rule) => !isNoStricter(rule)) : [];
    if (rules.length === 0) return new Map();
    const oldRules = rulesOn(before).filter((rule) => !hasEarlierMeasurement(rule));
    const known = oldRules.filter((rule) => !isMetByDefault(rule, before, from));
    const candidates = rules
        .filter((rule) => wasInput(parentOf(rule.declaredOn)) && sdk.after(rule.declaredOn)?.input)
        .filter((rule) => !isAlwaysMet(rule) && !isMetByDefault(rule, after, to))
        .filter(({ declaredOn }) => !wasInput(declaredOn) || before(declaredOn)?.rules)
        // The smallest group of a block implies the others, so it comes first. Then prefer an input that already existed.
        .sort((a, b) => a.members.length - b.members.length || +wasInput(b.declaredOn) - +wasInput(a.declaredOn));

    const found = new Map<string, RequiredGroup>();
    for (const rule of candidates) {
        if (known.some((other) => implies(other, rule))) continue;
        known.push(rule);
        const { declaredOn } = rule;
        const { paths, doubt } = withBetaMembers(rule, measured, sdk);
        const path = filledIn(rule, before, (other) => sdk.before(other)).find(
            (other) => parentOf(other) === parentOf(declaredOn),
        );
        const value = path && before(path)?.default;
        const wasFilledIn = path && value !== undefined && value !== null ? { path, value } : undefined;
        const isOld = oldRules.some((other) => implies(other, rule));
        const isRule = (state: MeasuredState | undefined): boolean =>
            !!groupOf(state)?.every((other) => rule.members.includes(other) || !after(other));
        const dated = wasInput(declaredOn)
            ? measured.dateOf(declaredOn, isRule)
            : sdk.dateOf(declaredOn, (state) => !!state?.input);
        const isByBridge = isOld || isMetByDefault(rule, after, dated.release);
        found.set(declaredOn, {
            ...(isByBridge ? { release: FIRST_TO_VALIDATE_WITHOUT_DEFAULTS } : dated),
            ...(doubt && { doubt }),
            constraint: { rule: "atLeastOneOf", paths, ...(wasFilledIn && { wasFilledIn }) },
        });
    }
    return found;
}

function isWithin(path: string, block: string): boolean {
    return block === "" || isUnder(path, block);
}

/** The group's members. If the target was measured without its beta-only inputs, a later measurement adds those. */
function withBetaMembers(
    { declaredOn, members }: Group,
    measured: Comparison<MeasuredState>,
    sdk: Comparison<SdkState>,
): { paths: string[]; doubt?: Doubt } {
    const unmeasured = sdk
        .everyPath()
        .filter(
            (path) =>
                parentOf(path) === parentOf(declaredOn) && sdk.at(path, measured.later)?.input && !measured.after(path),
        );
    const joining = unmeasured.filter((path) =>
        groupOf(measured.at(declaredOn, measured.firstSeenIn(path) ?? measured.later))?.includes(path),
    );
    const paths = [...members, ...joining].sort();
    const beta = measured.firstSeenIn("", (state) => !!state.beta);
    const isSettled = (path: string): boolean => !!measured.firstSeen(path) || !!(beta && sdk.at(path, beta)?.input);
    return measured.after("")?.beta || unmeasured.every(isSettled)
        ? { paths }
        : { paths, doubt: { kind: "beta-input" } };
}
