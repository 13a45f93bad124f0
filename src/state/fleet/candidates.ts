// The releases that the fleet could move to, each with the known bugs that it would meet there.
import type { Change } from "../../model/change";
import { groupBy } from "../../model/collections";
import { idOf } from "../../model/ids";
import type { Candidate } from "../../model/rollout";
import type { StackResult } from "../../model/scan-result";
import { isBefore } from "../../model/versions";

/** A known bug, and stacks that it affects, exempted or not. */
export interface Exposure {
    bug: Change;
    stacks: Iterable<StackResult>;
}

/** Every stable release from `oldest` on. */
export function candidatesFor(releases: readonly string[], oldest: string, exposures: Exposure[]): Candidate[] {
    const bugs = [...groupBy(exposures, ({ bug }) => `${idOf(bug)} ${bug.fixedIn}`).values()].map((same) => {
        const [{ bug }] = same;
        const stacks = new Set(same.flatMap((exposure) => [...exposure.stacks]));
        return { known: { id: idOf(bug), release: bug.release, fixedIn: bug.fixedIn }, stacks };
    });
    bugs.sort((a, b) => b.stacks.size - a.stacks.size || (a.known.id < b.known.id ? -1 : 1));
    // Neighbouring releases mostly have the same bugs.
    const counts = new Map<string, number>();
    return releases
        .filter((version) => !version.includes("-") && !isBefore(version, oldest))
        .map((version) => {
            const present = bugs.filter(({ known }) => isIn(known, version));
            const key = present.map((bug) => bugs.indexOf(bug)).join();
            const stacks = counts.get(key) ?? new Set(present.flatMap((bug) => [...bug.stacks])).size;
            counts.set(key, stacks);
            return { version, bugs: present.map(({ known }) => known), stacks };
        });
}

export function isIn({ release, fixedIn }: Pick<Change, "release" | "fixedIn">, version: string): boolean {
    return !isBefore(version, release) && (!fixedIn || isBefore(version, fixedIn));
}
