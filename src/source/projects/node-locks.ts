// The release of @pulumi/gcp that each kind of Node.js lock file gives to one package of a workspace.
import path from "node:path";
import { normalizeVersion } from "../../model/versions";
import { type Documents, keysAt, parseJson, parseYaml, textAt, valueAt } from "./documents";
import { FileError, relativePath, type TextFile } from "./files";
import type { Manager } from "./installation";

export const GCP = "@pulumi/gcp";

export const LOCK_FILES: [name: string, manager: Manager][] = [
    ["pnpm-lock.yaml", "pnpm"],
    ["yarn.lock", "yarn"],
    ["bun.lock", "bun"],
    ["npm-shrinkwrap.json", "npm"],
    ["package-lock.json", "npm"],
];

interface Query {
    file: string;
    manager: Manager;
    /** The package's folder. */
    member: string;
    /** The range in its package.json. */
    written: string | undefined;
}

export function lockedVersion({ file, manager, member, written }: Query, documents: Documents): string | undefined {
    const at = relativePath(path.dirname(file), member);
    let version: string | undefined;
    if (manager === "yarn") version = fromYarn(documents.read(file, parseYarnLock)?.content ?? new Map(), written, at);
    else if (manager === "pnpm") version = fromPnpm(documents.read(file, parseYaml)?.content, at);
    else if (manager === "bun") version = fromBun(documents.read(file, parseJson)?.content, at);
    else version = fromNpm(documents.read(file, parseJson)?.content, at);
    return version && normalizeVersion(version);
}

function fromNpm(lock: unknown, member: string): string | undefined {
    // The first format has no `packages`, and no workspaces.
    if (!valueAt(lock, "packages", member))
        return member === "" ? textAt(lock, "dependencies", GCP, "version") : undefined;
    for (let dir = member; ; dir = path.posix.dirname(dir)) {
        const installed = path.posix.join(dir, "node_modules", GCP);
        const version = textAt(lock, "packages", installed, "version");
        if (version || installed.startsWith("node_modules/")) return version;
    }
}

function fromPnpm(lock: unknown, member: string): string | undefined {
    const importer = valueAt(lock, "importers", member || ".") ?? (member === "" ? lock : undefined);
    const [version] = keysAt(importer)
        .filter((section) => /dependencies$/i.test(section))
        .flatMap((section) => textAt(importer, section, GCP, "version") ?? textAt(importer, section, GCP) ?? []);
    // The versions of its peers follow.
    return version?.split(/[(_]/)[0];
}

function fromBun(lock: unknown, member: string): string | undefined {
    const workspace = valueAt(lock, "workspaces", member);
    if (!workspace) return undefined;
    const resolved =
        textAt(lock, "packages", `${textAt(workspace, "name")}/${GCP}`, 0) ?? textAt(lock, "packages", GCP, 0);
    return resolved?.slice(GCP.length + 1);
}

function fromYarn(versions: Map<string, string>, written: string | undefined, member: string): string | undefined {
    const all = new Set(versions.values());
    // A manifest that was edited since the last install matches no entry.
    return versions.get(written ?? "") ?? (all.size === 1 && member === "" ? [...all][0] : undefined);
}

/** Each range of @pulumi/gcp, with its release. Yarn 1 writes `version "8.0.0"`, which is not YAML; later ones add a colon. */
function parseYarnLock({ file, text }: TextFile): Map<string, string> {
    if (/^<{7} /m.test(text)) throw new FileError(file, "it holds a merge conflict");
    const versions = new Map<string, string>();
    for (const [, heading = "", body = ""] of text.matchAll(/^("?@pulumi\/gcp@.*):\r?\n((?: .*(?:\r?\n|$))*)/gm)) {
        const version = /^ {2}version:? "?([^"\s]+)/m.exec(body)?.[1];
        if (!version) throw new FileError(file, `its entry for ${GCP} has no version`);
        for (const descriptor of heading.replaceAll('"', "").split(", ")) {
            versions.set(descriptor.slice(GCP.length + 1).replace(/^npm:/, ""), version);
        }
    }
    return versions;
}
