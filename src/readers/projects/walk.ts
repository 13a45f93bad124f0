import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../file-text";
import { isInside } from "./files";
import type { Problem } from "./project";

export interface Unread {
    problems: Problem[];
    /** Links that lead out of the given folder. They are no fault, but what lies behind them is not checked. */
    skipped: Problem[];
}

export interface Folder {
    dir: string;
    names: ReadonlySet<string>;
    /** The real path of a file of this folder. Undefined, and noted, if it is a link that cannot be followed. */
    resolve(name: string): string | undefined;
}

const DEPENDENCY_FOLDERS = new Set(["node_modules", "__pycache__", "site-packages"]);
/** A virtual environment or Go's `vendor` folder is known by what it holds. */
const isEnvironment = ({ dir, names }: Folder): boolean =>
    names.has("pyvenv.cfg") || names.has("conda-meta") || (path.basename(dir) === "vendor" && names.has("modules.txt"));

/** Visits `start` and the folders below it, once each. `visit` returns whether to go into a folder's subfolders. */
export function walk(start: string, root: string, unread: Unread, visit: (folder: Folder) => boolean): void {
    const queue = new Set([start]);
    for (const dir of queue) {
        let entries: Map<string, Dirent>;
        try {
            entries = new Map(readdirSync(dir, { withFileTypes: true }).map((entry) => [entry.name, entry]));
        } catch (error) {
            unread.problems.push({ file: dir, reason: systemCause(error) });
            continue;
        }
        const resolve = (name: string, kind: "isFile" | "isDirectory" = "isFile"): string | undefined => {
            const [entry, file] = [entries.get(name), path.join(dir, name)];
            if (entry?.isSymbolicLink()) return follow(file, kind, root, unread);
            return entry?.[kind]() ? file : undefined;
        };
        const folder = { dir, names: new Set([...entries.keys()].sort()), resolve };
        if ((dir !== start && isEnvironment(folder)) || !visit(folder)) continue;
        for (const name of folder.names) {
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
