// The releases that each registry has. The dataset is made from PyPI's, and another registry can be behind it.
import { existsSync } from "node:fs";
import path from "node:path";
import { DATA_DIR, DataError, readVersionedFile } from "./files";

export const REGISTRIES_FILE = "registries.json";

export interface RegistryReleases {
    npm?: readonly string[];
}

/** A dataset may lack the file. Every registry is then taken to have every release. */
export function readRegistryReleases(dir = DATA_DIR): RegistryReleases {
    const file = path.join(dir, REGISTRIES_FILE);
    if (!existsSync(file)) return {};
    const { npm } = readVersionedFile<RegistryReleases>(file);
    if (!Array.isArray(npm)) throw new DataError(file, "has no list of npm's releases");
    return { npm };
}
