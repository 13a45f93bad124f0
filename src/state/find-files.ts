// Turns the paths that the user names into the list of files to read.

import { readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { STANDARD_INPUT, systemCause } from "../files/file-text";
import type { FileProblem } from "../model/report";

const STATE_FILE = /\.json(\.gz|\.zst)?$/i;
const BACKEND = ".pulumi";
const BACKEND_COPIES = ["history", "backups", "locks"];

export interface Found {
    files: string[];
    /** What a folder holds that was left out. */
    skipped: string[];
    problems: FileProblem[];
}

/** A named file is always read. `except` are the command's other files, such as the config, which may lie in a scanned folder. */
export function findStateFiles(paths: string[], ...except: (string | undefined)[]): Found {
    const found: Found = { files: [], skipped: [], problems: [] };
    const seen = new Set<string>();
    const excepted = except.map((file) => file && identityOf(file));

    /** Returns whether there is anything at `file` to read or to report. */
    const visit = (file: string, identity: string, isFolder: boolean): boolean => {
        if (seen.has(identity)) return true;
        seen.add(identity);
        if (!isFolder) return found.files.push(file) > 0;
        let names: string[];
        try {
            names = readdirSync(file).sort();
        } catch (error) {
            return found.problems.push({ file, reason: systemCause(error) }) > 0;
        }
        let holdsAny = false;
        for (const name of names) {
            const child = path.join(file, name);
            const [childIdentity, isSubfolder] = [identityOf(child), isDirectory(child)];
            if (!mayHoldState(identity, names, name, isSubfolder) || excepted.includes(childIdentity))
                found.skipped.push(child);
            else if (visit(child, childIdentity, isSubfolder)) holdsAny = true;
        }
        return holdsAny;
    };

    for (const file of paths) {
        if (visit(file, identityOf(file), file !== STANDARD_INPUT && isDirectory(file))) continue;
        found.problems.push({ file, reason: "it holds no state files (*.json, *.json.gz or *.json.zst)" });
    }
    return found;
}

function mayHoldState(folder: string, siblings: string[], name: string, isFolder: boolean): boolean {
    const parent = path.basename(folder);
    if (parent === BACKEND) return name === "stacks";
    if (name.startsWith(".")) return name === BACKEND;
    if (!isFolder) return STATE_FILE.test(name);
    // A folder under `stacks` is a project, even one called `backups`.
    const isBackend = parent !== "stacks" && siblings.includes("stacks");
    return name !== "node_modules" && !(isBackend && BACKEND_COPIES.includes(name));
}

/** What cannot be resolved is reported when it is read. */
function identityOf(file: string): string {
    try {
        return file === STANDARD_INPUT ? file : realpathSync.native(file);
    } catch {
        return path.resolve(file);
    }
}

function isDirectory(file: string): boolean {
    try {
        return statSync(file).isDirectory();
    } catch {
        return false;
    }
}
