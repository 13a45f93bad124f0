// What each kind of Node.js lock file says of @pulumi/gcp.
import path from "node:path";
import { remembered } from "../../../../model/collections";
import { valueAt } from "../../../../model/values";
import type { Dependent, Locked } from "../../../packages/ecosystem";
import { lockedAt, parseEntries, refuseConflict } from "../../../packages/lock-files";
import { toSemverRange } from "../../../packages/ranges";
import type { Documents, Parser } from "../../../projects/documents";
import { FileError, relativePath, type TextFile } from "../../../projects/files";
import { keysAt, locateYaml, parseJsonFile, textAt } from "../../../projects/formats";
import { DEPENDENCY_SECTIONS, GCP, type NodeDeclaration } from "./manifests";

interface NodeLock {
    /** The release that the package in the folder `member` gets, for a dependency as its manifest writes it. */
    versionOf(member: string, name: string, written: string | undefined): string | undefined;
    /** By name, the range that each installed package asks for. */
    dependents: Map<string, string | undefined>;
}

export const LOCK_FILES: { name: string; manager: string; parser?: Parser<NodeLock> }[] = [
    { name: "pnpm-lock.yaml", manager: "pnpm", parser: parsePnpmLock },
    { name: "yarn.lock", manager: "yarn", parser: parseYarnLock },
    { name: "bun.lock", manager: "bun", parser: parseBunLock },
    { name: "npm-shrinkwrap.json", manager: "npm", parser: parseNpmLock },
    { name: "package-lock.json", manager: "npm", parser: parseNpmLock },
    { name: "bun.lockb", manager: "bun" },
];

const NAMES_GCP = /@pulumi\/gcp\b/;

export function readLock(
    { name: fileName, parser }: (typeof LOCK_FILES)[number],
    root: string,
    member: string,
    declarations: NodeDeclaration[],
    documents: Documents,
): { locked: Locked | undefined; dependents: Dependent[] } | undefined {
    const lock = parser && documents.readManifest(root, fileName, parser);
    if (!lock) return undefined;
    const { file, content } = lock;
    const asked = declarations.length > 0 ? declarations : [{ name: GCP, written: undefined }];
    const versions = asked.map(({ name, written }) => content.versionOf(relativePath(root, member), name, written));
    return {
        locked: lockedAt(file, versions),
        dependents: [...content.dependents].map(([name, range]) => ({
            name,
            file,
            range: range && toSemverRange(range.replace(/^npm:/, ""), "npm"),
        })),
    };
}

/** A peer's range comes first, because pnpm gives the others only as the release that it chose. */
function rangeIn(entry: unknown): string | undefined {
    const sections = ["peerDependencies", "dependencies", "optionalDependencies", "requires"];
    return sections.map((section) => textAt(entry, section, GCP)).find(Boolean);
}

function dependentsAmong(entries: [name: string, entry: unknown][]): NodeLock["dependents"] {
    return new Map(entries.flatMap(([name, entry]) => (rangeIn(entry) ? [[name, rangeIn(entry)]] : [])));
}

function parseNpmLock(source: TextFile): NodeLock {
    const lock = parseJsonFile(source);
    // The first format has no `packages`, and no workspaces.
    const table = valueAt(lock, "packages") ? "packages" : "dependencies";
    const installed = keysAt(lock, table).filter((key) => table !== "packages" || key.includes("node_modules/"));
    return {
        versionOf(member, name) {
            if (!valueAt(lock, "packages", member) && member !== "") return undefined;
            if (table !== "packages") return textAt(lock, table, name, "version")?.split("@").at(-1);
            for (let dir = member; ; dir = path.posix.dirname(dir)) {
                const location = path.posix.join(dir, "node_modules", name);
                const version = textAt(lock, table, location, "version");
                if (version || location.startsWith("node_modules/")) return version;
            }
        },
        dependents: dependentsAmong(
            installed.map((key) => [key.replace(/.*node_modules\//, ""), valueAt(lock, table, key)]),
        ),
    };
}

function parseBunLock(source: TextFile): NodeLock {
    const lock = parseJsonFile(source);
    return {
        versionOf(member, name) {
            const workspace = valueAt(lock, "workspaces", member);
            const own = textAt(lock, "packages", `${textAt(workspace, "name")}/${name}`, 0);
            return workspace ? (own ?? textAt(lock, "packages", name, 0))?.slice(GCP.length + 1) : undefined;
        },
        dependents: dependentsAmong(keysAt(lock, "packages").map((key) => [key, valueAt(lock, "packages", key, 2)])),
    };
}

function parsePnpmLock(source: TextFile): NodeLock {
    refuseConflict(source);
    const sections = new Map<string, Record<string, unknown>>();
    for (const text of source.text.split(/^(?=[^\s#])/m).filter((each) => NAMES_GCP.test(each))) {
        const [heading = "", indent = ""] = /^.*(?:\s*\n( +))?/.exec(text) ?? [];
        const body = text.slice(heading.length - indent.length);
        // A line that starts with a colon holds the value of a long key on the line before.
        const entryStart = new RegExp(`^(?=${indent}[^\\s#:])`, "m");
        const entries = parseEntries(
            { ...source, text: body },
            entryStart,
            NAMES_GCP,
            (entry) => locateYaml(entry).values,
        );
        const section = remembered(sections, heading.split(":")[0] ?? "", () => ({}));
        for (const entry of entries) Object.assign(section, entry);
    }
    const lock = Object.fromEntries(sections);
    const packages = ["snapshots", "packages"].flatMap((section) => Object.entries(lock[section] ?? {}));
    // A version can follow an alias's real name, and be followed by the versions of its peers.
    const bare = (version: string | undefined): string | undefined =>
        version?.replace(/^\/?@pulumi\/gcp[@/]/, "").split(/[(_]/)[0];
    const dependents = dependentsAmong(
        packages.map(([key, entry]) => [/^\/?((?:@[^/]+\/)?[^@/]+)/.exec(key)?.[1] ?? key, entry]),
    );
    return {
        versionOf(member, name) {
            const importer = valueAt(lock, "importers", member || ".") ?? (member === "" ? lock : undefined);
            const versions = DEPENDENCY_SECTIONS.map(
                (section) => textAt(importer, section, name, "version") ?? textAt(importer, section, name),
            );
            return bare(versions.find(Boolean));
        },
        // The release that pnpm chose for a package says nothing of the range that the package allows.
        dependents: new Map(
            [...dependents].map(([name, range]) => [
                name,
                /^\d+\.\d+\.\d+(?:$|[(_])/.test(range ?? "") ? undefined : range,
            ]),
        ),
    };
}

/** Yarn 1 writes `version "8.0.0"`, which is not YAML. Later ones add a colon. */
function parseYarnLock(source: TextFile): NodeLock {
    refuseConflict(source);
    const versions = new Map<string, string>();
    const dependents: NodeLock["dependents"] = new Map();
    for (const entry of source.text.split(/^(?=[^\s#])/m).filter((each) => NAMES_GCP.test(each))) {
        const descriptors = (/^.*(?=:)/.exec(entry)?.[0] ?? "").replaceAll('"', "").split(", ");
        const range = /^ {4}"@pulumi\/gcp":? "?([^"\r\n]+)/m.exec(entry)?.[1];
        const [first = ""] = descriptors;
        if (range && !first.includes("@workspace:")) dependents.set(first.slice(0, first.indexOf("@", 1)), range);
        for (const descriptor of descriptors.filter((each) => /(?:^|@npm:)@pulumi\/gcp(?:@|$)/.test(each))) {
            const version = /^ {2}version:? "?([^"\s]+)/m.exec(entry)?.[1];
            if (!version) throw new FileError(source.file, `its entry for ${GCP} has no version`);
            versions.set(descriptor.replace("@npm:", "@"), version);
        }
    }
    const [only, another] = new Set(versions.values());
    return {
        // A manifest that was edited since the last install matches no entry.
        versionOf: (member, name, written = "") =>
            versions.get(`${name}@${written.replace(/^npm:/, "")}`) ??
            (another || (member && !written) ? undefined : only),
        dependents,
    };
}
