// data/upstream-versions.json: the version of the Terraform provider that each pulumi-gcp release bridges.
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readVersionedFile } from "../../src/dataset/files";
import { FORMAT_VERSION } from "../../src/model/facts";
import { compareVersions } from "../../src/model/versions";

const fileIn = (dataDir: string): string => path.join(dataDir, "upstream-versions.json");

export function upstreamVersions(dataDir: string): Record<string, string> {
    return readVersionedFile<{ releases: Record<string, string> }>(fileIn(dataDir)).releases ?? {};
}

export function recordUpstreamVersion(dataDir: string, release: string, upstream: string): void {
    const all = Object.entries({ ...upstreamVersions(dataDir), [release]: upstream });
    const releases = Object.fromEntries(all.sort(([a], [b]) => compareVersions(a, b)));
    writeFileAtomic.sync(fileIn(dataDir), `${JSON.stringify({ formatVersion: FORMAT_VERSION, releases }, null, 2)}\n`);
}
