// Keeps data/schema-versions.json up to date with the providers that are measured.
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { SCHEMA_VERSIONS_FILE, StoredDataset } from "../../../src/dataset/dataset";
import { FORMAT_VERSION } from "../../../src/model/facts";
import { isBefore } from "../../../src/model/versions";

/** `measured` has each resource's schema version in `release`. A resource that has always had 0 is not stored. */
export function recordSchemaVersions(dataDir: string, release: string, measured: ReadonlyMap<string, number>): void {
    const { sdk, schemaVersions } = new StoredDataset(dataDir);
    const all = { ...schemaVersions };
    for (const [resource, version] of measured) {
        const firstRelease = sdk.history(resource)?.get("")?.[0]?.[0] ?? release;
        const known = all[resource] ?? (isBefore(firstRelease, release) ? [[firstRelease, 0]] : []);
        const earlier = known.filter(([at]) => !isBefore(release, at));
        if (version <= (earlier.at(-1)?.[1] ?? 0)) continue;
        all[resource] = [...earlier, [release, version], ...known.filter(([, later]) => later > version)];
    }
    const lines = Object.keys(all)
        .sort()
        .map((resource) => `"${resource}":${JSON.stringify(all[resource])}`);
    const text = `{\n"formatVersion":${FORMAT_VERSION},\n"resources":{\n${lines.join(",\n")}\n}\n}\n`;
    writeFileAtomic.sync(path.join(dataDir, SCHEMA_VERSIONS_FILE), text);
}
