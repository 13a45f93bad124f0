import type { Timeline } from "../model/facts";
import { isBefore } from "../model/versions";

export function stateAt<State>(timeline: Timeline<State> | undefined, version: string): State | undefined {
    // A plain loop, as this is the most called function of the analysis.
    for (let index = (timeline?.length ?? 0) - 1; index >= 0; index--) {
        const point = timeline?.[index];
        if (point && !isBefore(version, point[0])) return point[1] ?? undefined;
    }
    return undefined;
}

/** The release, up to `version`, since which `holds` has been true without a break. */
export function heldSince<State>(
    timeline: Timeline<State>,
    version: string,
    holds: (state: State | undefined) => boolean,
): string {
    let since = version;
    for (const [release, state] of timeline.toReversed()) {
        if (isBefore(version, release)) continue;
        if (!holds(state ?? undefined)) break;
        since = release;
    }
    return since;
}
