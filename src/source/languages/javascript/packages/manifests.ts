// Where package.json, package.yaml and a workspace's settings ask for @pulumi/gcp.

import { valueAt } from "../../../../model/values";
import { after, type Declaration, type Dependent, declaredAt } from "../../../packages/ecosystem";
import type { Documents, Parsed } from "../../../projects/documents";
import { entryPathsAt, type Located, locateJson, locateYaml } from "../../../projects/formats";

export const GCP = "@pulumi/gcp";
export const PNPM_WORKSPACE = "pnpm-workspace.yaml";
export const DEPENDENCY_SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

const ALIAS = /^npm:@pulumi\/gcp(?:@|$)/;
/** Yarn's `**\/name`, and the name alone, apply to every package. `parent/name`, `parent>name` and `name@range` do not. */
const OVERRIDE_KEY = /^(?:\*\*\/|(.+)[/>])?@pulumi\/gcp(@.*)?$/;

export interface NodeDeclaration extends Declaration {
    /** The name that the program imports, and the whole text that follows it in the manifest. */
    name: string;
    written: string;
}

export function manifestIn(dir: string, documents: Documents): Parsed<Located> | undefined {
    return (
        documents.readManifest(dir, "package.json", locateJson) ??
        documents.readManifest(dir, "package.yaml", locateYaml)
    );
}

export function dependenciesIn(dir: string, documents: Documents): NodeDeclaration[] {
    const manifest = manifestIn(dir, documents);
    if (!manifest) return [];
    const { values } = manifest.content;
    return DEPENDENCY_SECTIONS.flatMap((section) => entryPathsAt(values, section)).flatMap((keys) => {
        const name = keys.at(-1) ?? "";
        return name === GCP || ALIAS.test(String(valueAt(values, ...keys))) ? declarationAt(manifest, keys, name) : [];
    });
}

/** `catalog:` and `catalog:<name>` stand for a range in the settings of pnpm's, Yarn's or Bun's workspace. */
export function throughCatalog(dependency: NodeDeclaration, root: string, documents: Documents): NodeDeclaration {
    const name = /^catalog:(.*)$/.exec(dependency.written)?.[1];
    if (name === undefined) return dependency;
    const tables = name === "" || name === "default" ? [["catalog"], ["catalogs", "default"]] : [["catalogs", name]];
    const files = [PNPM_WORKSPACE, ".yarnrc.yml"].map((file) => documents.readManifest(root, file, locateYaml));
    const entries = [...files, manifestIn(root, documents)].flatMap((file) =>
        [...tables, ...tables.map((table) => ["workspaces", ...table])].flatMap((table) =>
            file ? declarationAt(file, [...table, GCP], GCP) : [],
        ),
    );
    return entries[0] ?? dependency;
}

/** `overrides` win over every package of the workspace. `dependents` are overrides for one other package only. */
export function overridesIn(
    root: string,
    documents: Documents,
): { overrides: NodeDeclaration[]; dependents: Dependent[] } {
    const [overrides, dependents]: [NodeDeclaration[], Dependent[]] = [[], []];
    const search = (file: Parsed<Located>, table: string[], parent?: string): void => {
        for (const keys of entryPathsAt(file.content.values, ...table)) {
            const key = keys.at(-1) ?? "";
            const match = OVERRIDE_KEY.exec(key);
            if (!match) {
                search(file, keys, key);
                continue;
            }
            // npm gives a package's own version under ".", where the entry also overrides its dependencies.
            const [found] = [keys, [...keys, "."]].flatMap((at) => declarationAt(file, at, GCP));
            // `$@pulumi/gcp` and `catalog:` only repeat the dependency.
            if (!found || /^(?:\$|catalog:)/.test(found.written)) continue;
            const scope = parent ?? match[1] ?? (match[2] && key);
            if (scope) dependents.push({ name: `the override for ${scope}`, file: file.file, range: found.range });
            else overrides.push({ ...found, isOverride: true });
        }
    };
    const [workspace, manifest] = [
        documents.readManifest(root, PNPM_WORKSPACE, locateYaml),
        manifestIn(root, documents),
    ];
    if (workspace) search(workspace, ["overrides"]);
    if (manifest) for (const table of [["overrides"], ["resolutions"], ["pnpm", "overrides"]]) search(manifest, table);
    return { overrides, dependents };
}

function declarationAt(file: Parsed<Located>, keys: string[], name: string): NodeDeclaration[] {
    const written = file.content.stringAt(...keys);
    if (!written) return [];
    const prefix = ALIAS.exec(written.text)?.[0] ?? /^npm:(?=[\d^~<>=])/.exec(written.text)?.[0] ?? "";
    const declaration = declaredAt(file, after(written, prefix.length), "npm");
    const isBareAlias = prefix.endsWith(GCP);
    return [
        {
            ...declaration,
            name,
            written: written.text,
            ...(isBareAlias && { raise: () => "its alias has no version" }),
        },
    ];
}
