// Holds every package that the published pack installs to the version that was tested.

import { InputError } from "../../src/model/errors";
import { compareVersions } from "../../src/model/versions";

interface LockEntry {
    version: string;
    resolved?: string;
    dependencies?: Record<string, string>;
    optionalDependencies?: Record<string, string>;
    peerDependencies?: Record<string, string>;
    peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

/** The `packages` of package-lock.json, by location, such as `node_modules/a/node_modules/b`. */
export type Tree = Record<string, LockEntry>;

/** The part of the tree that `names` need. Without `resolved`, each consumer uses its own registry. */
export function treeFor(names: string[], whole: Tree): Tree {
    const locate = (name: string, from: string): string | undefined => {
        const location = `${from}${from && "/"}node_modules/${name}`;
        if (location in whole) return location;
        return from ? locate(name, from.slice(0, Math.max(0, from.lastIndexOf("/node_modules/")))) : undefined;
    };
    const missing = names.find((name) => !locate(name, ""));
    if (missing) throw new InputError(`package-lock.json does not list ${missing}. Run \`npm install\`.`);
    const locations = new Set(names.map((name) => locate(name, "")));
    const tree: Tree = {};
    for (const location of locations) {
        if (!location || !whole[location]) continue;
        const { resolved, ...entry } = whole[location];
        tree[location] = entry;
        const needed = Object.keys({ ...entry.dependencies, ...entry.optionalDependencies, ...entry.peerDependencies });
        for (const name of needed)
            if (!entry.peerDependenciesMeta?.[name]?.optional) locations.add(locate(name, location));
    }
    return tree;
}

/**
 * npm 12 neither publishes nor reads a lock file, but it obeys `overrides`. A key `name@1.2.3` applies wherever a range
 * allows that version, and the first key that applies wins.
 */
export function overridesFor(tree: Tree): Record<string, string> {
    const packages = Object.entries(tree).map(([location, { version }]) => ({
        name: location.replace(/.*node_modules\//, ""),
        version,
    }));
    packages.sort((a, b) => a.name.localeCompare(b.name, "en") || compareVersions(b.version, a.version));
    return Object.fromEntries(packages.map(({ name, version }) => [`${name}@${version}`, version]));
}
