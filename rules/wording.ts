// Puts a rule's words, a note's words and the caveats together. Nothing reads the result but people.

import type { Change, Words } from "../src/model/change";
import type { Doubt } from "../src/model/doubt";
import type { Impact } from "../src/model/finding";
import { PROVIDER } from "../src/model/names";
import type { Versions } from "../src/model/versions";
import { isBefore } from "../src/model/versions";
import { ruleFor } from "./index";
import { code, listed } from "./phrases";
import { describeRead } from "./resource-removed";

const MOST_PLACES_SHOWN = 4;

/** Fills `{release-resource}`. An enforcing pack blocks every deploy that still holds the resource, hence this order. */
const RELEASE_RESOURCE =
    "To keep it, run `pulumi state delete` on it, then remove its code, and only then deploy. If that command refuses " +
    "because others depend on it, do not force it: exempt this finding, deploy with the option `retainOnDelete`, and " +
    "remove its code once that deploy has succeeded.";

/** Fills `{refresh}`, and brings `REFRESH_NEEDS` with it. */
const REFRESH = "`pulumi refresh --run-program`";
const REFRESH_NEEDS = "That refresh needs Pulumi 3.175 or later: an earlier CLI uses the old provider.";

const IGNORED =
    "`ignoreChanges` covers it, so the engine puts the saved value back and an edit does nothing. Narrow that option " +
    "in the same change, and read the preview for drift that it hid.";

export function messageFor(impact: Impact): string {
    const [, ...others] = impact.places;
    const words = wordsOf(impact);
    const shown = others.slice(0, MOST_PLACES_SHOWN).map(code);
    if (others.length > shown.length) shown.push(`${others.length - shown.length} more`);
    const sentences = [
        impact.doubt && "Possibly:",
        words.change,
        shown.length > 0 && `The same goes for ${listed(shown, "and")}.`,
        words.effect,
        words.fix,
        impact.isIgnored && IGNORED,
        impact.doubt && `This is not certain, because ${reasonFor(impact.doubt)}.`,
    ];
    return sentences.filter(Boolean).join(" ");
}

/** The change in words, at its first place, or else at its path. */
export function wordsOf({ change, versions, places, isRead }: Impact): Words {
    const place = places[0] ?? change.path;
    const words = isRead ? describeRead(change) : { ...ruleFor(change).describe(change), ...change.note?.words };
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

/** One sentence on what changes, with no resource at hand. */
export function summaryOf(change: Change, versions: Versions): string {
    const predicate = change.note?.words.change ? undefined : ruleFor(change).predicate(change);
    if (predicate) return `${code(change.path || change.resource)} ${predicate} in ${change.release}.`;
    return wordsOf({ change, versions, places: [] }).change;
}

/** Ends the sentence "This is not certain, because …". */
export function reasonFor(doubt: Doubt): string {
    switch (doubt.kind) {
        case "unknown-value":
            return "a value that decides it is not known yet, or is an encrypted secret";
        case "maybe-default":
            return "the value may be yours or the provider's default; with the `settings` policy at `remediate`, the pack can tell";
        case "undated":
            return doubt.end === "to"
                ? `the change may come after ${doubt.version}`
                : `${doubt.version} may have the change already`;
        case "version-guessed":
            return "the provider's version is a guess";
        case "live-state":
            return "it depends on the live resource or on what the program reads";
        case "old-state":
            return `it needs state that was last written before ${doubt.before}`;
        case "state-may-have-it":
            return "a refresh, or a patch in Pulumi's build of the provider, can put the value in state first";
        case "beta-input":
            return "an input that only the beta provider has may satisfy the rule too";
    }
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

function timingOf({ kind, remedy }: Change, { from, to }: Versions): string {
    const since = remedy?.since;
    if (kind === "known-bad-release" || !since || !isBefore(from, since)) return "";
    if (isBefore(to, since)) return `The fix needs ${since}, so choose that or a later target.`;
    return kind === "resource-removed"
        ? `The successor needs ${since}, so it comes with the bump.`
        : `The fix needs ${since}, so ship it with the bump.`;
}
