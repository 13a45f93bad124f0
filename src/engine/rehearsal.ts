// Holds the rules' findings against what the real plugin did with the same resource.

import type { Mode } from "../../rules/classify";
import { findingFor, ownPolicyOf } from "../../rules/classify";
import { gapFinding } from "../../rules/gaps";
import { followResource } from "../compare/resource-life";
import type { Table } from "../dataset/table";
import type { Change } from "../model/change";
import { pathsIn } from "../model/conditions";
import type { Doubt } from "../model/doubt";
import type { SdkState } from "../model/facts";
import type { ChangeFinding, Finding } from "../model/finding";
import { PROVIDER, resourceNameOf } from "../model/names";
import { joinPath, keysOfPlace } from "../model/paths";
import type { Outcome, Question } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import type { Versions } from "../model/versions";
import { isBefore } from "../model/versions";

type Objection = Extract<Outcome, { places: string[] }>;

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
        return { resource, from, targetType: renamed || resource.type };
    }

    reconcile(findings: readonly Finding[], outcome: Outcome, type: string, versions: Versions): Finding[] {
        const resource = resourceNameOf(type) ?? PROVIDER;
        if (outcome.kind === "inconclusive") {
            const { cause } = outcome;
            return [
                ...findings,
                this.once(`${resource} ${cause}`, () =>
                    gapFinding({ kind: "rehearsal-inconclusive", resource, cause }),
                ),
            ];
        }
        if (!("places" in outcome))
            return findings.filter((finding) => finding.type === "gap" || !isRuledOut(finding, true));

        const paths = this.pathsOf(outcome, type, versions);
        const causes = findings.filter(
            (finding) => finding.type === "change" && explains(finding, outcome.kind, paths),
        );
        const reconciled = findings.flatMap((finding) => {
            if (finding.type === "gap") return finding;
            if (!causes.includes(finding))
                return outcome.kind === "replace" && isRuledOut(finding, false) ? [] : finding;
            const isConfirmed = finding.doubt && outcome.isControlled;
            return isConfirmed
                ? this.once(finding, () => findingFor({ ...finding, doubt: undefined }, this.mode))
                : finding;
        });
        if (causes.length > 0) return reconciled;
        const kind = outcome.kind === "replace" ? "plugin-replaces" : "plugin-rejects";
        const doubt: Doubt | undefined = outcome.isControlled
            ? undefined
            : { kind: "no-control", version: versions.from };
        const own = (kind === "plugin-replaces" && paths.length > 0 ? paths : [paths[0] ?? ""]).map((path) => {
            const change: Change = { kind, resource, path, release: versions.to, evidence: ["plugin"] };
            const impact = { change, versions, places: path ? [path] : [], doubt };
            return this.once(JSON.stringify(impact), () => findingFor(impact, this.mode));
        });
        return [...reconciled, ...own];
    }

    /** Only names from the schema come out, so that no map key or quoted value of the user's reaches a report. */
    private pathsOf({ kind, places }: Objection, type: string, { from, to }: Versions): string[] {
        const name = resourceNameOf(type) ?? PROVIDER;
        const known = this.sdk.history(followResource(this.sdk, name, from, to)?.upgrade.newName ?? name);
        const paths = places.map((place) => {
            const keys = keysOfPlace(place);
            let path = "";
            for (const key of keys) {
                // Terraform names a list in the singular.
                const spellings = [key, `${key}s`, `${key}es`, key.replace(/y$/, "ies")];
                path = spellings.map((spelling) => joinPath(path, spelling)).find((child) => known?.has(child)) ?? path;
            }
            // A plan's first key is always an input, even one that is newer than the dataset.
            return path || (kind === "replace" && /^[a-z]\w*$/.test(keys[0] ?? "") ? (keys[0] ?? "") : "");
        });
        return [...new Set(paths)].filter(Boolean);
    }

    private once(key: unknown, make: () => Finding): Finding {
        const finding = this.made.get(key) ?? make();
        this.made.set(key, finding);
        return finding;
    }
}

/** Whether the finding foretold this, in the same top-level input. A note can hang on `labels` and name `effectiveLabels`. */
function explains({ change, action }: ChangeFinding, kind: Objection["kind"], paths: string[]): boolean {
    const foretold = kind === "replace" ? "replacement-risk" : "breaking-change";
    const isBug = change.kind === "known-bad-release";
    if (action !== "fix" || (!isBug && ownPolicyOf(change) !== foretold)) return false;
    if (paths.length === 0) return !isBug;
    const conditions = [change.note?.when, change.note?.settledBy].flatMap((condition) =>
        condition ? pathsIn(condition) : [],
    );
    const inRules =
        change.kind === "validation"
            ? (change.constraints ?? []).flatMap((rule) => ("paths" in rule ? rule.paths : []))
            : [];
    const named = [change.path, change.remedy?.successor ?? "", ...conditions, ...inRules].map(topOf);
    return paths.some((path) => named.includes(topOf(path)));
}

/**
 * Whether a possible finding foretold something that Check, or a Diff that replaces nothing, would have shown. Harm that
 * comes with an apply or a refresh is not among that.
 */
function isRuledOut({ change, doubt }: ChangeFinding, replacesNothing: boolean): boolean {
    if (!doubt) return false;
    if (change.kind === "validation" || change.kind === "value-removed")
        return doubt.kind !== "live-state" && !change.note?.when;
    const needsLiveResource = doubt.kind === "live-state" && !doubt.settledBy;
    return replacesNothing && ownPolicyOf(change) === "replacement-risk" && !needsLiveResource;
}

function topOf(path: string): string {
    return path.split(".")[0] ?? path;
}
