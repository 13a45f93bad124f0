import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../src/model/digest";
import { InputError } from "../../src/model/errors";
import { cacheDir } from "../generate/cache";

/** Another project's git history. It is only read: nothing is checked out or run. */
export class Repository {
    private dir: string | undefined;

    /** `location` is a local clone, or a URL that is cloned into the cache on first use. */
    constructor(private readonly location: string) {}

    /** The commit that a submodule is pinned to. Undefined if there is no such tag or submodule. */
    submoduleAt(tag: string, submodule: string): string | undefined {
        if (!this.git("tag", "--list", tag).trim()) return undefined;
        return /^160000 commit (\w+)/.exec(this.git("ls-tree", tag, submodule))?.[1];
    }

    tagsAt(commit: string): string[] {
        return this.git("tag", "--points-at", commit).split("\n").filter(Boolean);
    }

    fileAt(tag: string, file: string): string {
        return this.git("show", `${tag}:${file}`);
    }

    private git(...args: string[]): string {
        this.dir ??= existsSync(this.location) ? this.location : cloned(this.location);
        return git("-C", this.dir, ...args);
    }
}

/** Files are left on the server until one is asked for, since these repositories hold gigabytes. */
function cloned(url: string): string {
    const dir = cacheDir("git", sha256(url).slice(0, 16));
    if (existsSync(path.join(dir, "HEAD"))) git("-C", dir, "fetch", "--quiet", "--tags", "origin");
    else git("clone", "--quiet", "--bare", "--filter=blob:none", "--", url, dir);
    return dir;
}

function git(...args: string[]): string {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: "0" };
    const { error, status, stdout, stderr } = spawnSync("git", args, { encoding: "utf8", maxBuffer: 2 ** 26, env });
    if (status !== 0) throw new InputError(`git ${args.join(" ")} failed: ${error?.message ?? stderr.trim()}`);
    return stdout;
}
