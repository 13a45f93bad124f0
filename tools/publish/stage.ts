import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import { InputError } from "../../src/model/errors";
import { packContents } from "./contents";
import { overridesFor, type Tree, treeFor } from "./pins";

/** Copies the pack that is built at `root` into `stage`, as every stack of an organization will install it. */
export function stagePack(root: string, stage: string): void {
    // npm 11 prints a list, and npm 12 an object by the package's name.
    const [packed] = Object.values<{ files: { path: string }[] }>(
        JSON.parse(npm(["pack", "--dry-run", "--json", "--ignore-scripts"], root)),
    );
    const { files, packages } = packContents(root, packed?.files.map((file) => file.path) ?? []);
    for (const file of files) cpSync(path.join(root, file), path.join(stage, file));

    const read = <Content>(name: string): Content => JSON.parse(readFileSync(path.join(root, name), "utf8"));
    const write = (name: string, content: object): void =>
        writeFileSync(path.join(stage, name), `${JSON.stringify(content, null, 2)}\n`);
    const { scripts, devDependencies, files: _, bin, ...manifest } = read<Record<string, unknown>>("package.json");
    const lock = read<{ packages: Tree }>("package-lock.json");
    const tree = treeFor(packages, lock.packages);
    const dependencies = Object.fromEntries(packages.map((name) => [name, tree[`node_modules/${name}`]?.version]));
    write("package.json", { ...manifest, dependencies, overrides: overridesFor(tree) });
    // Up to npm 11, this also has each download checked against its hash.
    const { name, version } = manifest;
    write("npm-shrinkwrap.json", {
        ...lock,
        name,
        version,
        packages: { "": { name, version, dependencies }, ...tree },
    });
}

export function npm(args: string[], cwd: string): string {
    const result = spawn.sync("npm", args, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
    if (result.status === 0) return result.stdout;
    throw new InputError(`npm ${args.join(" ")} failed: ${result.error?.message ?? result.stderr.trim()}`);
}
