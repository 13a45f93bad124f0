// npm, Yarn, pnpm and Bun: which manifest and which lock file serve the code in a folder.

import { valueAt } from "../../../../model/values";
import type { Ecosystem, Installation } from "../../../packages/ecosystem";
import type { Documents } from "../../../projects/documents";
import { textAt } from "../../../projects/formats";
import type { Project } from "../../../projects/project";
import { LOCK_FILES, readLock } from "./locks";
import { dependenciesIn, GCP, manifestIn, overridesIn, PNPM_WORKSPACE, throughCatalog } from "./manifests";

export const node: Ecosystem = {
    manifestName: /^package\.(?:json|yaml)$/,
    sourceName: /(?<!\.d|\.min)\.(?:[cm]?[jt]s|[jt]sx)$/,
    sdkName: /@pulumi\/gcp(?![\w-])/,
    registry: "npm",
    installationAt,
};

/** A workspace's root can declare the package for its members. Any other manifest above is another package's. */
function installationAt(dir: string, documents: Documents, { manager: named }: Project): Installation | undefined {
    const valuesIn = (each: string): unknown => manifestIn(each, documents)?.content.values;
    const isWorkspace = (each: string): boolean =>
        documents.has(each, PNPM_WORKSPACE) || !!valueAt(valuesIn(each), "workspaces");
    const lockFilesIn = (each: string): typeof LOCK_FILES => LOCK_FILES.filter(({ name }) => documents.has(each, name));
    // A manifest that lists nothing, such as `{ "type": "module" }`, only sets options for its folder.
    const isPackage = (each: string): boolean => !!manifestIn(each, documents) && !isOnlyOptions(valuesIn(each));
    const [nearest, ...outer] = documents.upwardsFrom(dir).filter(isPackage);
    if (!nearest) return undefined;
    const owner =
        [nearest, ...outer.filter(isWorkspace)].find((each) => dependenciesIn(each, documents).length > 0) ?? nearest;
    const hasOwnLock = lockFilesIn(owner).length > 0;
    const root = (!hasOwnLock && documents.upwardsFrom(owner).find(isWorkspace)) || owner;

    const preferred = named ?? textAt(valuesIn(root), "packageManager")?.split("@")[0];
    const lockFile = lockFilesIn(root).find(({ manager }) => manager === preferred) ?? lockFilesIn(root)[0];
    const manager =
        (lockFile ?? LOCK_FILES.find((each) => each.manager === preferred))?.manager ??
        (documents.has(root, PNPM_WORKSPACE) ? "pnpm" : documents.has(root, ".yarnrc.yml") ? "yarn" : "npm");

    const own = dependenciesIn(owner, documents).map((dependency) => throughCatalog(dependency, root, documents));
    const { overrides, dependents } = overridesIn(root, documents);
    const lock = lockFile && readLock(lockFile, root, owner, [...overrides, ...own], documents);
    return {
        manager,
        declarations: [...overrides, ...own],
        locked: lock?.locked,
        // A package that is no member of the workspace above it is installed by itself.
        install: { command: `${manager} install`, dir: lock?.locked || !lockFile ? root : owner },
        dependents: [...dependents, ...(lock?.dependents ?? [])],
        aliases: own.map(({ name }) => name).filter((name) => name !== GCP),
    };
}

function isOnlyOptions(manifest: unknown): boolean {
    return Object.keys(manifest ?? {}).join() === "type";
}
