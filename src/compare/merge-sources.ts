// Merges the changes that the SDK, the typings and the measurements show into one list.

import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import { familyOf } from "../model/change";
import { compareVersions, isBefore } from "../model/versions";
import type { Measured, Sdk, Upgrade } from "./comparison";
import { Comparison } from "./comparison";
import { measuredChanges, plansTheSame } from "./measured-changes";
import { nestedComputedChanges, sdkChanges } from "./sdk-changes";

/** Where sources disagree, what was measured wins over what the SDK implies. */
export function generatedChanges(dataset: Dataset, upgrade: Upgrade, sdk: Sdk, measured: Measured): Change[] {
    const { resource } = upgrade;
    const changes = measuredChanges(resource, measured, sdk);
    const typings = new Comparison(dataset.typings, upgrade);
    for (const change of [...sdkChanges(resource, sdk), ...nestedComputedChanges(resource, typings, sdk)]) {
        if (familyOf(change.kind) !== "default-changed") {
            changes.push(change);
            continue;
        }
        const measuredChange = changes.find(
            (other) => other.path === change.path && familyOf(other.kind) === "default-changed",
        );
        if (measuredChange) {
            measuredChange.evidence.push(...change.evidence);
            if (!change.doubt && (measuredChange.doubt || isBefore(change.release, measuredChange.release))) {
                Object.assign(measuredChange, { release: change.release, doubt: undefined });
            }
            continue;
        }
        const [before, after] = [measured.before(change.path), measured.after(change.path)];
        // The SDK's types imply this change, and the measurements show none. They win if they cover its release.
        const isSpanned =
            isBefore(measured.earlier, change.release) &&
            !isBefore(measured.later, change.doubt ? upgrade.to : change.release);
        const isRefuted = before && after && isSpanned && (change.doubt || plansTheSame(before, after));
        if (!isRefuted) changes.push(change);
    }
    return changes.flatMap((change) => datedByAnySource(change, upgrade, [sdk, typings, measured]));
}

/**
 * Dates an input that becomes computed, or stops being so, by the earliest source that shows it, and drops the change
 * if that is before the upgrade. A source can be late: each skips releases, and the measured provider can lag the beta.
 */
function datedByAnySource(change: Change, { from }: Upgrade, sources: Comparison<{ computed?: true }>[]): Change[] {
    if (change.kind === "no-longer-computed") {
        const flag = (state: { computed?: true } | undefined): boolean => !!state?.computed;
        const hadTurned = (source: Comparison<{ computed?: true }>): boolean =>
            !flag(source.before(change.path)) &&
            source.turns(change.path, flag).length > 0 &&
            !flag(source.after(change.path));
        return change.evidence.length === 1 && change.evidence[0] === "provider" && sources.some(hadTurned)
            ? []
            : [change];
    }
    const givesWayToApi = change.kind === "default-changed" && change.computed && change.after === null;
    if (change.kind !== "became-computed" && !givesWayToApi) return [change];
    const [sdk] = sources;
    // The SDK is built from the beta provider. If it is computed there on both sides, only the non-beta one changed.
    if (change.kind === "became-computed" && sdk?.before(change.path)?.computed && sdk.after(change.path)?.computed)
        return [];
    const showing = sources.filter((source) => source.after(change.path)?.computed);
    const turns = showing.flatMap((source) => source.turns(change.path, (state) => !!state?.computed).slice(-1));
    const [release = change.release] = [...turns, change.release].sort(compareVersions);
    return isBefore(from, release) ? [{ ...change, release }] : [];
}
