// Finds the folder behind an import, by the module paths in go.mod files.
import path from "node:path";
import type { FileTree } from "../../imports/file-tree";
import type { Imports } from "../language";

export const IMPORTS: Imports = {
    packages: {
        gcp: /^github\.com\/pulumi\/pulumi-gcp\/sdk(?:\/v\d+)?\/go\/gcp(?:\/(.*))?$/,
        pulumi: /^github\.com\/pulumi\/pulumi\/sdk(?:\/v\d+)?\/go\/pulumix?(?:\/(.*))?$/,
        provider: /^github\.com\/pulumi(?:verse)?\/pulumi-[\w-]+\/sdk\/(.*)$/,
    },
    majorInPath: /\/sdk(?:\/v(\d+))?\/go\//,
    isByFolder: true,
    exportsEverything: true,
    seesWildcards: true,
    scan: (text) =>
        [...text.matchAll(/\bimport\s*(\((?:\/\/.*|[^)]){0,50000}|.*)/g)].flatMap(([, list = ""]) =>
            Array.from(list.matchAll(/["`]([^"`\s]+)["`]/g), ([, module = ""]) => module),
        ),
    resolve(module, folder, tree) {
        const [home] = tree.holding("go.mod", folder);
        const everywhere = tree.once(
            "go modules",
            () => new Map(tree.allHolding("go.mod").flatMap((each) => [...modulesOf(each, tree)])),
        );
        const steps = module.split("/");
        for (let length = steps.length; length > 0; length--) {
            const prefix = steps.slice(0, length).join("/");
            const root = (home && modulesOf(home, tree).get(prefix)) ?? everywhere.get(prefix);
            if (root) return tree.realPath(path.join(root, ...steps.slice(length)));
        }
        return undefined;
    },
};

/** The folders that a go.mod names: its own module's, and those that replace other modules. */
function modulesOf(home: string, tree: FileTree): Map<string, string> {
    return tree.once(`go.mod ${home}`, () => {
        const text = tree.text(path.join(home, "go.mod")).replace(/\/\/.*|"/g, "");
        const [, own = ""] = /^\s*module\s+(\S+)/m.exec(text) ?? [];
        const replaced = text.matchAll(/^[ \t]*(?:replace[ \t]+)?(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/gm);
        return new Map([
            [own, home],
            ...Array.from(replaced, ([, name = "", place = ""]): [string, string] => [name, path.resolve(home, place)]),
        ]);
    });
}
