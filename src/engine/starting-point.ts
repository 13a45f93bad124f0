// Decides which release a resource is checked from, and says where the dataset falls short.

import { measuredUpTo } from "../compare/measured-range";
import type { Dataset } from "../dataset/dataset";
import type { Table } from "../dataset/table";
import type { Doubt } from "../model/doubt";
import type { Gap, GapOf } from "../model/gap";
import type { CheckOptions } from "../model/settings";
import type { Versions } from "../model/versions";
import { isBefore, majorOf } from "../model/versions";

export interface StartingPoint {
    from: string;
    to: string;
    /** The release that the program is written against. It is the target in the pull request that bumps it. */
    running: string;
    /** Set where `from` is a guess. */
    doubt?: Doubt;
    gaps: Gap[];
}

/** `own` is the version that the program asks for, and `deployed` that in its saved state, if that was read. */
export function startingPoint(
    sdk: Table<unknown>,
    settings: CheckOptions,
    own: string | undefined,
    deployed?: string,
): StartingPoint {
    const { target, fromVersion } = settings;
    const from = deployed ?? (fromVersion && (!own || isBumped(own, fromVersion, target)) ? fromVersion : own);
    const gaps = gapsAt(sdk, target, "to");
    if (own && fromVersion && from !== fromVersion) gaps.push({ kind: "from-unused", version: own, fromVersion });
    if (!from) {
        const assumed = endOfLineBefore(sdk, target);
        gaps.push({ kind: "version-missing", assumed });
        return { from: assumed, to: target, running: assumed, doubt: { kind: "version-guessed" }, gaps };
    }
    const isUpgrade = isBefore(from, target);
    const newest = own && isBefore(from, own) ? own : from;
    if (isBefore(target, newest))
        gaps.push({ kind: "downgrade", version: newest, target, checkedFrom: isUpgrade ? from : undefined });
    else if (from === target) gaps.push({ kind: "already-at-target", version: target, mayBeBump: !deployed });
    if (isUpgrade) gaps.push(...gapsAt(sdk, from, "from"));
    return { from, to: target, running: own ?? from, gaps };
}

/** Exactly the step that the program takes. */
export function bumpBetween(dataset: Dataset, { from, to }: Versions): StartingPoint {
    const { sdk } = dataset;
    const known = measuredUpTo(dataset, to) ?? sdk.floor(to) ?? to;
    const isUnknownLine = majorOf(known) < majorOf(to) && majorOf(from) < majorOf(to);
    const gaps = [...gapsAt(sdk, to, "to"), ...unmeasured(dataset, { from, to }), ...gapsAt(sdk, from, "from")];
    if (isUnknownLine) gaps.push({ kind: "major-unknown", version: to, known });
    return { from, to, running: to, gaps };
}

/** The last release of the major line before that of `version`. */
export function endOfLineBefore(sdk: Table<unknown>, version: string): string {
    return sdk.versions.findLast((release) => majorOf(release) < majorOf(version)) ?? sdk.versions[0] ?? version;
}

/** The dataset has the target's types, but no release of its major line was measured. */
export function unmeasuredLine(dataset: Dataset, versions: Versions): Gap[] {
    return unmeasured(dataset, versions).filter(({ version, measured }) => majorOf(measured) < majorOf(version));
}

/** The target is past the last measured release of its own major line. Reports have a line of their own for this. */
export function unmeasuredReleases(dataset: Dataset, versions: Versions): Gap[] {
    return unmeasured(dataset, versions).filter(({ version, measured }) => majorOf(measured) === majorOf(version));
}

function unmeasured(dataset: Dataset, { from, to }: Versions): GapOf<"version-unmeasured">[] {
    const isIndexed = !isBefore(dataset.sdk.versions.at(-1) ?? to, to);
    const measured = isBefore(from, to) && isIndexed && measuredUpTo(dataset, to);
    return measured ? [{ kind: "version-unmeasured", version: to, measured }] : [];
}

/** Whether the program has made the step from `from` already: to the target, or into the target's major line. */
function isBumped(own: string, from: string, target: string): boolean {
    return !isBefore(own, target) || (majorOf(own) === majorOf(target) && majorOf(from) < majorOf(target));
}

function gapsAt(sdk: Table<unknown>, version: string, end: "from" | "to"): Gap[] {
    const floor = sdk.floor(version);
    if (floor === version) return [];
    const [oldest = version, newest = version] = [sdk.versions[0], sdk.versions.at(-1)];
    if (!floor) return [{ kind: "version-older", end, version, oldest }];
    if (isBefore(newest, version)) return [{ kind: "version-newer", end, version, newest }];
    const ceiling = sdk.equivalentRelease(version) ? undefined : sdk.ceiling(version);
    return [{ kind: "version-not-indexed", end, version, floor, ceiling }];
}
