// Which release to choose instead of a known-bad one. The advice must not lead from one bug into another.

import type { Change } from "../../model/change";
import { idOf } from "../../model/ids";
import type { TargetAdvice } from "../../model/rollout";
import { isBefore, majorOf } from "../../model/versions";
import { hasBug } from "./known-bugs";

interface Situation {
    target: string;
    releases: readonly string[];
    /** The releases that the stacks are upgraded from. Advice never goes below one. */
    starts: string[];
    inTarget: Change[];
    elsewhere: Change[];
}

export function adviseTarget({ target, releases, starts, inTarget, elsewhere }: Situation): TargetAdvice | undefined {
    if (inTarget.length === 0) return undefined;
    const candidates = releases.filter((release) => !release.includes("-"));
    const avoids = (release: string, bugs: Change[]): boolean =>
        ![...bugs, ...elsewhere].some((bug) => hasBug(release, bug));
    const fixed = inTarget.filter(({ fixedIn }) => fixedIn);
    const later =
        fixed.length > 0
            ? candidates.find((release) => isBefore(target, release) && avoids(release, fixed))
            : undefined;
    const earlier = candidates.findLast(
        (release) =>
            isBefore(release, target) &&
            avoids(release, inTarget) &&
            starts.every((start) => !isBefore(release, start) || isBefore(target, start)),
    );
    const unfixed = [...new Set(inTarget.filter(({ fixedIn }) => !fixedIn).map(idOf))].sort();
    const isLaterBest = !!later && majorOf(later) === majorOf(target) && unfixed.length === 0;
    return { recommended: isLaterBest ? later : (earlier ?? later), earlier, later, unfixed };
}
