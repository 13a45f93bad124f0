// Decides which release a resource is checked from, and says where the dataset falls short.

import type { Table } from "../dataset/table";
import type { Doubt } from "../model/doubt";
import type { Gap } from "../model/gap";
import { isBefore, majorOf } from "../model/versions";
import type { Settings } from "../verdict/settings";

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
    settings: Settings,
    own: string | undefined,
    deployed?: string,
): StartingPoint {
    const { target, fromVersion } = settings;
    if (settings.toProgram) return bump(sdk, deployed ?? fromVersion, own, target);
    const from = deployed ?? (fromVersion && (!own || isBumped(own, fromVersion, target)) ? fromVersion : own);
    const gaps = gapsAt(sdk, target, "to");
    if (own && fromVersion && from !== fromVersion) gaps.push({ kind: "from-unused", version: own, fromVersion });
    if (!from) {
        const assumed =
            sdk.versions.findLast((release) => majorOf(release) < majorOf(target)) ?? sdk.versions[0] ?? target;
        gaps.push({ kind: "version-missing", assumed });
        return { from: assumed, to: target, running: assumed, doubt: { kind: "version-guessed" }, gaps };
    }
    const isUpgrade = isBefore(from, target);
    const newest = own && isBefore(from, own) ? own : from;
    if (isBefore(target, newest))
        gaps.push({ kind: "downgrade", version: newest, target, checkedFrom: isUpgrade ? from : undefined });
    else if (from === target) gaps.push({ kind: "already-at-target", version: target });
    if (isUpgrade) gaps.push(...gapsAt(sdk, from, "from"));
    return { from, to: target, running: own ?? from, gaps };
}

/** Exactly the step that the program takes. Where it takes none, there is nothing to say. */
function bump(sdk: Table<unknown>, from: string | undefined, to: string | undefined, any: string): StartingPoint {
    if (!from || !to)
        return { from: any, to: any, running: any, gaps: [{ kind: "version-unknown", end: to ? "from" : "to" }] };
    const gaps = isBefore(from, to) ? [...gapsAt(sdk, to, "to"), ...gapsAt(sdk, from, "from")] : [];
    return { from, to, running: to, gaps };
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
