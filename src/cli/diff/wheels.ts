// Puts two releases, of which at least one is a local wheel, into a dataset of their own.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Versions } from "../../analysis/finding";
import { Dataset } from "../../dataset/dataset";
import { FORMAT_VERSION, type SdkState } from "../../dataset/format";
import type { Reading } from "../../generator/sdk-release";
import { TableWriter } from "../../generator/table-writer";
import { readWheel } from "../../generator/wheel/read-wheel";

export type Side = { wheel: string } | { version: string };

/** Two builds can carry one version, and a table holds one release for each. */
const EARLIER_BUILD = "0.0.0";

/** `dir` is an empty folder, which the caller removes. `labels` are the releases' own versions. */
export async function datasetOf(
    sides: [Side, Side],
    bundled: Dataset,
    dir: string,
): Promise<{ dataset: Dataset; versions: Versions; labels: Versions }> {
    const [old, now] = [await read(sides[0], bundled), await read(sides[1], bundled)];
    const labels = { from: old.release.version, to: now.release.version };
    const versions = { from: labels.from === labels.to ? EARLIER_BUILD : labels.from, to: labels.to };
    const sdk = new TableWriter<SdkState>(path.join(dir, "sdk"));
    sdk.add({ ...old.release, version: versions.from }, old.snapshot);
    sdk.add(now.release, now.snapshot);
    sdk.save();
    for (const empty of ["typings", "provider"]) new TableWriter(path.join(dir, empty)).save();
    mkdirSync(path.join(dir, "notes"));
    writeFileSync(path.join(dir, "notes", "index.json"), JSON.stringify({ formatVersion: FORMAT_VERSION, files: [] }));
    return { dataset: new Dataset(dir), versions, labels };
}

async function read(side: Side, { sdk }: Dataset): Promise<Reading<SdkState>> {
    if ("wheel" in side) return readWheel(side.wheel);
    const { version } = side;
    const snapshot = new Map(sdk.resources().map((resource) => [resource, sdk.at(resource, version)]));
    return { release: { version, origin: "the dataset", sha256: "" }, snapshot };
}
