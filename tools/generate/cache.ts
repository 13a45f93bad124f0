import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** A folder for downloads, outside the project. */
export function cacheDir(...names: string[]): string {
    const userCache = process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache");
    const dir = path.join(process.env.GCP_UPGRADE_CACHE || path.join(userCache, "gcp-upgrade"), ...names);
    mkdirSync(dir, { recursive: true });
    return dir;
}
