// What the pack needs when it runs. The command, with its parsers and its data, stays out of every pipeline.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { relativePath } from "../../src/source/projects/files";

const ENTRY = "dist/index.js";
/** The CLI starts a pack through this package, so the pack needs it without importing it. */
const RUNNER = "@pulumi/pulumi";
const COMMAND_DATA = ["data/functions/", "data/python/", "data/registries.json"];
/** A module that the code loads, or a script beside it that it starts as a process. */
const REFERENCE = /\b(?:require|require\.resolve|import)\("([^"]+)"\)|__dirname, "([^"]+\.js)"/g;

/** `packed` is every file of the npm package. Code is kept if the entry point can reach it. */
export function packContents(root: string, packed: string[]): { files: string[]; packages: string[] } {
    const code = new Set([ENTRY]);
    const packages = new Set([RUNNER]);
    for (const file of code) {
        const absolute = path.join(root, file);
        for (const [, module, script] of readFileSync(absolute, "utf8").matchAll(REFERENCE)) {
            const name = module ?? `./${script}`;
            if (name.startsWith(".")) code.add(relativePath(root, createRequire(absolute).resolve(name)));
            else if (!name.startsWith("node:")) packages.add(name.split("/", name.startsWith("@") ? 2 : 1).join("/"));
        }
    }
    const isData = (file: string): boolean =>
        file.startsWith("data/") && !COMMAND_DATA.some((folder) => file.startsWith(folder));
    return {
        files: ["PulumiPolicy.yaml", "README.md", ...code, ...packed.filter(isData)],
        packages: [...packages].sort(),
    };
}
