import { existsSync } from "node:fs";
import path from "node:path";

/** The nearest folder at or above the working one that holds `.git`, else the working folder. */
export function repositoryRoot(): string {
    for (let dir = process.cwd(); ; dir = path.dirname(dir)) {
        if (existsSync(path.join(dir, ".git"))) return dir;
        if (dir === path.dirname(dir)) return process.cwd();
    }
}
