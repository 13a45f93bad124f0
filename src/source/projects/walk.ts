import { type Dirent, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../../files/file-text";
import { isInside } from "./files";
import type { Listings } from "./listings";
import type { Problem } from "./project";

export interface Unread {
    problems: Problem[];
    /** Links that lead out of the given folder. They are no fault, but what lies behind them is not checked. */
    skipped: Problem[];
}

/** `root` is the given folder, which no link is followed out of. */
export interface Area {
    root: string;
    listings: Listings;
}

export interface Folder {
    dir: string;
    entries: ReadonlyMap<string, Dirent>;
    /** The real path of a file of this folder. Undefined, and noted, if it is a link that cannot be followed. */
    resolve(name: string): string | undefined;
}

const DEPENDENCY_FOLDERS = new Set(["node_modules", "__pycache__", "site-packages"]);
/** A virtual environment or Go's `vendor` folder is known by what it holds. */
const isEnvironment = ({ dir, entries }: Folder): boolean =>
    entries.has("pyvenv.cfg") ||
    entries.has("conda-meta") ||
    (entries.has("modules.txt") && path.basename(dir) === "vendor");

/** Visits `start` and the folders below it, once each. `visit` returns whether to go into a folder's subfolders. */
export function walk(
    start: string,
    { root, listings }: Area,
    unread: Unread,
    visit: (folder: Folder) => boolean,
): void {
    const queue = new Set([start]);
    for (const dir of queue) {
        let entries: Folder["entries"];
        try {
            entries = listings.entriesOf(dir);
        } catch (error) {
            unread.problems.push({ file: dir, reason: systemCause(error) });
            continue;
        }
        const resolve = (name: string, kind: "isFile" | "isDirectory" = "isFile"): string | undefined => {
            const entry = entries.get(name);
            if (entry?.isSymbolicLink()) return follow(path.join(dir, name), kind, root, unread);
            return entry?.[kind]() ? path.join(dir, name) : undefined;
        };
        const folder = { dir, entries, resolve };
        if ((dir !== start && isEnvironment(folder)) || !visit(folder)) continue;
        for (const name of entries.keys()) {
            const below =
                name.startsWith(".") || DEPENDENCY_FOLDERS.has(name) ? undefined : resolve(name, "isDirectory");
            if (below) queue.add(below);
        }
    }
}

function follow(link: string, kind: "isFile" | "isDirectory", root: string, unread: Unread): string | undefined {
    try {
        if (!statSync(link)[kind]()) return undefined;
        const target = realpathSync.native(link);
        if (!isInside(target, root))
            unread.skipped.push({ file: link, reason: "it is a link that leads out of the folder" });
        else if (
            !path
                .relative(root, target)
                .split(path.sep)
                .some((part) => DEPENDENCY_FOLDERS.has(part))
        )
            return target;
    } catch (error) {
        if (kind === "isFile") unread.problems.push({ file: link, reason: systemCause(error) });
    }
    return undefined;
}
