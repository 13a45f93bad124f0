// Whether one change touches one resource: first by its inputs, then by what saved state confirms or rules out.
import { ruleFor } from "../../rules";
import { onlyStopsCompiling } from "../../rules/conversions";
import type { Change } from "../model/change";
import { familyOf } from "../model/change";
import { type Doubt, isApiSpelling, MAYBE_REFRESHED } from "../model/doubt";
import type { Impact } from "../model/finding";
import type { Site } from "../model/resource-inputs";
import type { Truth } from "../model/truth";
import type { Use } from "../model/use";
import { holds } from "./conditions";
import { ignoredPart } from "./ignore-changes";
import type { ResourceView } from "./resource-view";

export type Match = Omit<Impact, "change" | "versions">;

/** What saved state can answer. A doubt about dates or values stays. */
const STATE_DOUBTS: readonly Doubt["kind"][] = ["live-state", "old-state", "state-may-have-it"];

/** `hidden` collects the paths of blocks that could not be read. */
export function matchOf(change: Change, view: ResourceView, hidden: string[]): Match | undefined {
    const { ignoreChanges = [], isRead } = view.use;
    // A new resource gets state of its own before the upgrade, unless it starts on a release that has the change.
    const isNew = view.use.isNew && !view.inputs.runsBefore(change.release);
    if ((isRead && change.kind !== "resource-removed") || (isNew && needsOldState(change))) return undefined;
    // Only the places that matter most are named, so that a few real ones do not hide among harmless ones.
    let heaviest: SiteMatch | undefined;
    let places: string[] = [];
    for (const site of view.inputs.sites(change.path, hidden)) {
        const match = matchAt(site, change, view);
        if (!match || weightOf(match) < weightOf(heaviest)) continue;
        if (weightOf(match) > weightOf(heaviest)) {
            heaviest = match;
            places = [];
        }
        if (site.place) places.push(site.place);
    }
    if (!heaviest) return undefined;
    const isIgnored = change.kind !== "known-bad-release" && places.some((place) => ignoredPart(ignoreChanges, place));
    return { places, doubt: heaviest.doubt, isHarmless: heaviest.isHarmless, isIgnored, isRead };
}

interface SiteMatch {
    doubt: Doubt | undefined;
    isHarmless: boolean;
}

function weightOf(match: SiteMatch | undefined): number {
    return match ? (match.isHarmless ? 0 : 2) + (match.doubt ? 0 : 1) : -1;
}

function matchAt(site: Site, change: Change, view: ResourceView): SiteMatch | undefined {
    const rule = ruleFor(change);
    const { when, ruledOutUnless, mattersWhen, settledBy = rule.settledBy } = change.note ?? {};
    const byInputs = when ? holds(when, site, view) : rule.affects(site, view.inputs, change);
    const affected = byInputs === "maybe-default" ? settleDefault(site, change, view) : byInputs;
    if (!affected || isPreventedByIgnoring(change, site, view.use)) return undefined;
    if (ruledOutUnless && !holds(ruledOutUnless, site, view)) return undefined;
    const settled = settledBy && holds(settledBy, site, view);
    if (settled === false) return undefined;

    let doubt = change.doubt;
    if (settled === true && doubt && STATE_DOUBTS.includes(doubt.kind)) doubt = undefined;
    else if (settled !== true && settledBy === rule.settledBy && settledBy && !change.consequence) {
        doubt ??= { kind: "live-state", settledBy };
    }
    if (mayBeRefreshed(change, site, view)) doubt ??= MAYBE_REFRESHED;
    const isHarmless =
        (!!mattersWhen && !holds(mattersWhen, site, view)) ||
        (!!view.use.isBump && onlyStopsCompiling(change, site.value));
    return { doubt: affected === true ? doubt : { kind: affected }, isHarmless };
}

/** Without `remediate`, the pack is not told whether the user typed a value that equals the default. State knows. */
function settleDefault(site: Site, change: Change, view: ResourceView): Truth {
    const saved = view.source("savedInputs");
    if (!saved || change.kind !== "default-changed") return "maybe-default";
    const wasTyped = saved.sites(site.path, []).some((old) => old.place === site.place && saved.isSetByUser(old));
    if (wasTyped) return false;
    // Typed or not, the value is new to state, and the provider compares it with that.
    return (!!view.use.isBump && change.consequence === "replaces") || "maybe-default";
}

/** A scan reads saved inputs, into which a refresh copies the outputs. The program may spell a reference otherwise. */
function mayBeRefreshed({ kind }: Change, { path, place, value }: Site, view: ResourceView): boolean {
    const isAboutValue = kind === "validation" || kind === "value-removed";
    if (!isAboutValue || !isApiSpelling(value) || view.use.inputs !== view.use.savedInputs) return false;
    const outputs = view.source("outputs")?.sites(path, []) ?? [];
    return outputs.some((output) => output.place === place && output.value === value);
}

/** Only where the input itself is the cause, or the real plugin showed it. A note can name one input and be caused by another. */
function isPreventedByIgnoring(change: Change, { place }: Site, { ignoreChanges = [] }: Use): boolean {
    const isCause = change.consequence === "replaces" && familyOf(change.kind) === "default-changed";
    const tried = change.remedy?.tried;
    const isCured = isCause || !!tried?.cures.includes("ignore-changes");
    const places = tried?.leftOut ? [place, tried.property] : [place];
    return isCured && places.some((one) => ignoredPart(ignoreChanges, one) === "all");
}

/** A resource that is not deployed yet cannot be replaced, and has no state for a bug to trip over. */
function needsOldState(change: Change): boolean {
    const { consequence, note } = change;
    return consequence === "replaces" || !!note?.stateBefore || !!(note?.settledBy ?? ruleFor(change).settledBy);
}
