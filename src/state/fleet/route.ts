// Whether the fleet can jump to the target, or some stacks have to stop at a release between.
import type { ChangeFinding } from "../../model/finding";
import type { Candidate, Route, Stop, StopReason } from "../../model/rollout";
import type { Hits } from "../../model/scan-result";
import { compareVersions, isBefore } from "../../model/versions";

interface Need extends StopReason {
    stacks: string[];
}

export function planRoute(findings: Hits[], candidates: Candidate[], target: string): Route {
    const needs: Need[] = [];
    const late = new Map<string, string>();
    for (const { finding, subjects } of findings) {
        if (finding.type !== "change" || finding.action === "none") continue;
        const reason = reasonToStop(finding);
        if (reason) needs.push({ ...reason, stacks: subjects.flatMap(({ stack }) => stack?.name ?? []) });
        const since = finding.change.remedy?.since;
        if (since && finding.policy !== "known-bad-release" && isBefore(target, since)) late.set(finding.id, since);
    }
    const release = [...late.values()].sort(compareVersions).at(-1);
    return {
        stops: fewestStops(needs, candidates),
        beyond: release ? { release, ids: [...late.keys()].sort() } : undefined,
    };
}

/** A renamed or retyped input needs no stop: its edit ships with the bump. */
function reasonToStop({ id, change, versions }: ChangeFinding): StopReason | undefined {
    const { remedy, note, release } = change;
    const isUnaliased = change.kind === "resource-removed" && !change.aliased && !!remedy?.successor;
    const [kind, from] = isUnaliased ? (["successor", remedy.since] as const) : (["state", note?.stateBefore] as const);
    if (!from || !isBefore(versions.from, from) || !isBefore(from, release)) return undefined;
    return { id, kind, from, before: release };
}

/** Serving the need that ends first, as late as it allows, gives the fewest stops. */
function fewestStops(needs: Need[], candidates: Candidate[]): Stop[] {
    const stops: Stop[] = [];
    let left = needs.toSorted((a, b) => compareVersions(a.before, b.before));
    for (let [first] = left; first; [first] = left) {
        const need = first;
        const serving = candidates.filter(({ version }) => serves(version, need));
        const best = serving.toReversed().sort((a, b) => a.stacks - b.stacks)[0];
        const served = best ? left.filter((each) => serves(best.version, each)) : [need];
        left = left.filter((each) => !served.includes(each));
        if (!best) continue;
        stops.push({
            release: best.version,
            reasons: [...new Map(served.map(({ stacks, ...reason }) => [reason.id, reason])).values()],
            stacks: [...new Set(served.flatMap(({ stacks }) => stacks))].sort(),
            bugs: best.bugs.map(({ id }) => id),
        });
    }
    return stops.sort((a, b) => compareVersions(a.release, b.release));
}

function serves(version: string, { from, before }: StopReason): boolean {
    return !isBefore(version, from) && isBefore(version, before);
}
