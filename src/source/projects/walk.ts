import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../../files/file-text";
import type { FileProblem } from "../../model/report";
import { ECOSYSTEMS } from "../languages";
import { isInside, textOrNothing } from "./files";
import type { Listings } from "./listings";

export interface Unread {
    problems: FileProblem[];
    /** What was not read, through no fault of its own, such as a link that leads out of the given folder. */
    skipped: FileProblem[];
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

/** Folders that hold dependencies, caches or copies, and never the user's own code. */
const TOOL_FOLDERS = new Set(
    `node_modules __pycache__ __pypackages__ site-packages .git .hg .svn .jj .sl .history .cache .direnv .devenv .nix-profile
    .yarn .npm .pnpm-store .bun .next .nuxt .svelte-kit .angular .turbo .nx .parcel-cache .vercel .netlify .wrangler
    .output .sst .serverless .docusaurus .vscode-test .venv .tox .nox .eggs .pixi .mypy_cache .pytest_cache .ruff_cache
    .ipynb_checkpoints .terraform .terragrunt-cache .gradle .m2 .nuget .idea .vs`.split(/\s+/),
);

/** How many files and folders behind a link are searched, before it is taken to hold code that uses gcp. */
const MOST_BEHIND_A_LINK = 2000;

/** A folder of a tool that is known by what it holds, whatever its name. */
function belongsToTool(dir: string, has: (name: string) => boolean): boolean {
    const name = path.basename(dir);
    if (name === "vendor" && has("modules.txt")) return true;
    // The CLI's home has project templates in it. Some repositories give this name to their own project's folder.
    if (name === ".pulumi" && !has("Pulumi.yaml") && ["plugins", "templates", "stacks"].some(has)) return true;
    if (name === "mod" && has("cache") && path.basename(path.dirname(dir)) === "pkg") return true;
    return ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"].some(has);
}

/** Some tools keep other checkouts of the repository in a hidden folder of it. */
function isHiddenWorktree({ dir, entries }: Folder, root: string): boolean {
    if (!entries.get(".git")?.isFile() || !isHidden(dir, root)) return false;
    return /[\\/]worktrees[\\/][^\\/]+\s*$/.test(textOrNothing(path.join(dir, ".git")));
}

function isHidden(file: string, root: string): boolean {
    return path
        .relative(root, file)
        .split(path.sep)
        .some((part) => part.startsWith("."));
}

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
            // Containers and tools leave hidden folders that only they can open.
            if (!isHidden(dir, root)) unread.problems.push({ file: dir, reason: systemCause(error) });
            continue;
        }
        const resolve = (name: string, kind: "isFile" | "isDirectory" = "isFile"): string | undefined => {
            const entry = entries.get(name);
            if (entry?.isSymbolicLink()) return follow(path.join(dir, name), kind, root, unread);
            return entry?.[kind]() ? path.join(dir, name) : undefined;
        };
        const folder = { dir, entries, resolve };
        const isForeign =
            dir !== start && (belongsToTool(dir, (name) => entries.has(name)) || isHiddenWorktree(folder, root));
        if (isForeign || !visit(folder)) continue;
        for (const name of entries.keys()) {
            const below = TOOL_FOLDERS.has(name) ? undefined : resolve(name, "isDirectory");
            if (below) queue.add(below);
        }
    }
}

function follow(link: string, kind: "isFile" | "isDirectory", root: string, unread: Unread): string | undefined {
    // Editors and tools leave hidden links that lead nowhere, or into their own caches.
    const isOwn = !path.basename(link).startsWith(".");
    try {
        if (!statSync(link)[kind]()) return undefined;
        const target = realpathSync.native(link);
        const steps = path.relative(root, target).split(path.sep);
        if (isInside(target, root)) return steps.some((step) => TOOL_FOLDERS.has(step)) ? undefined : target;
        if (isOwn && mayHoldGcpCode(link))
            unread.skipped.push({ file: link, reason: "it is a link that leads out of the folder" });
    } catch (error) {
        if (isOwn && kind === "isFile") unread.problems.push({ file: link, reason: systemCause(error) });
    }
    return undefined;
}

/** Bazel's links lead to its copies of the repository and of its dependencies. */
function mayHoldGcpCode(link: string): boolean {
    if (path.basename(link).startsWith("bazel-")) return false;
    const queue = [link];
    try {
        for (const each of queue) {
            if (queue.length > MOST_BEHIND_A_LINK) return true;
            const name = path.basename(each);
            if (statSync(each, { throwIfNoEntry: false })?.isDirectory()) {
                const names = readdirSync(each).filter((below) => !TOOL_FOLDERS.has(below));
                if (!belongsToTool(each, (below) => names.includes(below)))
                    queue.push(...names.map((below) => path.join(each, below)));
            } else if (each === link && name.startsWith("Pulumi.")) return true;
            else {
                const isCode =
                    name.startsWith("Pulumi.") ||
                    [...ECOSYSTEMS.values()].some(({ sourceName }) => sourceName.test(name));
                if (isCode && /gcp/i.test(textOrNothing(each))) return true;
            }
        }
        return false;
    } catch {
        return true;
    }
}
