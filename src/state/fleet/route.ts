// Whether the fleet can jump to the target, or some stacks have to stop at a release between.
import { remembered } from "../../model/collections";
import type { ChangeFinding } from "../../model/finding";
import type { StackUnit } from "../../model/report";
import type { Candidate, Route, Stop, StopReason } from "../../model/rollout";
import { compareVersions, isBefore } from "../../model/versions";

interface Need extends StopReason {
    stacks: Set<StackUnit>;
}

/** An exemption does not change what a release does, so exempted findings count too. */
export function planRoute(stacks: StackUnit[], candidates: Candidate[], target: string): Route {
    const needs = new Map<ChangeFinding, Need | undefined>();
    const late = new Map<string, string>();
    for (const stack of stacks) {
        for (const { finding } of stack.hits) {
            if (finding.type !== "change" || finding.action === "none") continue;
            remembered(needs, finding, () => needToStop(finding))?.stacks.add(stack);
            const since = finding.change.remedy?.since;
            if (since && finding.policy !== "known-bad-release" && isBefore(target, since)) late.set(finding.id, since);
        }
    }
    const release = [...late.values()].sort(compareVersions).at(-1);
    return {
        stops: fewestStops(
            [...needs.values()].flatMap((need) => need ?? []),
            candidates,
        ),
        beyond: release ? { release, ids: [...late.keys()].sort() } : undefined,
    };
}

/** A renamed or retyped input needs no stop: its edit ships with the bump. */
function needToStop({ id, change, versions }: ChangeFinding): Need | undefined {
    const { remedy, note, release } = change;
    const isUnaliased = change.kind === "resource-removed" && !change.aliased && !!remedy?.successor;
    const [kind, from] = isUnaliased ? (["successor", remedy.since] as const) : (["state", note?.stateBefore] as const);
    if (!from || !isBefore(versions.from, from) || !isBefore(from, release)) return undefined;
    return { id, kind, from, before: release, stacks: new Set() };
}

/** Serving the need that ends first, as late as it allows, gives the fewest stops. */
function fewestStops(needs: Need[], candidates: Candidate[]): Stop[] {
    const stops: Stop[] = [];
    let left = needs.toSorted((a, b) => compareVersions(a.before, b.before));
    for (let [first] = left; first; [first] = left) {
        const need = first;
        const options = candidates
            .filter(({ version }) => serves(version, need))
            .map(({ version, bugs }) => {
                const served = left.filter((each) => serves(version, each));
                const stacks = [...new Set(served.flatMap((each) => [...each.stacks]))];
                const met = bugs.filter((bug) => stacks.some((stack) => bug.stacks.has(stack)));
                const harmed = stacks.filter((stack) => met.some((bug) => bug.stacks.has(stack))).length;
                return { version, served, stacks, met, harmed };
            });
        const [best] = options.toReversed().sort((a, b) => a.harmed - b.harmed);
        left = left.filter((each) => !(best?.served ?? [need]).includes(each));
        if (!best) continue;
        stops.push({
            release: best.version,
            reasons: [...new Map(best.served.map(({ stacks, ...reason }) => [reason.id, reason])).values()],
            stacks: best.stacks.map(({ name }) => name).sort(),
            bugs: best.met.map(({ finding }) => finding.id),
        });
    }
    return stops.sort((a, b) => compareVersions(a.release, b.release));
}

function serves(version: string, { from, before }: StopReason): boolean {
    return !isBefore(version, from) && isBefore(version, before);
}
