// Looks a finding's id up in the whole dataset, for `explain`.
import type { Dataset } from "../dataset/dataset";
import type { Change, Occurrence, OutputChange } from "../model/change";
import { listOf } from "../model/collections";
import type { ParsedId } from "../model/ids";
import { idOf } from "../model/ids";
import { isUnder, parentOf } from "../model/paths";
import { compareVersions, isBefore, majorOf } from "../model/versions";
import { changesBetween } from "./changes";
import { Comparison } from "./comparison";
import { outputChanges } from "./output-changes";
import { exists, followResource } from "./resource-life";

/** Each time that the change happened, with an upgrade that brings it. A default can change twice, for example. */
export function occurrencesOf(dataset: Dataset, id: ParsedId): Occurrence[] {
    const isMeant = (change: Change): boolean =>
        change.kind === id.kind &&
        (change.path === id.path || (id.kind === "known-bad-release" && id.path === "")) &&
        (id.version ? change.release === id.version : !change.versioned && change.kind !== "known-bad-release");
    const points = turningPoints(dataset, id.resource, id.kind === "known-bad-release" ? "" : id.path, id.kind);
    const found = new Map<string, Occurrence>();
    // Short upgrades are tried first, as a long one can merge two changes. Some changes show only in a long one.
    for (let reach = 0; reach < points.length && found.size === 0; reach++) {
        for (const [index, to] of points.entries()) {
            const first = points[index - reach];
            for (const from of first ? startsBefore(dataset, first) : []) {
                for (const change of changesBetween(dataset, id.resource, from, to)?.filter(isMeant) ?? []) {
                    const key = `${change.release} ${change.path}`;
                    const known = found.get(key);
                    if (!known || (known.change.doubt && !change.doubt))
                        found.set(key, { change, versions: { from, to } });
                }
            }
        }
    }
    return [...found.values()];
}

/** Every change that the resource's outputs have had. */
export function outputHistoryOf({ sdk }: Dataset, resource: string): OutputChange[] {
    return sdk.versions.slice(1).flatMap((to, index) => {
        const upgrade = followResource(sdk, resource, sdk.versions[index] ?? to, to)?.upgrade;
        return upgrade ? outputChanges(new Comparison(sdk, upgrade)) : [];
    });
}

/** The ids that upgrades of this resource give, to suggest in place of a mistyped one. */
export function idsOf(dataset: Dataset, resource: string): string[] {
    const releases = dataset.sdk.versions;
    const lastOfLines = releases.filter(
        (release, index) => majorOf(release) !== majorOf(releases[index + 1] ?? "0.0.0"),
    );
    const firstRelease = releases.find((release) => exists(dataset.sdk, resource, release));
    const bugs = dataset.notes.about(resource).flatMap(({ since }) => since ?? []);
    const starts = new Set([firstRelease, ...lastOfLines].filter((release) => release !== undefined));
    const changes = [...starts].flatMap((from) =>
        [...new Set([...lastOfLines, ...bugs])].flatMap(
            (to) => (isBefore(from, to) && changesBetween(dataset, resource, from, to)) || [],
        ),
    );
    return [...new Set(changes.map(idOf))];
}

/** The releases at which any source says something new about the path, its neighbours or its resource. */
function turningPoints(dataset: Dataset, resource: string, path: string, kind: string): string[] {
    const { sdk, typings, provider, notes } = dataset;
    const root = sdk.history(resource)?.get("") ?? [];
    const names = [resource, ...root.flatMap(([, state]) => state?.renamedTo ?? [])];
    const isNear = (other: string): boolean =>
        other === path || isUnder(path, other) || (kind === "input-renamed" && parentOf(other) === parentOf(path));
    const generated = [sdk, typings, provider].flatMap((table) =>
        names.flatMap((each) =>
            [...(table.history(each) ?? [])].flatMap(([other, timeline]) =>
                isNear(other) ? timeline.map(([release]) => release) : [],
            ),
        ),
    );
    const noted = notes
        .about(...names)
        .filter((note) => note.kind === kind || listOf(note.path ?? "").some(isNear))
        .flatMap(({ since }) => since ?? []);
    return [...new Set([...generated, ...noted, ...sdk.versions.slice(-1)])].sort(compareVersions);
}

/** The release before `point` in each source. A source dates a change for certain only between releases that it covers. */
function startsBefore({ sdk, typings, provider }: Dataset, point: string): string[] {
    const previous = [sdk, typings, provider].map(({ versions }) =>
        versions.findLast((release) => isBefore(release, point)),
    );
    return [...new Set([previous[0] ?? "0.0.0", ...previous])].filter((release) => release !== undefined);
}
