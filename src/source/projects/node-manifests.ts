// package.json, and the workspace around it.
import path from "node:path";
import { findNodeAtLocation } from "jsonc-parser";
import { isScalar } from "yaml";
import { type Documents, parseJsonTree, parseYamlTree } from "./documents";
import { type Declaration, declaredAt, type Installation, type Manager } from "./installation";
import { GCP, LOCK_FILES, lockedVersion } from "./node-locks";

const SECTIONS = [["dependencies"], ["devDependencies"], ["optionalDependencies"], ["peerDependencies"]];
/** These win over every package of a workspace, so a bump that left them would install the old release. */
const OVERRIDES = [["overrides"], ["resolutions"], ["pnpm", "overrides"]];
const PNPM_WORKSPACE = "pnpm-workspace.yaml";

/** A workspace's root can declare the package for its members. Any other package.json above is a stranger's. */
export function nodeInstallation(
    dir: string,
    named: string | undefined,
    documents: Documents,
): Installation | undefined {
    const isWorkspace = (each: string): boolean =>
        documents.has(each, PNPM_WORKSPACE) || !!manifestNode(each, ["workspaces"], documents);
    const [nearest, ...outer] = documents.upwardsFrom(dir).filter((each) => documents.has(each, "package.json"));
    if (!nearest) return undefined;
    const owner =
        [nearest, ...outer.filter(isWorkspace)].find((each) => inManifest(each, SECTIONS, documents).length > 0) ??
        nearest;
    const above = documents.upwardsFrom(owner);
    const root =
        above.find(
            (each) => isWorkspace(each) || (each === owner && LOCK_FILES.some(([name]) => documents.has(each, name))),
        ) ?? owner;

    const preferred = named ?? String(manifestNode(root, ["packageManager"], documents)?.value).split("@")[0];
    const present = LOCK_FILES.filter(([name]) => documents.has(root, name));
    const lock = present.find(([, manager]) => manager === preferred) ?? present[0];
    const fallback: Manager = documents.has(root, PNPM_WORKSPACE) ? "pnpm" : "npm";
    const manager = lock?.[1] ?? LOCK_FILES.find(([, known]) => known === preferred)?.[1] ?? fallback;

    const own = inManifest(owner, SECTIONS, documents);
    const file = lock && path.join(root, lock[0]);
    const version = file && lockedVersion({ file, manager, member: owner, written: own[0]?.written }, documents);
    const declarations = [
        ...inWorkspaceFile(root, ["overrides"], documents),
        // An override of `$@pulumi/gcp` only repeats the dependency.
        ...inManifest(root, OVERRIDES, documents).filter(({ written }) => !written.startsWith("$")),
        ...own.flatMap((declaration) => inCatalog(root, declaration.written, documents) ?? declaration),
    ];
    // A package that is no member of the workspace above it is installed by itself.
    const install = { command: `${manager} install`, dir: version || !lock ? root : owner };
    return { manager, declarations, locked: file && version ? { version, file } : undefined, install };
}

function manifestNode(dir: string, keys: string[], documents: Documents): ReturnType<typeof findNodeAtLocation> {
    const tree = documents.read(path.join(dir, "package.json"), parseJsonTree)?.content;
    return tree && findNodeAtLocation(tree, keys);
}

function inManifest(dir: string, sections: string[][], documents: Documents): (Declaration & { written: string })[] {
    const manifest = documents.read(path.join(dir, "package.json"), parseJsonTree);
    return sections.flatMap((section) => {
        const node = manifestNode(dir, [...section, GCP], documents);
        if (!manifest || node?.type !== "string") return [];
        return [{ ...declaredAt(manifest, node.offset + 1, node.value, "npm"), written: node.value }];
    });
}

/** pnpm's `catalog:` and `catalog:<name>` stand for a range in the workspace's file. */
function inCatalog(root: string, written: string, documents: Documents): Declaration | undefined {
    const name = /^catalog:(.*)$/.exec(written)?.[1];
    if (name === undefined) return undefined;
    const sections = name === "" || name === "default" ? [["catalog"], ["catalogs", "default"]] : [["catalogs", name]];
    return sections.flatMap((section) => inWorkspaceFile(root, section, documents))[0];
}

function inWorkspaceFile(root: string, section: string[], documents: Documents): Declaration[] {
    if (!documents.has(root, PNPM_WORKSPACE)) return [];
    const workspace = documents.read(path.join(root, PNPM_WORKSPACE), parseYamlTree);
    const node = workspace?.content?.getIn([...section, GCP], true);
    if (
        !workspace ||
        !isScalar(node) ||
        !node.range ||
        node.source === undefined ||
        /^(?:\$|catalog:)/.test(node.source)
    )
        return [];
    return [declaredAt(workspace, node.range[0] + (node.type === "PLAIN" ? 0 : 1), node.source, "npm")];
}
