// Holds the rules' findings against what the real plugin did with the same resource.

import type { Mode } from "../../rules/classify";
import { findingFor, isReplacement, ownPolicyOf } from "../../rules/classify";
import { gapFinding } from "../../rules/gaps";
import { REPLACED_BY_OPTION } from "../../rules/plugin-replaces";
import { inputBehind } from "../compare/plugin-trials";
import { followResource } from "../compare/resource-life";
import type { Table } from "../dataset/table";
import type { Change } from "../model/change";
import { remembered } from "../model/collections";
import { pathsIn } from "../model/conditions";
import { type Doubt, MAYBE_REFRESHED } from "../model/doubt";
import type { SdkState } from "../model/facts";
import type { ChangeFinding, Finding, Impact } from "../model/finding";
import { PROVIDER, resourceNameOf } from "../model/names";
import { isUnder, joinPath, keysOfPlace, pluralsOf } from "../model/paths";
import type { BumpOutcome, Outcome, Question, Refused, Replaced } from "../model/rehearsal";
import { pathOfPlace } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import type { Versions } from "../model/versions";
import { isBefore } from "../model/versions";

/** One resource's upgrade. In a bump the plugin saw the real program; a scan has only the saved inputs for it. */
interface Rehearsed {
    resource: string;
    versions: Versions;
    isBump: boolean;
}

export class Reconciler {
    /** So that equal findings stay one object. */
    private readonly made = new Map<unknown, Finding>();

    constructor(
        private readonly sdk: Table<SdkState>,
        private readonly mode: Mode,
    ) {}

    /** Undefined for what a preview would not put to the plugin, or what the upgrade leaves alone. */
    questionFor(resource: SavedResource, { from, to }: Versions): Question | undefined {
        const name = resourceNameOf(resource.type);
        if (!name || name === PROVIDER || resource.isRead || !isBefore(from, to)) return undefined;
        const followed = followResource(this.sdk, name, from, to);
        if (followed?.removal) return undefined;
        const renamed =
            followed && followed.upgrade.newName !== name && this.sdk.state(followed.upgrade.newName, "", to)?.token;
        const typeAt = (path: string): string | undefined => {
            const state = this.sdk.state(name, path, from);
            return state?.output ?? state?.input;
        };
        return { resource, from, targetType: renamed || resource.type, typeAt };
    }

    /** For a scan. */
    reconcile(findings: readonly Finding[], outcome: Outcome, type: string, versions: Versions): Finding[] {
        const resource = resourceNameOf(type) ?? PROVIDER;
        if (outcome.kind !== "inconclusive") return this.hold(findings, outcome, { resource, versions, isBump: false });
        const gap = { kind: "rehearsal-inconclusive" as const, resource, cause: outcome.cause };
        return [...findings, remembered(this.made, JSON.stringify(gap), () => gapFinding(gap))];
    }

    /** For the pack. Here the plugin's answer needs no control, and also clears a replacement that a rule was sure of. */
    reconcileBump(findings: readonly Finding[], outcome: BumpOutcome, type: string, versions: Versions): Finding[] {
        return this.hold(findings, outcome, { resource: resourceNameOf(type) ?? PROVIDER, versions, isBump: true });
    }

    private hold(findings: readonly Finding[], outcome: BumpOutcome, context: Rehearsed): Finding[] {
        const keeping = (stays: (finding: ChangeFinding) => boolean): Finding[] =>
            findings.filter((finding) => finding.type !== "change" || stays(finding));
        switch (outcome.kind) {
            case "inconclusive":
                return [...findings];
            case "same":
            case "update": {
                const unseen = (outcome.unseen ?? []).map(pathOfPlace);
                return keeping((one) => touches(one, unseen) || !isCleared(one, context));
            }
            case "edited": {
                // A refresh can rewrite a saved input, which then only looks edited. So a finding at that input stays.
                const edited = outcome.places.map(pathOfPlace);
                return keeping((one) => touches(one, edited) || !isClearedReplacement(one, context));
            }
            default:
                return this.withObjection(findings, outcome, context);
        }
    }

    private withObjection(findings: readonly Finding[], outcome: Replaced | Refused, context: Rehearsed): Finding[] {
        const places = this.safePlacesOf(outcome, context);
        const paths = places.map(pathOfPlace);
        const doubt = doubtOf(outcome, context);
        let isExplained = false;
        const reconciled = findings.flatMap((finding) => {
            if (finding.type !== "change") return finding;
            if (explains(finding, outcome, paths, context)) {
                isExplained = true;
                const confirm = (): Finding => findingFor({ ...finding, doubt: undefined }, this.mode);
                return finding.doubt && !doubt ? remembered(this.made, finding, confirm) : finding;
            }
            if (outcome.kind === "refused") return finding;
            // Where ignoring the causes keeps the resource, nothing else replaces it.
            const isRuledOut = outcome.isCuredByIgnoring && isClearedReplacement(finding, context);
            return isRuledOut || isClearedRefusal(finding) ? [] : finding;
        });
        if (isExplained) return reconciled;
        const change = changeFor(outcome, paths[0] ?? "", context);
        const shown = outcome.kind === "refused" ? places.slice(0, 1) : places;
        const impact: Impact = { change, versions: context.versions, places: shown, doubt };
        return [...reconciled, remembered(this.made, JSON.stringify(impact), () => findingFor(impact, this.mode))];
    }

    /** Only names from the schema and list indices come out, so that no map key or value of the user's reaches a report. */
    private safePlacesOf(
        { kind, places }: Replaced | Refused,
        { resource, versions: { from, to } }: Rehearsed,
    ): string[] {
        const known = this.sdk.history(followResource(this.sdk, resource, from, to)?.upgrade.newName ?? resource);
        const safePlaces = places.map((place) => {
            const keys = keysOfPlace(place);
            let [safe, index] = ["", ""];
            for (const key of keys) {
                // Terraform, whose names a refusal has, names a list in the singular and numbers every block.
                const spellings = [key, ...pluralsOf(key)];
                const name = spellings.find((spelling) => known?.has(joinPath(pathOfPlace(safe), spelling)));
                if (name) safe = joinPath(safe + index, name);
                index = kind === "replace" && /^\d+$/.test(key) ? `[${key}]` : "";
            }
            // A plan's first key is always an input, even one that is newer than the dataset.
            return safe || (kind === "replace" && /^[a-z]\w*$/.test(keys[0] ?? "") ? (keys[0] ?? "") : "");
        });
        return [...new Set(safePlaces)].filter(Boolean);
    }
}

function doubtOf(outcome: Replaced | Refused, { versions, isBump }: Rehearsed): Doubt | undefined {
    if (outcome.kind === "refused" && outcome.mayBeRewritten) return MAYBE_REFRESHED;
    return outcome.isControlled || isBump ? undefined : { kind: "no-control", version: versions.from };
}

function changeFor(outcome: Replaced | Refused, path: string, { resource, versions }: Rehearsed): Change {
    const base = { resource, path, release: versions.to, evidence: ["plugin" as const] };
    if (outcome.kind === "refused") return { ...base, kind: "plugin-rejects" };
    if (outcome.isByOption) return { ...base, kind: "plugin-replaces", note: { words: REPLACED_BY_OPTION, links: [] } };
    const cures = outcome.isCuredByIgnoring && path ? ["ignore-changes" as const] : [];
    return { ...base, kind: "plugin-replaces", remedy: { tried: { property: path, when: [], cures } } };
}

/** Whether the finding foretold what the plugin does. A known bug will do in a scan, which fails on those too. */
function explains(
    finding: ChangeFinding,
    { kind }: Replaced | Refused,
    paths: string[],
    { isBump }: Rehearsed,
): boolean {
    const isBug = finding.change.kind === "known-bad-release" && !isBump;
    const isForetold =
        kind === "replace" ? isReplacement(finding.change) : ownPolicyOf(finding.change) === "breaking-change";
    if (finding.action !== "fix" || !(isBug || isForetold)) return false;
    if (paths.length === 0) return !isBug;
    // A refusal names its input only roughly.
    return touches(finding, kind === "refused" ? paths.map((path) => path.split(".")[0] ?? path) : paths);
}

/** Whether an input that the finding is about, or depends on, is at one of these paths, inside one or around one. */
function touches({ change }: ChangeFinding, paths: string[]): boolean {
    const conditions = [change.note?.when, change.note?.settledBy].flatMap((one) => (one ? pathsIn(one) : []));
    const constraints = change.kind === "validation" ? (change.constraints ?? []) : [];
    const inRules = constraints.flatMap((rule) => ("paths" in rule ? rule.paths : []));
    const named = [change.path, change.remedy?.successor, ...conditions, ...inRules].flatMap((path) => path || []);
    return paths
        .map(inputBehind)
        .some((path) => named.map(inputBehind).some((own) => own === path || isUnder(own, path) || isUnder(path, own)));
}

function isCleared(finding: ChangeFinding, context: Rehearsed): boolean {
    return isClearedRefusal(finding) || isClearedReplacement(finding, context);
}

/** Whether it is a possible refusal that Check would have shown. */
function isClearedRefusal({ change, doubt }: ChangeFinding): boolean {
    const isOfCheck = change.kind === "validation" || change.kind === "value-removed";
    return isOfCheck && !!doubt && doubt.kind !== "live-state" && !change.note?.when;
}

/** Whether it is a replacement that Diff would have shown. One that needs the live resource, after a refresh, is not. */
function isClearedReplacement({ change, doubt }: ChangeFinding, { isBump }: Rehearsed): boolean {
    const needsLiveResource = doubt?.kind === "live-state" && !doubt.settledBy;
    return isReplacement(change) && (!!doubt || isBump) && !needsLiveResource;
}
