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

/** It binds wherever the block around `carrier` is present, whether or not the program can set `carrier`. */
interface Rule {
    carrier: string;
    members: string[];
}

type Side = (path: string) => MeasuredState | undefined;

const groupOf = (state: MeasuredState | undefined): string[] | undefined =>
    state?.rules?.exactlyOneOf ?? state?.rules?.atLeastOneOf;

const everHasGroup = (timeline: Timeline<MeasuredState>): boolean =>
    timeline.some((point) => groupOf(point[1] ?? undefined));

/** By the input that each is filed under. `before` is the measured state on the old release, as far as it is known. */
export function requiredGroups(
    measured: Comparison<MeasuredState>,
    sdk: Comparison<SdkState>,
    before: Side,
): Map<string, RequiredGroup> {
    const { from, to } = measured.upgrade;
    const after: Side = (path) => measured.after(path);
    const wasInput = (path: string): boolean => path === "" || !!sdk.before(path)?.input;
    const carriers = measured.pathsWhere(everHasGroup);
    if (carriers.length === 0) return new Map();
    const rulesOn = (side: Side): Rule[] =>
        carriers.flatMap((carrier) => {
            const members = groupOf(side(carrier));
            return members ? { carrier, members } : [];
        });
    /** The bridge gives a deprecated input no default. */
    const filledIn = ({ members }: Rule, side: Side, declared: (path: string) => SdkState | undefined) =>
        members.filter((path) => (side(path)?.default ?? null) !== null && !declared(path)?.deprecated);
    const isExcused = (rule: Rule, side: Side, version: string): boolean =>
        isBefore(version, FIRST_TO_VALIDATE_WITHOUT_DEFAULTS) &&
        filledIn(rule, side, (path) => sdk.at(path, version)).length > 0;
    // A member that is removed has a finding of its own.
    const implies = (known: Rule, rule: Rule): boolean =>
        isWithin(rule.carrier, parentOf(known.carrier)) &&
        known.members.every((path) => rule.members.includes(path) || !after(path));
    const isAlwaysMet = ({ carrier, members }: Rule): boolean =>
        members.some(
            (path) =>
                isUnder(carrier, path) ||
                (isWithin(carrier, parentOf(path)) && (sdk.before(path)?.required || sdk.after(path)?.required)),
        );

    // A beta input's rule is taken to be old, unless members that were measured earlier can tell.
    const isOutdone = ({ carrier, members }: Rule): boolean => {
        const firstSight = !measured.before(carrier) && measured.firstSeenIn(carrier);
        return !!firstSight && members.some((path) => groupOf(measured.lastBefore(path, firstSight)));
    };
    // Most rules stay as they were or gain members. Setting those aside first spares comparing every pair.
    const excused = new Map<string[], boolean>();
    const isNoStricter = ({ carrier, members }: Rule): boolean => {
        const old = groupOf(measured.before(carrier));
        if (!old || (old !== members && !old.every((path) => members.includes(path)))) return false;
        return !remembered(excused, old, () => isExcused({ carrier, members: old }, before, from));
    };
    const rules = isBefore(from, to) ? rulesOn(after).filter((rule) => !isNoStricter(rule)) : [];
    if (rules.length === 0) return new Map();
    const oldRules = rulesOn(before).filter((rule) => !isOutdone(rule));
    const known = oldRules.filter((rule) => !isExcused(rule, before, from));
    const candidates = rules
        .filter((rule) => wasInput(parentOf(rule.carrier)) && sdk.after(rule.carrier)?.input)
        .filter((rule) => !isAlwaysMet(rule) && !isExcused(rule, after, to))
        .filter(({ carrier }) => !wasInput(carrier) || before(carrier)?.rules)
        // The narrowest rule of a block stands for the others, and under an input that programs know.
        .sort((a, b) => a.members.length - b.members.length || +wasInput(b.carrier) - +wasInput(a.carrier));

    const found = new Map<string, RequiredGroup>();
    for (const rule of candidates) {
        if (known.some((other) => implies(other, rule))) continue;
        known.push(rule);
        const { carrier } = rule;
        const { paths, doubt } = withBetaMembers(rule, measured, sdk);
        const path = filledIn(rule, before, (other) => sdk.before(other)).find(
            (other) => parentOf(other) === parentOf(carrier),
        );
        const value = path && before(path)?.default;
        const wasFilledIn = path && value !== undefined && value !== null ? { path, value } : undefined;
        const isOld = oldRules.some((other) => implies(other, rule));
        const isRule = (state: MeasuredState | undefined): boolean =>
            !!groupOf(state)?.every((other) => rule.members.includes(other) || !after(other));
        const dated = wasInput(carrier)
            ? measured.dateOf(carrier, isRule)
            : sdk.dateOf(carrier, (state) => !!state?.input);
        const isByBridge = isOld || isExcused(rule, after, dated.release);
        found.set(carrier, {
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

/** Where the target was measured without its beta inputs, a later release that has them says which are members. */
function withBetaMembers(
    { carrier, members }: Rule,
    measured: Comparison<MeasuredState>,
    sdk: Comparison<SdkState>,
): { paths: string[]; doubt?: Doubt } {
    const unmeasured = sdk
        .everyPath()
        .filter(
            (path) =>
                parentOf(path) === parentOf(carrier) && sdk.at(path, measured.later)?.input && !measured.after(path),
        );
    const joining = unmeasured.filter((path) =>
        groupOf(measured.at(carrier, measured.firstSeenIn(path) ?? measured.later))?.includes(path),
    );
    const paths = [...members, ...joining].sort();
    const beta = measured.firstSeenIn("", (state) => !!state.beta);
    const isSettled = (path: string): boolean => !!measured.firstSeen(path) || !!(beta && sdk.at(path, beta)?.input);
    return measured.after("")?.beta || unmeasured.every(isSettled)
        ? { paths }
        : { paths, doubt: { kind: "beta-input" } };
}
