// Finds a pulumi-gcp plugin's file. Nothing here runs one.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import spawn from "cross-spawn";
import which from "which";
import { projectFileAbove } from "../files/project-file";
import { InputError } from "../model/errors";
import { fieldOf, valueAt } from "../model/values";

const EXECUTABLE = process.platform === "win32" ? "pulumi-resource-gcp.exe" : "pulumi-resource-gcp";

const isFile = (file: string): boolean => !!statSync(file, { throwIfNoEntry: false })?.isFile();

/** The plugin at a path that the user gave: the file itself, or the folder that holds it. */
export function pluginAt(place: string): string {
    const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory();
    const file = path.resolve(place, isFolder ? EXECUTABLE : "");
    if (!isFile(file)) throw new InputError(`There is no plugin at ${file}.`);
    return file;
}

/** The release's plugin in Pulumi's cache. The CLI keeps a `.partial` file beside one that it has not finished. */
export function cachedPlugin(version: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
    const home = env.PULUMI_HOME || path.join(homedir(), ".pulumi");
    const folder = path.resolve(home, "plugins", `resource-gcp-v${version}`);
    const file = path.join(folder, EXECUTABLE);
    return isFile(file) && !isFile(`${folder}.partial`) ? file : undefined;
}

/** The release's plugin from Pulumi's cache, where the user's own CLI installs it if it is missing. */
export function installedPlugin(version: string, env: NodeJS.ProcessEnv = process.env): string {
    const cached = cachedPlugin(version, env);
    if (cached) return cached;
    const args = ["plugin", "install", "resource", "gcp", version, "--exact"];
    const { error, stderr } = spawn.sync("pulumi", args, { env, encoding: "utf8" });
    const installed = cachedPlugin(version, env);
    if (installed) return installed;
    const cause = error?.message ?? (stderr.trim().split("\n").at(-1) || "it installed nothing");
    throw new InputError(
        `The gcp plugin ${version} is not in Pulumi's cache, and \`pulumi ${args.join(" ")}\` failed (${cause}). ` +
            "Install it, or give the path of its file.",
    );
}

export interface ProjectFolders {
    /** The folder that the program runs in, where the paths of assets start. */
    programDir: string;
    /** The folder that `plugins.providers` names for gcp. */
    pluginDir: string | undefined;
}

export function projectFolders(name: string, start: string): ProjectFolders | undefined {
    const project = projectFileAbove(start, name);
    if (!project) return undefined;
    const { dir, content } = project;
    const folderAt = (place: unknown): string | undefined =>
        typeof place === "string" ? path.resolve(dir, place) : undefined;
    const own = [valueAt(content, "plugins", "providers")].flat().find((one) => fieldOf(one, "name") === "gcp");
    const main = folderAt(fieldOf(content, "main")) ?? dir;
    return {
        programDir: statSync(main, { throwIfNoEntry: false })?.isDirectory() ? main : dir,
        pluginDir: folderAt(fieldOf(own, "path")),
    };
}

/** The file that the engine runs for this release: the project's own, else one on the PATH, else the cached one. */
export function enginePlugin(
    version: string,
    project: ProjectFolders | undefined,
    env: NodeJS.ProcessEnv,
): string | undefined {
    const own = project?.pluginDir && path.join(project.pluginDir, EXECUTABLE);
    if (own && isFile(own)) return own;
    const ignoresPath = /^(1|true)$/i.test(env.PULUMI_IGNORE_AMBIENT_PLUGINS ?? "");
    const ambient = ignoresPath || !env.PATH ? null : which.sync(EXECUTABLE, { path: env.PATH, nothrow: true });
    return ambient ?? cachedPlugin(version, env);
}
