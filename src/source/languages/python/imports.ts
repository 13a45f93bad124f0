// Finds the file behind an import. The real search path is not known, so the likely ones are tried in turn.
import path from "node:path";
import { groupBy } from "../../../model/collections";
import type { FileTree } from "../../imports/file-tree";
import type { Imports } from "../language";

const IMPORT =
    /\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]{0,50000}\)|(?:[^\n\\;#]|\\\r?\n)*)|\bimport_module\(\s*["']([\w.]+)/g;

const submodule = (module: string, name: string): string =>
    module.endsWith(".") ? module + name : `${module}.${name}`;

export const IMPORTS: Imports = {
    packages: {
        gcp: /^pulumi_gcp(?:\.(.*))?$/,
        pulumi: /^pulumi(?:_policy)?(?:\.(.*))?$/,
        provider: /^pulumi(?:verse)?_(.*)$/,
    },
    exportsEverything: true,
    seesWildcards: true,
    submodule,
    scan: (text) =>
        [...text.matchAll(IMPORT)].flatMap(([, from, list = "", loaded]) => {
            const names = list.replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+/g) ?? [];
            const modules = loaded ? [loaded] : from ? [from, ...names.map((name) => submodule(from, name))] : names;
            return modules.flatMap(withPackages);
        }),
    resolve(module, folder, tree) {
        const [, dots = "", rest = ""] = /^(\.*)(.*)$/s.exec(module) ?? [];
        const parts = rest.split(".");
        const roots = dots ? [path.resolve(folder, "../".repeat(dots.length - 1))] : rootsFor(folder, tree);
        for (const root of [...roots, ...(dots ? [] : onlyRootWith(parts[0] ?? "", tree))]) {
            const stem = path.join(root, ...parts);
            const file = tree.file(path.join(stem, "__init__.py")) ?? (rest ? tree.file(`${stem}.py`) : undefined);
            if (file) return file;
        }
        return undefined;
    },
};

/** `import a.b` runs `a` too. */
function withPackages(module: string): string[] {
    const steps = [...module.matchAll(/\w+/g)].slice(0, -1);
    return [...steps.map(({ 0: step, index }) => module.slice(0, index + step.length)), module];
}

/** The program's folder, then each folder above the importer that is no package, with its `src`. */
function rootsFor(folder: string, tree: FileTree): string[] {
    return tree.once(`python roots ${folder}`, () => {
        const above = tree.listings.upwardsFrom(folder);
        const program = above.find(
            (each) => tree.listings.has(each, "__main__.py") || tree.listings.has(each, "Pulumi.yaml"),
        );
        const others = above.filter((each) => !tree.listings.has(each, "__init__.py"));
        const sources = others.filter((each) => tree.listings.has(each, "src")).map((each) => path.join(each, "src"));
        return [...new Set([...(program ? [program] : []), ...others, ...sources, folder])];
    });
}

/** For code that is put on the path some other way: the one folder that has a top-level module of this name. */
function onlyRootWith(name: string, tree: FileTree): string[] {
    const byName = tree.once("python modules", () => {
        const files = [...tree.files].filter((file) => file.endsWith(".py"));
        const modules = files.map((file) => file.replace(/([\\/]__init__)?\.py$/, ""));
        const topLevel = modules.filter((module) => !tree.listings.has(path.dirname(module), "__init__.py"));
        return groupBy(topLevel, (module) => path.basename(module));
    });
    const [only, other] = byName.get(name) ?? [];
    // A program's own modules are not on another program's path.
    return only && !other && !tree.listings.has(path.dirname(only), "Pulumi.yaml") ? [path.dirname(only)] : [];
}
