// Puts two releases, of which at least one is a local wheel, into a dataset of their own.

import type { Dataset } from "../dataset/dataset";
import { datasetInMemory } from "../dataset/dataset";
import { MemoryTable } from "../dataset/memory-table";
import type { SdkState, Snapshot } from "../model/facts";
import type { Versions } from "../model/versions";
import { readWheel } from "../readers/sdk/wheel/read-wheel";

export type ReleaseSource = { wheel: string } | { version: string };

/** Two builds can carry one version, and a table holds one release for each. */
const EARLIER_BUILD = "0.0.0";

/** `labels` are the releases' own versions. */
export async function datasetOf(
    sources: [ReleaseSource, ReleaseSource],
    bundled: Dataset,
): Promise<{ dataset: Dataset; versions: Versions; labels: Versions }> {
    const [[from, old], [to, now]] = [await read(sources[0], bundled), await read(sources[1], bundled)];
    const versions = { from: from === to ? EARLIER_BUILD : from, to };
    const sdk = new MemoryTable([
        [versions.from, old],
        [to, now],
    ]);
    return { dataset: datasetInMemory({ sdk }), versions, labels: { from, to } };
}

async function read(source: ReleaseSource, { sdk }: Dataset): Promise<[string, Snapshot<SdkState>]> {
    if ("wheel" in source) {
        const { release, snapshot } = await readWheel(source.wheel);
        return [release.version, snapshot];
    }
    return [source.version, new Map(sdk.resources().map((resource) => [resource, sdk.at(resource, source.version)]))];
}
