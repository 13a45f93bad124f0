// Puts two releases, of which at least one is a local wheel, into a dataset of their own.

import { type Dataset, datasetInMemory } from "../dataset/dataset";
import { MemoryTable } from "../dataset/memory-table";
import type { OptionalTables, ProgramTables } from "../dataset/program-tables";
import { readWheel } from "../dataset/sdk/wheel/read-wheel";
import type { Table } from "../dataset/table";
import type { SdkState, Snapshot } from "../model/facts";
import type { PythonState } from "../model/program-facts";
import type { Versions } from "../model/versions";

export type ReleaseSource = { wheel: string } | { version: string };

/** An indexed release lacks what the dataset does not have for it. */
interface Side {
    version: string;
    snapshot: Snapshot<SdkState> | undefined;
    functions: Snapshot<SdkState> | undefined;
    python: Snapshot<PythonState> | undefined;
}

/** Two builds can carry one version, and a table holds one release for each. */
const EARLIER_BUILD = "0.0.0";

/** `labels` are the releases' own versions. */
export async function datasetOf(
    sources: [ReleaseSource, ReleaseSource],
    bundled: ProgramTables,
): Promise<{ dataset: Dataset; tables: OptionalTables; versions: Versions; labels: Versions }> {
    const [old, now] = [await read(sources[0], bundled), await read(sources[1], bundled)];
    const labels = { from: old.version, to: now.version };
    const versions = { from: labels.from === labels.to ? EARLIER_BUILD : labels.from, to: labels.to };
    const tableOf = <State>(before?: Snapshot<State>, after?: Snapshot<State>): Table<State> | undefined =>
        before &&
        after &&
        new MemoryTable([
            [versions.from, before],
            [versions.to, after],
        ]);
    const tables = { functions: tableOf(old.functions, now.functions), python: tableOf(old.python, now.python) };
    return { dataset: datasetInMemory({ sdk: tableOf(old.snapshot, now.snapshot) }), tables, versions, labels };
}

async function read(source: ReleaseSource, { sdk, functions, python }: ProgramTables): Promise<Side> {
    if ("wheel" in source) {
        const { release, ...snapshots } = await readWheel(source.wheel);
        return { version: release.version, ...snapshots };
    }
    const { version } = source;
    const snapshotOf = <State>(table: Table<State> | undefined): Snapshot<State> | undefined =>
        table?.versions.includes(version)
            ? new Map(table.resources().map((name) => [name, table.at(name, version)]))
            : undefined;
    return { version, snapshot: snapshotOf(sdk), functions: snapshotOf(functions), python: snapshotOf(python) };
}
