// The one status of a stack or a program, and the one exit code of a run.
import { isPossiblyBlocking, isUnchecked } from "../model/finding";
import { BLOCKING, type PolicyName } from "../model/policies";
import type { Hit, Report, Status, Unit } from "../model/report";

export function statusOf(own: Unit, failOn: readonly PolicyName[]): Status {
    const unit = withImported(own);
    const hits: Hit[] = unit.hits;
    if (hits.some((hit) => hit.finding.type !== "gap" && (fails(hit, BLOCKING) || fails(hit, failOn))))
        return "needs-fixes";
    if (mayHideHarm(unit)) return "not-fully-checked";
    if (hits.some((hit) => needsReview(hit, unit))) return "review";
    if (unit.isAtTarget) return "at-target";
    // A program can use the SDK in ways that are no call, or no call that could be read.
    const usesGcp = ({ finding }: Hit): boolean => finding.type !== "gap" || finding.scope === "resource";
    return unit.size > 0 || hits.some(usesGcp) ? "ready" : "no-gcp";
}

/** 2 if something unread or unknown could hide a break or a replacement, else 1 if a finding is in `failOn`. */
export function exitCodeOf({ kind, units, notices, unread, failOn }: Report): 0 | 1 | 2 {
    const hasNoStack = kind === "stack" && units.length === 0;
    if (hasNoStack || unread.length > 0 || notices.some(isUnchecked) || units.some(mayHideHarm)) return 2;
    const failsRun = ({ hits }: Unit): boolean => hits.some((hit) => fails(hit, failOn));
    return notices.some(({ policy }) => failOn.includes(policy)) || units.some(failsRun) ? 1 : 0;
}

/** State does not say whether an output is read, so an output that changes never fails a scan. */
export function fails({ state, finding }: Hit, policies: readonly PolicyName[]): boolean {
    return state === "open" && finding.type !== "output" && policies.includes(finding.policy);
}

/** A check did not run, or an encrypted secret in state decides whether there is a break or a replacement. */
export function hidesHarm({ finding, at }: Hit): boolean {
    const isUnreadValue = finding.type === "change" && finding.doubt?.kind === "unknown-value";
    return isUnchecked(finding) || ("urn" in at && isUnreadValue && finding.possiblyBlocking);
}

/** False if any check could not run, even one that is exempted or could only have asked for a decision. */
export function isComplete(unit: Unit): boolean {
    const { hits, unread } = withImported(unit);
    const isMissed = (hit: Hit): boolean =>
        hidesHarm(hit) || (hit.finding.type === "gap" && hit.finding.loss !== "none");
    return unread.length === 0 && !hits.some(isMissed);
}

/** A break or a replacement, certain or not. An exemption or a disabled policy does not remove it. */
export function isHarmful({ finding }: Hit): boolean {
    return BLOCKING.includes(finding.policy) || isPossiblyBlocking(finding);
}

function withImported(unit: Unit): Unit {
    if (unit.kind === "stack" || !unit.imported) return unit;
    return { ...unit, hits: [...unit.hits, ...unit.imported.hits], unread: [...unit.unread, ...unit.imported.unread] };
}

function mayHideHarm({ hits, unread }: Unit): boolean {
    return unread.length > 0 || hits.some((hit) => hit.state === "open" && hidesHarm(hit));
}

function needsReview(hit: Hit, { isAtTarget }: Unit): boolean {
    const { finding, state } = hit;
    // With no upgrade left to make, a check that could only have asked for a decision is no loss.
    if (finding.type === "gap") return finding.loss === "unchecked" || (finding.loss === "partial" && !isAtTarget);
    return isHarmful(hit) || (state === "open" && finding.action !== "none");
}
