import { existsSync } from "node:fs";
import path from "node:path";

/** The nearest folder at or above `start` that holds `.git`, else the working folder. */
export function repositoryRoot(start = process.cwd()): string {
    for (let dir = path.resolve(start); ; dir = path.dirname(dir)) {
        if (existsSync(path.join(dir, ".git"))) return dir;
        if (dir === path.dirname(dir)) return process.cwd();
    }
}
