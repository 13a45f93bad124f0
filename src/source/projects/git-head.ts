// Files as git's HEAD has them. It uses only commands that run no hook or filter of the repository, and fetch nothing.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import path from "node:path";
import { remembered } from "../../model/collections";
import { gitBlobId } from "../../model/digest";
import type { Overlay } from "./documents";
import { decode, pathExists, readBytes, relativePath } from "./files";

const MOST_OUTPUT_BYTES = 2 ** 28;

/** Empty where there is no git, or no commit yet. A file that HEAD lacks, such as an ignored lock file, stands as it is. */
export function headOf(repository: string): Overlay {
    const git = (...args: string[]): Buffer | undefined => {
        const { status, stdout } = spawnSync("git", ["--git-dir=.git", ...args], {
            cwd: repository,
            env: { ...process.env, GIT_ALLOW_PROTOCOL: "none" },
            maxBuffer: MOST_OUTPUT_BYTES,
        });
        return status === 0 ? stdout : undefined;
    };
    const folders = new Map<string, Map<string, string>>();
    const listing = git("ls-tree", "-r", "-z", "--full-tree", "HEAD")?.toString() ?? "";
    for (const [, id = "", name = ""] of listing.matchAll(/100\d{3} blob (\w+)\t([^\0]+)/g)) {
        remembered(folders, path.posix.dirname(name), () => new Map()).set(path.posix.basename(name), id);
    }
    const blobsIn = (dir: string): Map<string, string> | undefined => folders.get(relativePath(repository, dir) || ".");
    return {
        namesIn: (dir) => blobsIn(dir)?.keys() ?? [],
        read(file) {
            const real = pathExists(file) ? realpathSync.native(file) : file;
            const id = blobsIn(path.dirname(real))?.get(path.basename(real));
            // Nearly every file is unchanged, and hashing it is far quicker than starting git.
            const onDisk = id && readBytes(real);
            if (!id || (onDisk && gitBlobId(onDisk) === id)) return undefined;
            const bytes = git("cat-file", "blob", id);
            return bytes && decode(file, bytes);
        },
    };
}
