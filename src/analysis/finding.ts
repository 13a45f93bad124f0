import { RULES } from "../../rules";
import { code, IGNORED, listed, REFRESH, REFRESH_NEEDS, RELEASE_RESOURCE } from "../../rules/phrases";
import { describeRead } from "../../rules/resources";
import { type Change, idOf, type Words } from "../dataset/change";
import { PROVIDER } from "../dataset/format";
import type { PolicyName } from "../dataset/kinds";
import { isBefore } from "../dataset/version";

/** Holds nothing of one resource but places, so equal findings are one shared object. */
export interface Finding {
    readonly id: string;
    readonly policy: PolicyName;
    /** What changes, the effect and the fix, without the id. */
    readonly message: string;
    /** With list indices. Empty for a finding about the whole resource. */
    readonly places: readonly string[];
    /** Why the finding is only possible. */
    readonly doubt?: string | undefined;
    /** Missing on coverage findings. */
    readonly change?: Change;
    readonly circumstances?: Circumstances;
    /** Coverage only: the answer for this resource is missing or rests on a guess, so it cannot count as checked. */
    readonly unchecked?: boolean;
    /** Coverage only: the cause is not this resource, so once per stack is enough. */
    readonly once?: boolean;
}

export interface Versions {
    from: string;
    to: string;
}

const MOST_PLACES_SHOWN = 4;
const POLICY_OF = { breaks: "breaking-change", replaces: "replacement-risk", behavior: "behavior-change" } as const;

export function policyOf(change: Change, { from }: Versions, certain: boolean): PolicyName {
    const usual = RULES[change.kind].policy;
    if (usual === "known-bad-release") return usual;
    const policy = change.consequence ? POLICY_OF[change.consequence] : usual;
    if (policy !== "breaking-change" && policy !== "replacement-risk") return policy;
    if (!certain) return "behavior-change";
    // Both can be mandatory, so neither may hold what cannot be fixed today.
    return mustWait(change, from) ? "breaking-change-on-bump" : policy;
}

function mustWait({ fixSince, newInput }: Change, from: string): boolean {
    return !!newInput || (!!fixSince && isBefore(from, fixSince));
}

/** The change in words, at `place`, or else at its path. */
export function wordsOf(change: Change, versions: Versions, place: string = change.path, isRead = false): Words {
    const words = isRead ? describeRead(change) : { ...RULES[change.kind].describe(change), ...change.words };
    const subject = place === "" && change.resource === PROVIDER ? "The provider" : code(place || change.resource);
    const fill = (text: string): string =>
        text
            .replaceAll("{place}", subject)
            .replaceAll("{release}", change.release)
            .replaceAll("{release-resource}", RELEASE_RESOURCE)
            .replaceAll("{refresh}", REFRESH);
    const refreshes = `${words.effect}${words.fix}`.includes("{refresh}");
    const fix = [betterTarget(change), words.fix, refreshes && REFRESH_NEEDS, timingOf(change, versions)];
    return { change: fill(words.change), effect: fill(words.effect), fix: fill(fix.filter(Boolean).join(" ")) };
}

/** It leads the fix, because another target needs no edit at all. */
function betterTarget({ kind, release, fixedIn }: Change): string {
    if (kind !== "known-bad-release") {
        return fixedIn
            ? `${fixedIn} lifts this, so the simplest fix is that or a later target. To stay on this one:`
            : "";
    }
    return fixedIn
        ? `The bug starts in ${release} and is fixed in ${fixedIn}: use that release or a later one.`
        : `The bug starts in ${release}, and no fixed release is known.`;
}

function timingOf({ kind, fixSince }: Change, { from, to }: Versions): string {
    if (kind === "known-bad-release" || !fixSince || !isBefore(from, fixSince)) return "";
    if (isBefore(to, fixSince)) return `The fix needs ${fixSince}, so choose that or a later target.`;
    return kind === "resource-removed"
        ? `The successor needs ${fixSince}, so it comes with the bump.`
        : `The fix needs ${fixSince}, so ship it with the bump.`;
}

/** What, besides the change, decides a finding's words and policy. */
export interface Circumstances {
    strict?: boolean | undefined;
    isIgnored?: boolean | undefined;
    isRead?: boolean | undefined;
}

export function findingFor(
    change: Change,
    versions: Versions,
    places: string[],
    doubt: string | undefined,
    circumstances: Circumstances = {},
): Finding {
    const [first, ...others] = places;
    const words = wordsOf(change, versions, first, circumstances.isRead);
    const shown = others.slice(0, MOST_PLACES_SHOWN).map(code);
    if (others.length > shown.length) shown.push(`${others.length - shown.length} more`);
    const sentences = [
        doubt && "Possibly:",
        words.change,
        shown.length > 0 && `The same goes for ${listed(shown, "and")}.`,
        words.effect,
        words.fix,
        circumstances.isIgnored && IGNORED,
        doubt && `This is not certain, because ${doubt}.`,
    ];
    return {
        id: idOf(change),
        policy: policyOf(change, versions, !doubt || !!circumstances.strict),
        message: sentences.filter(Boolean).join(" "),
        places: places.filter(Boolean),
        doubt,
        change,
        circumstances,
    };
}
