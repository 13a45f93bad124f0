// Finds the file behind an import: by a relative path, tsconfig.json, package.json's `imports`, or a workspace package.
import path from "node:path";
import { fieldOf, isFields } from "../../../model/values";
import type { FileTree } from "../../imports/file-tree";
import type { Imports } from "../language";

const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;
const PACKAGE = /^((?:@[^/]+\/)?[^/]+)(.*)$/s;
const MOST_EXTENDED = 10;

export const IMPORTS: Imports = {
    packages: {
        gcp: /^(?:.*node_modules\/)?@pulumi\/gcp(?:\/(.*?))?(?:\.js)?$/,
        pulumi: /^@pulumi\/(?:pulumi|policy)(?:\/(.*))?$/,
        provider: /^@pulumi(?:verse)?\/(.*)$/,
    },
    defaultExport: "default",
    scan: (text) => Array.from(text.matchAll(IMPORT), ([, module = ""]) => module),
    resolve(module, folder, tree) {
        if (module.startsWith(".")) return fileAt(path.resolve(folder, module), tree);
        if (module.startsWith("#")) return bySubpathImport(module, folder, tree);
        const [, name = "", rest = ""] = PACKAGE.exec(module) ?? [];
        if (tree.isSdkAlias(name)) return `@pulumi/gcp${rest}`;
        return byPathAlias(module, folder, tree) ?? inLocalPackage(name, rest, folder, tree);
    },
};

/** A compiled file stands for its source, where that is beside it. */
function fileAt(place: string, tree: FileTree): string | undefined {
    const [, installed] = /.*[\\/]node_modules[\\/](.*)$/.exec(place) ?? [];
    if (installed) return installed.replaceAll("\\", "/");
    const stem = place.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
    for (const base of [stem, path.join(place, "index")]) {
        for (const ending of ENDINGS) {
            const file = tree.file(base + ending);
            if (file) return file;
        }
    }
    return undefined;
}

/** Every string in a target of `exports`, `imports` or `paths`, whichever condition it is for. */
function stringsIn(target: unknown): string[] {
    if (typeof target === "string") return [target];
    return typeof target === "object" && target ? Object.values(target).flatMap(stringsIn) : [];
}

/** The targets of the keys that match `name`, the longest key first. A key can have one `*`. */
function targetsOf(name: string, table: unknown): string[] {
    const entries = isFields(table) ? Object.entries(table).sort(([a], [b]) => b.length - a.length) : [];
    return entries.flatMap(([key, target]) => {
        const [before = "", after] = key.split("*");
        if (after === undefined) return key === name ? stringsIn(target) : [];
        if (!name.startsWith(before) || !name.endsWith(after)) return [];
        const middle = name.slice(before.length, name.length - after.length);
        return stringsIn(target).map((each) => each.replace("*", () => middle));
    });
}

function firstFile(places: string[], tree: FileTree): string | undefined {
    return places.map((place) => fileAt(place, tree)).find(Boolean);
}

function bySubpathImport(module: string, folder: string, tree: FileTree): string | undefined {
    const [home = folder] = tree.holding("package.json", folder);
    const targets = targetsOf(module, fieldOf(tree.json(path.join(home, "package.json")), "imports"));
    return firstFile(sourcesOf(targets, home), tree) ?? targets.find((target) => !target.startsWith("."));
}

function byPathAlias(module: string, folder: string, tree: FileTree): string | undefined {
    const [home] = tree.holding("tsconfig.json", folder);
    if (!home) return undefined;
    const configs = tree.once(`tsconfigs ${home}`, () => configsFrom(path.join(home, "tsconfig.json"), tree));
    const option = (name: string): { value: unknown; folder: string } | undefined =>
        configs
            .map((file) => ({
                value: fieldOf(fieldOf(tree.json(file), "compilerOptions"), name),
                folder: path.dirname(file),
            }))
            .find(({ value }) => value !== undefined);
    const [paths, baseUrl] = [option("paths"), option("baseUrl")];
    const base = baseUrl ? path.resolve(baseUrl.folder, String(baseUrl.value)) : paths?.folder;
    const targets = [...targetsOf(module, paths?.value), ...(baseUrl ? [module] : [])];
    return (
        base &&
        firstFile(
            targets.map((target) => path.resolve(base, target)),
            tree,
        )
    );
}

/** A tsconfig.json and those that it extends, the one that wins first. */
function configsFrom(start: string, tree: FileTree): string[] {
    const configs = new Set([start]);
    for (const file of configs) {
        if (configs.size > MOST_EXTENDED) break;
        for (const name of stringsIn(fieldOf(tree.json(file), "extends")).reverse()) {
            if (name.startsWith("."))
                configs.add(path.resolve(path.dirname(file), name.replace(/(\.json)?$/, ".json")));
        }
    }
    return [...configs];
}

/** A package of the same repository, or one that a manifest above links by its path. */
function inLocalPackage(name: string, rest: string, folder: string, tree: FileTree): string | undefined {
    const manifestIn = (home: string): unknown => tree.json(path.join(home, "package.json"));
    const local = tree.once(
        "local packages",
        () => new Map(tree.allHolding("package.json").map((home) => [fieldOf(manifestIn(home), "name"), home])),
    );
    const linked = tree.holding("package.json", folder).flatMap((home) => {
        const ranges = ["dependencies", "devDependencies"].map((key) => fieldOf(fieldOf(manifestIn(home), key), name));
        const [, place] = /^(?:file:|link:|portal:|(?=\.))(.*)$/.exec(String(ranges.find(Boolean))) ?? [];
        return place ? [path.resolve(home, place)] : [];
    });
    const home = linked[0] ?? local.get(name);
    if (!home) return undefined;
    const manifest = manifestIn(home);
    const exported = fieldOf(manifest, "exports");
    const isOneEntry = !isFields(exported) || !Object.keys(exported).some((key) => key.startsWith("."));
    const entries = rest ? [`.${rest}`] : [...stringsIn(fieldOf(manifest, "main")), "."];
    return firstFile(
        sourcesOf([...targetsOf(`.${rest}`, isOneEntry ? { ".": exported } : exported), ...entries], home),
        tree,
    );
}

/** A manifest names compiled files, which may not be built. Their sources are tried first. */
function sourcesOf(targets: string[], home: string): string[] {
    return targets.flatMap((target) => {
        const inside = target.replace(/^(\.\/)?((dist|bin|lib|build|out)\/((cjs|esm)\/)?)?/, "");
        return [path.join(home, "src", inside), path.join(home, inside), path.join(home, target)];
    });
}
