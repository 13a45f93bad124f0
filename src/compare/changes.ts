// Answers "what differs for this resource between these two releases?", from every source at once.

import type { Dataset } from "../dataset/dataset";
import type { ChangeKind } from "../model/change";
import { type Change, familyOf } from "../model/change";
import { idOf } from "../model/ids";
import { isUnder } from "../model/paths";
import { compareVersions, isBefore } from "../model/versions";
import { applyNotes } from "./apply-notes";
import { Comparison, type Sdk } from "./comparison";
import { generatedChanges } from "./merge-sources";
import { withPluginFacts } from "./plugin-changes";
import { remedyFor } from "./remedies";
import { followResource } from "./resource-life";

/** Undefined for a resource that no indexed release has. */
export function changesBetween(dataset: Dataset, resource: string, from: string, to: string): Change[] | undefined {
    // Advice to move to a release names the nearest one that the dataset can check.
    const indexed = (release: string | undefined): string | undefined =>
        release && (dataset.sdk.versions.find((other) => !isBefore(other, release)) ?? release);
    return mergedChanges(dataset, resource, from, to)?.map((change) => ({
        ...change,
        fixedIn: indexed(change.fixedIn ?? liftedIn(dataset, change, from, to)),
        remedy: isBefore(to, change.remedy?.since ?? to)
            ? { ...change.remedy, since: indexed(change.remedy?.since) }
            : change.remedy,
    }));
}

const BREAKS: readonly ChangeKind[] = [
    "resource-removed",
    "input-removed",
    "input-required",
    "type-changed",
    "value-removed",
    "validation",
];

/** The first release after the target to which the same upgrade no longer has this break or replacement. */
function liftedIn(dataset: Dataset, change: Change, from: string, to: string): string | undefined {
    const { resource, path, kind } = change;
    if (!BREAKS.includes(familyOf(kind)) && change.consequence !== "replaces") return undefined;
    const points = [dataset.sdk, dataset.provider].flatMap((table) => table.history(resource)?.get(path) ?? []);
    const later = [...new Set(points.map(([release]) => release))].filter((release) => isBefore(to, release));
    const remains = (other: Change): boolean =>
        (other.path === path && familyOf(other.kind) === familyOf(kind) && other.consequence === change.consequence) ||
        (["resource-removed", "input-removed"].includes(familyOf(other.kind)) &&
            (other.path === path || isUnder(path, other.path)));
    return later
        .sort(compareVersions)
        .find((release) => !mergedChanges(dataset, resource, from, release)?.some(remains));
}

function mergedChanges(dataset: Dataset, resource: string, from: string, to: string): Change[] | undefined {
    const followed = followResource(dataset.sdk, resource, from, to);
    if (!followed) return undefined;
    const { upgrade, removal } = followed;
    const sdk = new Comparison(dataset.sdk, upgrade);
    const measured = new Comparison(dataset.provider, upgrade);
    const generated = removal ? [removal] : generatedChanges(dataset, upgrade, sdk, measured);
    const noted = applyNotes(generated, dataset.notes.about(upgrade.oldName, upgrade.newName), upgrade, sdk);
    const all = withPluginFacts(noted, dataset, upgrade, sdk);
    const changes = withDefaultsMerged(all.filter((change) => !isSuperseded(change, all, sdk)));
    for (const change of changes) {
        change.remedy = remedyFor(change, dataset, to, sdk, measured);
        if (change.kind === "default-changed" && change.path !== "" && !sdk.before(change.path)?.input)
            change.newInput = true;
    }
    return withDistinctIds(changes);
}

/** Once a resource or an input is gone, nothing else about it matters. */
function isSuperseded(change: Change, all: Change[], sdk: Sdk): boolean {
    if (change.kind === "resource-removed") return false;
    if (all.some(({ kind }) => kind === "resource-removed")) return true;
    if (change.kind === "known-bad-release") return false;
    return all.some((other) => {
        if (other === change) return false;
        if (other.kind === "forces-replacement") return change.kind === other.kind && isUnder(change.path, other.path);
        if (familyOf(other.kind) !== "input-removed") return false;
        // If a required input is renamed, its new name is required too. That is one change, not two.
        if (change.kind === "input-required" && other.remedy?.successor === change.path)
            return !!sdk.before(other.path)?.required;
        return change.path === other.path
            ? familyOf(change.kind) !== "input-removed"
            : isUnder(change.path, other.path);
    });
}

/** A default that changed twice is one finding, from the first value to the last. */
function withDefaultsMerged(changes: Change[]): Change[] {
    const kept: Change[] = [];
    for (const change of changes.toSorted((a, b) => compareVersions(a.release, b.release))) {
        const isDefault = (other: Change): boolean =>
            other.path === change.path && familyOf(other.kind) === "default-changed";
        const earlier =
            isDefault(change) && !change.note?.when
                ? kept.findIndex((other) => isDefault(other) && !other.note?.when)
                : -1;
        const first = kept[earlier];
        if (!first) kept.push(change);
        else if (change.kind === "default-changed") {
            kept[earlier] = first.kind === "default-changed" ? { ...change, before: first.before } : change;
        } else if (first.kind !== "default-changed") kept[earlier] = change;
    }
    return kept;
}

function withDistinctIds(changes: Change[]): Change[] {
    const seen = new Set<string>();
    return changes.map((change) => {
        const distinct = seen.has(idOf(change)) ? { ...change, versioned: true } : change;
        seen.add(idOf(distinct));
        return distinct;
    });
}
