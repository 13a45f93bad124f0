// Puts a rule's words, a note's words and the caveats together. Nothing reads the result but people.

import type { Change, Words } from "../src/model/change";
import type { Impact } from "../src/model/finding";
import { PROVIDER } from "../src/model/names";
import type { Action } from "../src/model/policies";
import type { Spell } from "../src/model/report";
import type { Versions } from "../src/model/versions";
import { isBefore } from "../src/model/versions";
import { withCures } from "./cures";
import { reasonFor } from "./doubts";
import { ruleFor } from "./index";
import { code, listed } from "./phrases";
import { describeRead } from "./resource-removed";
import { AS_ON_THE_WIRE, spelt } from "./spelling";

const MOST_PLACES_SHOWN = 4;

/** Fills `{release-resource}`. An enforcing pack blocks every deploy that still holds the resource, hence this order. */
const RELEASE_RESOURCE =
    "To keep the live resource, deploy it once with the option `retainOnDelete` and this finding exempted. Only then " +
    "remove its code. `gcp-upgrade fix` adds the option and prints the steps.";

/** Fills `{refresh}`, and brings `REFRESH_NEEDS` with it. */
const REFRESH = "`pulumi refresh --run-program`";
const REFRESH_NEEDS = "That refresh needs Pulumi 3.175 or later: an earlier CLI uses the old provider.";

const IGNORED =
    "`ignoreChanges` covers it, so the engine puts the saved value back and an edit does nothing. Narrow that option " +
    "in the same change, and read the preview for drift that it hid.";

/** A message before it is put together. Only `change` is said of a finding that asks for nothing. */
export interface MessageParts extends Partial<Words> {
    change: string;
    /** Why the finding is only possible, as a clause that follows "because". */
    doubt?: string | undefined;
}

export function joined({ change, effect, fix, doubt }: MessageParts): string {
    const sentences = [doubt && "Possibly:", change, effect, fix, doubt && `This is not certain, because ${doubt}.`];
    return sentences.filter(Boolean).join(" ");
}

export function messageFor(impact: Impact): string {
    return joined(partsFor(impact, "fix"));
}

export function partsFor(impact: Impact, action: Action, spell = AS_ON_THE_WIRE): MessageParts {
    if (action === "none") return { change: harmlessMessageFor(impact, spell) };
    const { places, doubt, isIgnored } = impact;
    const { change, effect, fix } = wordsOf(impact, spell);
    const others = places.slice(1).map((place) => code(spell(place)));
    return {
        change: others.length > 0 ? `${change} The same goes for ${fewOf(others, MOST_PLACES_SHOWN)}.` : change,
        effect,
        fix: isIgnored ? `${fix} ${spelt(IGNORED, spell)}` : fix,
        doubt: doubt && reasonFor(doubt),
    };
}

/** "a, b and 3 more". */
export function fewOf(items: readonly string[], most: number): string {
    return listed([...items.slice(0, most), ...(items.length > most ? [`${items.length - most} more`] : [])], "and");
}

/** One short sentence, for a finding that asks for nothing. */
export function harmlessMessageFor(impact: Impact, spell = AS_ON_THE_WIRE): string {
    const harmless = impact.change.note?.harmless;
    return harmless ? filledIn(harmless, impact, spell) : wordsOf(impact, spell).change;
}

/** In a preview, for a finding whose whole message another resource has. */
export function repeatMessageFor(impact: Impact, firstResource: string): string {
    const opening = `${impact.doubt ? "Possibly: " : ""}${wordsOf(impact).change}`;
    return `${opening} The effect and the fix are as for ${JSON.stringify(firstResource)}.`;
}

/** The change in words, at its first place, or else at its path. */
export function wordsOf(impact: Impact, spell = AS_ON_THE_WIRE): Words {
    const { change, versions, isRead } = impact;
    const words = isRead ? describeRead(change) : withCures(change, ruleFor(change).describe(change));
    const fill = (text: string): string => filledIn(text, impact, spell);
    const refreshes = `${words.effect}${words.fix}`.includes("{refresh}");
    const fix = [betterTarget(change), words.fix, refreshes && REFRESH_NEEDS, timingOf(change, versions)];
    return { change: fill(words.change), effect: fill(words.effect), fix: fill(fix.filter(Boolean).join(" ")) };
}

function filledIn(text: string, { change, places: [place = change.path] }: Impact, spell: Spell): string {
    const subject =
        place === "" && change.resource === PROVIDER ? "The provider" : code(place ? spell(place) : change.resource);
    return spelt(text, spell)
        .replaceAll("{place}", subject)
        .replaceAll("{release}", change.release)
        .replaceAll("{release-resource}", spelt(RELEASE_RESOURCE, spell))
        .replaceAll("{refresh}", REFRESH);
}

/** One sentence on what changes, with no resource at hand. */
export function summaryOf(change: Change, versions: Versions): string {
    const predicate = change.note?.words.change ? undefined : ruleFor(change).predicate(change);
    if (predicate) return `${code(change.path || change.resource)} ${predicate} in ${change.release}.`;
    return wordsOf({ change, versions, places: [] }).change;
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
