import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../src/model/errors";
import { packContents } from "./contents";

interface Manifest {
    dependencies: Record<string, string>;
    [field: string]: unknown;
}

interface Lock {
    packages: Record<string, { version?: string; dev?: boolean; resolved?: string }>;
}

/** Copies the pack that is built at `root` into `stage`, as every stack of an organization will install it. */
export function stagePack(root: string, stage: string): void {
    const [packed]: { files: { path: string }[] }[] = JSON.parse(
        npm(["pack", "--dry-run", "--json", "--ignore-scripts"], root),
    );
    const { files, packages } = packContents(root, packed?.files.map((file) => file.path) ?? []);
    for (const file of files) cpSync(path.join(root, file), path.join(stage, file));

    const read = <Content>(name: string): Content => JSON.parse(readFileSync(path.join(root, name), "utf8"));
    const write = (name: string, content: object): void =>
        writeFileSync(path.join(stage, name), `${JSON.stringify(content, null, 2)}\n`);
    const lock = read<Lock>("package-lock.json");
    const manifest = consumerManifest(read("package.json"), packages, lock);
    write("package.json", manifest);
    write("npm-shrinkwrap.json", consumerLock(manifest, lock));
}

export function npm(args: string[], cwd: string): string {
    const result = spawnSync("npm", args, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
    if (result.status === 0) return result.stdout;
    throw new InputError(`npm ${args.join(" ")} failed: ${result.error?.message ?? result.stderr.trim()}`);
}

/** Exact versions, because not every npm or yarn passes over a release that needs a newer Node. */
function consumerManifest(source: Manifest, packages: string[], lock: Lock): Manifest {
    const { scripts, devDependencies, files, bin, ...kept } = source;
    const pinned = packages.map((name) => {
        const version = lock.packages[`node_modules/${name}`]?.version;
        if (!version) throw new InputError(`package-lock.json does not list ${name}. Run \`npm install\`.`);
        return [name, version];
    });
    return { ...kept, dependencies: Object.fromEntries(pinned) };
}

/** The tested tree, which `npm install` then prunes to the manifest. Without `resolved`, each consumer uses its own registry. */
function consumerLock({ name, version, dependencies }: Manifest, lock: Lock): object {
    const runTime = Object.entries(lock.packages)
        .filter(([, entry]) => !entry.dev)
        .map(([location, { resolved, ...entry }]) => [location, entry]);
    const packages = { ...Object.fromEntries(runTime), "": { name, version, dependencies } };
    return { ...lock, name, version, packages };
}
