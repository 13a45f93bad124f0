// A copy of the files of the commit that a pull request starts from.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../../src/model/errors";
import { withoutCredentials } from "../../src/state/backend/pulumi-cli";

/** The copy is deleted when `read` returns. */
export function withCopyOf<Result>(commit: string, root: string, read: (copy: string) => Result): Result {
    // On a Windows runner the temporary folder has a short name, which only the native call expands.
    const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), "gcp-upgrade-base-")));
    const copy = path.join(scratch, "base");
    // An index of its own leaves the job's checkout as it was.
    const env = { ...process.env, GIT_INDEX_FILE: path.join(scratch, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
    const git = (...args: string[]): { status: number | null; stderr: string } =>
        spawnSync("git", ["-c", "core.longpaths=true", ...args], { cwd: root, encoding: "utf8", env });
    const must = (...args: string[]): void => {
        const { status, stderr } = git(...args);
        if (status !== 0)
            throw new InputError(
                `Cannot read the base commit ${commit}: git ${args[0]} said: ${withoutCredentials(stderr ?? "").trim()}`,
            );
    };
    try {
        // A checkout holds one commit, unless the workflow asks for more.
        const isHere = git("cat-file", "-e", "--end-of-options", `${commit}^{commit}`).status === 0;
        if (!isHere) must("fetch", "--depth=1", "--no-tags", "--end-of-options", "origin", commit);
        must("read-tree", "--end-of-options", isHere ? commit : "FETCH_HEAD");
        must("checkout-index", "--all", `--prefix=${copy.replaceAll(path.sep, "/")}/`);
        // The search for a lock file ends at a repository's root.
        mkdirSync(path.join(copy, ".git"), { recursive: true });
        return read(copy);
    } finally {
        rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    }
}
