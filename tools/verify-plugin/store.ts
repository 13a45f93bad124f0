// Writes what a run saw to data/plugin.
import path from "node:path";
import type { Table } from "../../src/dataset/table";
import type { Observation, PluginState, Snapshot } from "../../src/model/facts";
import type { Versions } from "../../src/model/versions";
import { TableWriter } from "../generate/table-writer";

export const STATES = ["fresh", "lived-in"] as const;
export type StateKind = (typeof STATES)[number];

const FACTS_OF: Record<StateKind, string[]> = {
    fresh: ["replayed", "refuses", "replaces", "updates"],
    "lived-in": ["livedIn", "replacesLivedIn"],
};

/** Replaces what an earlier run of the same upgrade, types and kind of state stored, and keeps the rest. */
export function store(
    dataDir: string,
    stored: Table<PluginState>,
    { from, to }: Versions,
    sha256: string,
    seen: Snapshot<Observation>,
    kind: StateKind = "fresh",
): void {
    const snapshot: Snapshot<PluginState> = new Map();
    const isKnown = stored.versions.includes(to);
    for (const resource of new Set([...stored.resources(), ...seen.keys()])) {
        const before = isKnown ? stored.at(resource, to) : new Map<string, PluginState>();
        const now = seen.get(resource);
        const states = new Map<string, PluginState>();
        for (const key of new Set([...before.keys(), ...(now?.keys() ?? [])])) {
            const { [from]: earlier, ...others } = before.get(key) ?? {};
            const kept = Object.entries(earlier ?? {}).filter(([fact]) => !now || !FACTS_OF[kind].includes(fact));
            const own: Observation = { ...Object.fromEntries(kept), ...now?.get(key) };
            const state = Object.keys(own).length > 0 ? { ...others, [from]: own } : others;
            if (Object.keys(state).length > 0) states.set(key, state);
        }
        snapshot.set(resource, states);
    }
    const writer = new TableWriter<PluginState>(path.join(dataDir, "plugin"));
    // The hash names the file that fresh state was measured on, which most facts come from.
    const release = (kind === "lived-in" && writer.release(to)) || {
        version: to,
        origin: `pulumi-resource-gcp ${to}`,
        sha256,
    };
    writer.add(release, snapshot);
    writer.save();
}
