import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { REGISTRIES_FILE, readRegistryReleases } from "../../src/dataset/registries";
import { FORMAT_VERSION } from "../../src/model/facts";
import { compareVersions } from "../../src/model/versions";

/** Adds to the releases that npm is known to have. None is dropped, because a mirror may list only some. */
export function recordNpmReleases(dataDir: string, listed: string[]): void {
    const npm = [...new Set([...(readRegistryReleases(dataDir).npm ?? []), ...listed])].sort(compareVersions);
    const text = JSON.stringify({ formatVersion: FORMAT_VERSION, npm }, null, 2);
    writeFileAtomic.sync(path.join(dataDir, REGISTRIES_FILE), `${text}\n`);
}
