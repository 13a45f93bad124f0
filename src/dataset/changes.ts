// Answers "what differs for this resource between these two releases?", from every source at once.
import { applyNotes } from "./apply-notes";
import { type Change, familyOf, idOf } from "./change";
import { Comparison, type Upgrade } from "./comparison";
import type { Dataset } from "./dataset";
import { isUnder, type MeasuredState, type SdkState } from "./format";
import type { ChangeKind } from "./kinds";
import { measuredChanges, plansTheSame } from "./measured-changes";
import { arrivalOf, trace } from "./resource-life";
import { nestedComputedChanges, sdkChanges } from "./sdk-changes";
import { compareVersions, isBefore } from "./version";

type Sdk = Comparison<SdkState>;
type Measured = Comparison<MeasuredState>;

/** Undefined for a resource that no indexed release has. */
export function changesBetween(dataset: Dataset, resource: string, from: string, to: string): Change[] | undefined {
    // Advice names only releases that the dataset can check.
    const indexed = (release: string | undefined): string | undefined =>
        release && (dataset.sdk.versions.find((other) => !isBefore(other, release)) ?? release);
    return mergedChanges(dataset, resource, from, to)?.map((change) => ({
        ...change,
        fixedIn: indexed(change.fixedIn ?? liftedIn(dataset, change, from, to)),
        fixSince: isBefore(to, change.fixSince ?? to) ? indexed(change.fixSince) : change.fixSince,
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
    const traced = trace(dataset.sdk, resource, from, to);
    if (!traced) return undefined;
    const { upgrade, removal } = traced;
    const sdk = new Comparison(dataset.sdk, upgrade);
    const measured = new Comparison(dataset.provider, upgrade);
    const generated = removal ? [removal] : generatedChanges(dataset, upgrade, sdk, measured);
    const noted = applyNotes(generated, dataset.notes.about(upgrade.oldName, upgrade.newName), upgrade, sdk);
    const changes = onePerCause(noted.filter((change) => !isSuperseded(change, noted, sdk)));
    return withDistinctIds(changes.map((change) => withFixDetails(change, dataset, upgrade, sdk, measured)));
}

/** Where sources disagree, what was measured wins over what the SDK implies. */
function generatedChanges(dataset: Dataset, upgrade: Upgrade, sdk: Sdk, measured: Measured): Change[] {
    const { resource } = upgrade;
    const changes = measuredChanges(resource, measured, sdk);
    const typings = new Comparison(dataset.typings, upgrade);
    for (const change of [...sdkChanges(resource, sdk), ...nestedComputedChanges(resource, typings, sdk)]) {
        if (familyOf(change.kind) !== "default-changed") {
            changes.push(change);
            continue;
        }
        const twin = changes.find((other) => other.path === change.path && familyOf(other.kind) === "default-changed");
        if (twin) {
            twin.evidence.push(...change.evidence);
            if (!change.doubt && (twin.doubt || isBefore(change.release, twin.release))) {
                Object.assign(twin, { release: change.release, doubt: undefined });
            }
            continue;
        }
        const wasMeasured = !!measured.before(change.path) && !!measured.after(change.path);
        const refuted = wasMeasured && !isBefore(measured.later, change.doubt ? upgrade.to : change.release);
        if (!(refuted && (change.doubt || plansTheSame(change.path, measured)))) changes.push(change);
    }
    return changes.flatMap((change) => datedByAnySource(change, upgrade, [sdk, typings, measured]));
}

/**
 * Each source skips releases, and the measured provider can lag the beta one that Pulumi wraps. So an input turns
 * computed when the first source shows it, whichever upgrade asks. If that was before this upgrade, it is no change.
 */
function datedByAnySource(change: Change, { from }: Upgrade, sources: Comparison<{ computed?: true }>[]): Change[] {
    const givesWayToApi = change.kind === "default-changed" && change.computed && change.after === null;
    if (change.kind !== "became-computed" && !givesWayToApi) return [change];
    const showing = sources.filter((source) => source.after(change.path)?.computed);
    const turns = showing.flatMap((source) => source.turns(change.path, (state) => !!state?.computed).slice(-1));
    const [release = change.release] = [...turns, change.release].sort(compareVersions);
    return isBefore(from, release) ? [{ ...change, release }] : [];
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
        // The new name of a renamed input is no second change.
        if (change.kind === "input-required" && other.successor === change.path)
            return !!sdk.before(other.path)?.required;
        return change.path === other.path
            ? familyOf(change.kind) !== "input-removed"
            : isUnder(change.path, other.path);
    });
}

/** A default that changed twice is one finding, from the first value to the last. */
function onePerCause(changes: Change[]): Change[] {
    const kept: Change[] = [];
    for (const change of changes.toSorted((a, b) => compareVersions(a.release, b.release))) {
        const isDefault = (other: Change): boolean =>
            other.path === change.path && familyOf(other.kind) === "default-changed";
        const earlier =
            isDefault(change) && !change.when ? kept.findIndex((other) => isDefault(other) && !other.when) : -1;
        const first = kept[earlier];
        if (!first) kept.push(change);
        else if (change.kind === "default-changed") {
            kept[earlier] = first.kind === change.kind ? { ...change, before: first.before } : change;
        } else if (first.kind !== "default-changed") kept[earlier] = change;
    }
    return kept;
}

function withFixDetails(change: Change, dataset: Dataset, { to }: Upgrade, sdk: Sdk, measured: Measured): Change {
    const { path, successor } = change;
    const detailed = { ...change, editReplaces: !!measured.before(path)?.replaces };
    const laterOf = (a: string | undefined, b: string): string => (a && isBefore(b, a) ? a : b);
    if (change.kind === "default-changed" && path !== "" && !sdk.before(path)?.input) detailed.newInput = true;
    // Taking the input out today would replace the resource. Once the provider has dropped it, that is no edit.
    if (familyOf(change.kind) === "input-removed" && detailed.editReplaces && !change.words?.fix) {
        detailed.fixSince = laterOf(change.fixSince, change.release);
    }
    if (!successor) return detailed;

    const isResource = /\.[A-Z]/.test(successor);
    if (!isResource && sdk.before(successor)?.input && sdk.after(successor)?.input) return detailed;
    const inputArrival = sdk.after(successor)?.input && sdk.landing(successor, (state) => !!state?.input).release;
    const arrival = isResource ? arrivalOf(dataset.sdk, successor, to) : inputArrival;
    if (!arrival) return { ...detailed, successor: undefined };
    return { ...detailed, fixSince: laterOf(detailed.fixSince, arrival) };
}

function withDistinctIds(changes: Change[]): Change[] {
    const seen = new Set<string>();
    return changes.map((change) => {
        const distinct = seen.has(idOf(change)) ? { ...change, versioned: true } : change;
        seen.add(idOf(distinct));
        return distinct;
    });
}
