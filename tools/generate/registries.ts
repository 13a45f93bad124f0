import { mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import { InputError } from "../../src/model/errors";
import { compareVersions, isBefore, normalizeVersion } from "../../src/model/versions";
import { cacheDir } from "./cache";

const OLDEST = "6.67.0";

export interface Registry {
    name: string;
    /** Stable releases from the oldest that the dataset covers, in order. */
    versions(): string[];
    /** The release's file in the cache. Throws `NotServed` if the registry will not give it. */
    download(version: string): string;
}

export class NotServed extends InputError {}

export const pip: Registry = {
    name: "pip",
    versions() {
        const listing = run(python(), ["-m", "pip", "index", "versions", "pulumi-gcp"]);
        return stable(/^Available versions: (.*)$/m.exec(listing)?.[1]?.split(", ") ?? [], "pip");
    },
    download(version) {
        const spelled = version.replace(/-(a|b|rc)[a-z]*\./, "$1");
        // Binary only: pip would run a source package's code to read its metadata.
        const command = ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"];
        return cached("wheels", `pulumi_gcp-${spelled}-py3-none-any.whl`, (dir) =>
            run(python(), [...command, "--dest", dir, `pulumi-gcp==${spelled}`]),
        );
    },
};

export const npm: Registry = {
    name: "npm",
    versions: () => stable([JSON.parse(run("npm", ["view", "@pulumi/gcp", "versions", "--json"]))].flat(), "npm"),
    download: (version) =>
        cached("npm", `pulumi-gcp-${version}.tgz`, (dir) =>
            run("npm", [
                "pack",
                "--ignore-scripts",
                "--loglevel=error",
                "--pack-destination",
                dir,
                `@pulumi/gcp@${version}`,
            ]),
        ),
};

function python(): string {
    return process.env.PYTHON ?? "python3";
}

function stable(listed: string[], registry: string): string[] {
    const versions = listed.flatMap((text) => normalizeVersion(text) ?? []);
    const wanted = versions.filter((version) => !version.includes("-") && !isBefore(version, OLDEST));
    if (wanted.length === 0) throw new InputError(`${registry} lists no release of pulumi-gcp from ${OLDEST} on.`);
    return wanted.sort(compareVersions);
}

/** Downloads beside the cache and then renames, so that an interrupted download is never taken for a whole one. */
function cached(folder: string, name: string, download: (dir: string) => void): string {
    const file = path.join(cacheDir(folder), name);
    if (readdirSync(cacheDir(folder)).includes(name)) return file;
    const staging = mkdtempSync(path.join(cacheDir("downloads"), "part-"));
    try {
        download(staging);
        const [downloaded] = readdirSync(staging);
        if (!downloaded) throw new NotServed(`Nothing was downloaded for ${name}.`);
        renameSync(path.join(staging, downloaded), file);
        return file;
    } finally {
        rmSync(staging, { recursive: true, force: true });
    }
}

function run(command: string, args: string[]): string {
    const result = spawn.sync(command, args, { encoding: "utf8", maxBuffer: 2 ** 26 });
    if (result.error) throw new InputError(`Cannot run ${command}: ${result.error.message}.`);
    if (result.status === 0) return result.stdout;
    const reason = result.stderr.trim().split("\n").at(-1) || `exit code ${result.status}`;
    throw new NotServed(`${command} ${args.join(" ")} failed: ${reason}`);
}
