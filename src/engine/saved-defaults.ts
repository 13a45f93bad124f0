// What the defaults in a resource's saved inputs tell about the release that wrote them.
import { changesBetween } from "../compare/changes";
import type { Dataset } from "../dataset/dataset";
import type { Finding } from "../model/finding";
import { resourceNameOf } from "../model/names";
import { joinPath, keysOfPlace } from "../model/paths";
import type { Use } from "../model/use";
import { DEFAULTS_KEY, fieldOf, isFields, keysOf, reveal, wrappedValueAt } from "../model/values";
import { isBefore } from "../model/versions";

/** For each default that state holds and `version` no longer fills in, the last release that did. */
export function possibleWriters(dataset: Dataset, use: Use, version: string): string[] {
    const lost = lostDefaults(use.savedInputs, use.inputs);
    if (lost.length === 0) return [];
    const { versions } = dataset.sdk;
    return (changesBetween(dataset, resourceNameOf(use.type) ?? "", versions[0] ?? version, version) ?? [])
        .filter(({ path }) => lost.includes(path))
        .flatMap(({ release }) => versions.findLast((other) => isBefore(other, release)) ?? []);
}

/** The paths of the defaults that state holds and that the provider no longer fills in. */
function lostDefaults(savedInputs: unknown, checkedInputs: unknown, path = ""): string[] {
    const [saved, checked] = [reveal(savedInputs), reveal(checkedInputs)];
    if (Array.isArray(saved) && Array.isArray(checked))
        return saved.flatMap((item, index) => lostDefaults(item, checked[index], path));
    if (!isFields(saved) || !isFields(checked)) return [];
    const filledIn = fieldOf(saved, DEFAULTS_KEY);
    return keysOf(saved).flatMap((key) =>
        Array.isArray(filledIn) && filledIn.includes(key) && fieldOf(checked, key) === undefined
            ? joinPath(path, key)
            : lostDefaults(saved[key], fieldOf(checked, key), joinPath(path, key)),
    );
}

/** False for a finding about an old default that state does not hold, since a later release must have written it. */
export function hadOldDefault(finding: Finding, savedInputs: unknown): boolean {
    if (finding.type === "gap" || finding.change.kind !== "default-changed" || !finding.change.before) return true;
    return finding.places.some((place) => reveal(wrappedValueAt(savedInputs, keysOfPlace(place))) !== undefined);
}
