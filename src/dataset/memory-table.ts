import { isDeepStrictEqual } from "node:util";
import type { Snapshot, Timeline } from "../model/facts";
import { type History, Table } from "./table";

/** A table of releases that were just read, and are not stored. */
export class MemoryTable<State> extends Table<State> {
    readonly versions: readonly string[];

    /** Oldest first. */
    constructor(private readonly releases: [version: string, snapshot: Snapshot<State>][] = []) {
        super();
        this.versions = releases.map(([version]) => version);
    }

    resources(): string[] {
        return [...new Set(this.releases.flatMap(([, snapshot]) => [...snapshot.keys()]))];
    }

    history(resource: string): History<State> | undefined {
        const paths = new Set(this.releases.flatMap(([, snapshot]) => [...(snapshot.get(resource)?.keys() ?? [])]));
        return paths.size > 0 ? new Map([...paths].map((path) => [path, this.timeline(resource, path)])) : undefined;
    }

    private timeline(resource: string, path: string): Timeline<State> {
        const points: Timeline<State> = this.releases.map(([version, snapshot]) => [
            version,
            snapshot.get(resource)?.get(path) ?? null,
        ]);
        return points.filter(([, state], index) => !isDeepStrictEqual(state, points[index - 1]?.[1] ?? null));
    }
}
