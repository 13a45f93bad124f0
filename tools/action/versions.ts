// Which pulumi-gcp release each project asks for, in the working folder and at an earlier commit.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { prepare } from "../../src/cli/check/prepare";
import { repositoryRoot } from "../../src/files/repository";
import { InputError } from "../../src/model/errors";

/** By folder, from the repository's root. Null where a project may use gcp, and its version cannot be read. */
export type ProjectVersions = Map<string, string | null>;

export async function versionsIn(folders: string[], root: string): Promise<ProjectVersions> {
    const versions: ProjectVersions = new Map();
    if (folders.length === 0) return versions;
    const { checker, projects } = await prepare(folders, { to: "latest" });
    for (const { file } of checker.workspace.unreadable) versions.set(path.relative(root, path.dirname(file)), null);
    for (const project of projects) {
        const { checked, hits, unreadable } = await checker.check(project);
        if (checked || hits.length + unreadable.length > 0)
            versions.set(path.relative(root, project.dir), checked?.context.version ?? null);
    }
    return versions;
}

export async function versionsAt(commit: string, folders: string[]): Promise<ProjectVersions> {
    const root = repositoryRoot();
    const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "gcp-upgrade-base-")));
    const copy = path.join(scratch, "base");
    // An index of its own leaves the job's checkout as it was.
    const git = (...args: string[]): { status: number | null; stdout: string; stderr: string } =>
        spawnSync("git", args, {
            cwd: root,
            encoding: "utf8",
            env: { ...process.env, GIT_INDEX_FILE: `${scratch}/index` },
        });
    const must = (...args: string[]): void => {
        const { status, stderr } = git(...args);
        if (status !== 0)
            throw new InputError(`Cannot read the base commit ${commit}: git ${args[0]} said: ${stderr?.trim()}`);
    };
    try {
        // A checkout holds one commit, unless the workflow asks for more.
        const isHere = git("cat-file", "-e", "--end-of-options", `${commit}^{commit}`).status === 0;
        if (!isHere) must("fetch", "--depth=1", "--no-tags", "--end-of-options", "origin", commit);
        must("read-tree", "--end-of-options", isHere ? commit : "FETCH_HEAD");
        must("checkout-index", "--all", `--prefix=${copy}/`);
        // The search for a lock file ends at a repository's root.
        mkdirSync(path.join(copy, ".git"), { recursive: true });
        const copied = folders.map((folder) => path.join(copy, path.relative(root, folder)));
        return await versionsIn(copied.filter(existsSync), copy);
    } finally {
        rmSync(scratch, { recursive: true, force: true });
    }
}
