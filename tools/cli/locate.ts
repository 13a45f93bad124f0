import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { PulumiCommand } from "@pulumi/pulumi/automation";
import which from "which";
import { errorText, InputError } from "../../src/model/errors";
import { cacheDir } from "../generate/cache";

const CONDA_VERSION = "3.125.0";

export function findOnPath(name: string): string | undefined {
    return which.sync(name, { nothrow: true }) ?? undefined;
}

/** The Pulumi CLI's file: from PATH, else from conda-forge, else from Pulumi's own installer. */
export async function locatePulumi(): Promise<string> {
    const onPath = findOnPath("pulumi");
    if (onPath) return onPath;
    const failures = ["PATH: no `pulumi` there"];
    for (const [source, install] of Object.entries({ "conda-forge": fromConda, "Pulumi's installer": fromInstaller })) {
        try {
            return await install();
        } catch (error) {
            failures.push(`${source}: ${errorText(error)}`);
        }
    }
    throw new InputError(`No Pulumi CLI. Install one and put it on PATH. Tried:\n- ${failures.join("\n- ")}`);
}

function fromConda(): string {
    const prefix = path.join(cacheDir("pulumi"), `conda-${CONDA_VERSION}`);
    const file = path.join(prefix, "bin", "pulumi");
    if (existsSync(file)) return file;
    if (!findOnPath("micromamba")) throw new Error("no `micromamba` on PATH");

    console.error(`Installing Pulumi ${CONDA_VERSION} from conda-forge into ${prefix}`);
    // Installed beside the cache and then renamed, so that an interrupted install is never taken for a whole one.
    const staging = mkdtempSync(`${prefix}.part-`);
    try {
        const env = path.join(staging, "env");
        const spec = ["--override-channels", "--channel", "conda-forge", `pulumi-core=${CONDA_VERSION}`];
        const result = spawnSync("micromamba", ["create", "--yes", "--quiet", "--prefix", env, ...spec], {
            encoding: "utf8",
        });
        if (result.status !== 0) throw new Error(`micromamba failed: ${result.error?.message ?? result.stderr.trim()}`);
        if (!existsSync(file)) renameSync(env, prefix);
        return file;
    } finally {
        rmSync(staging, { recursive: true, force: true });
    }
}

async function fromInstaller(): Promise<string> {
    const root = cacheDir("pulumi", "installer");
    if (!existsSync(path.join(root, "bin", "pulumi"))) console.error(`Installing Pulumi into ${root}`);
    return (await PulumiCommand.install({ root })).command;
}
