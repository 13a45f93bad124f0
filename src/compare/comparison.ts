import type { History, Table } from "../dataset/table";
import { heldSince, stateAt } from "../dataset/timeline";
import type { Doubt } from "../model/doubt";
import type { MeasuredState, SdkState, Timeline } from "../model/facts";
import { isBefore } from "../model/versions";

/** One resource's upgrade. The two names differ if the resource is renamed, with an alias. */
export interface Upgrade {
    resource: string;
    oldName: string;
    newName: string;
    from: string;
    to: string;
}

/** Compares one resource before and after an upgrade, in one source. A source need not cover every release. */
export class Comparison<State> {
    /** The covered releases that stand in for `from` and `to`. */
    readonly earlier: string;
    readonly later: string;
    private readonly oldHistory: History<State>;
    private readonly newHistory: History<State>;
    private sorted: string[] | undefined;

    constructor(
        private readonly table: Table<State>,
        readonly upgrade: Upgrade,
    ) {
        const { oldName, newName, from, to } = upgrade;
        this.oldHistory = table.history(oldName) ?? new Map();
        this.newHistory = newName === oldName ? this.oldHistory : (table.history(newName) ?? new Map());
        this.later = table.enclosing(to) ?? from;
        // A source can start to cover a resource late, as when it leaves beta.
        const firstSeen = this.oldHistory.get("")?.[0]?.[0] ?? table.versions[0] ?? from;
        const floor = table.floor(from) ?? firstSeen;
        this.earlier = isBefore(floor, firstSeen) ? firstSeen : floor;
    }

    /** Whether the source covers any part of the upgrade. */
    spansUpgrade(): boolean {
        return isBefore(this.upgrade.from, this.upgrade.to) && isBefore(this.earlier, this.later);
    }

    /** Every path on either side, parents first. */
    everyPath(): string[] {
        this.sorted ??= [...new Set([...this.oldHistory.keys(), ...this.newHistory.keys()])].sort();
        return this.sorted;
    }

    /** The paths that can differ. It leaves out the many that have not changed since `earlier`. */
    changedPaths(): string[] {
        if (!this.spansUpgrade()) return [];
        if (this.oldHistory !== this.newHistory) return this.everyPath();
        return this.pathsWhere((timeline) =>
            isBefore(this.earlier, timeline[timeline.length - 1]?.[0] ?? this.earlier),
        );
    }

    /** The paths whose timeline passes `test` under either name, parents first. */
    pathsWhere(test: (timeline: Timeline<State>) => boolean): string[] {
        const found = new Set<string>();
        for (const history of new Set([this.newHistory, this.oldHistory])) {
            for (const [path, timeline] of history) if (test(timeline)) found.add(path);
        }
        return [...found].sort();
    }

    before(path: string): State | undefined {
        return stateAt(this.oldHistory.get(path), this.earlier);
    }

    after(path: string): State | undefined {
        return this.at(path, this.later);
    }

    at(path: string, version: string): State | undefined {
        return stateAt(this.newHistory.get(path), version) ?? this.underOldName(path, version);
    }

    /** The first release after `earlier`, even past the target, in which the source shows the path. */
    firstSeenIn(path: string, holds: (state: State) => boolean = () => true): string | undefined {
        return this.newHistory
            .get(path)
            ?.find(([at, state]) => state && holds(state) && isBefore(this.earlier, at))?.[0];
    }

    firstSeen(path: string): State | undefined {
        const release = this.firstSeenIn(path);
        return release ? this.at(path, release) : undefined;
    }

    /** The last state that the path had before `release`. */
    lastBefore(path: string, release: string): State | undefined {
        const timeline = this.newHistory.get(path) ?? this.oldHistory.get(path);
        return timeline?.findLast(([at, state]) => state && isBefore(at, release))?.[1] ?? undefined;
    }

    /**
     * The release since which `holds` is true of the path. Where the source skips `from` or `to`, the change may lie
     * just outside the upgrade, and a doubt says so.
     */
    dateOf(path: string, holds: (state: State | undefined) => boolean): { release: string; doubt?: Doubt } {
        const { from, to } = this.upgrade;
        const timeline = this.newHistory.get(path) ?? this.oldHistory.get(path) ?? [];
        const since = heldSince(timeline, this.later, holds);
        const release = isBefore(this.earlier, since) ? since : this.later;
        if (isBefore(to, release)) return { release, doubt: { kind: "undated", end: "to", version: to } };
        if (!this.table.equivalentRelease(from) && release === this.table.ceiling(from)) {
            return { release, doubt: { kind: "undated", end: "from", version: from } };
        }
        return { release };
    }

    /** Each release in which the value that `read` returns changed to its value in `later`. */
    turns(path: string, read: (state: State | undefined) => unknown): string[] {
        const timeline = (this.newHistory.get(path) ?? []).filter(([at]) => !isBefore(this.later, at));
        const values = timeline.map(([, state]) => read(state ?? undefined));
        const isTurn = (index: number): boolean =>
            values[index] === values.at(-1) && values[index] !== (index > 0 ? values[index - 1] : read(undefined));
        return timeline.flatMap(([at], index) => (isTurn(index) && at !== this.table.versions[0] ? at : []));
    }

    /** Until a renamed resource has its new name, its paths are stored under the old one. */
    private underOldName(path: string, version: string): State | undefined {
        return stateAt(this.newHistory.get(""), version) ? undefined : stateAt(this.oldHistory.get(path), version);
    }
}

export type Sdk = Comparison<SdkState>;
export type Measured = Comparison<MeasuredState>;
