// Which release of pulumi-gcp a project uses, by its manifests and lock files.
import { realpathSync } from "node:fs";
import { maxSatisfying, satisfies, valid } from "semver";
import { type RegistryReleases, readRegistryReleases } from "../../dataset/registries";
import { remembered } from "../../model/collections";
import { compareVersions, isBefore } from "../../model/versions";
import { ECOSYSTEMS } from "../languages";
import type { Declaration, Installation, LeastVersions, Locked, TooOld } from "../packages/ecosystem";
import { floorOf } from "../packages/ranges";
import { Documents } from "./documents";
import { FileError, isInside, positionOf, textOrNothing } from "./files";
import { parseYaml } from "./formats";
import { headOf } from "./git-head";
import { Listings } from "./listings";
import type { Position, Project, TextEdit } from "./project";
import { namesGcp } from "./sources";
import { type VersionMention, versionMentionsIn } from "./version-mentions";

export interface GcpDependency {
    manager: string;
    /** For a range, the oldest release that it allows, which has the most changes ahead of it. */
    version: string | undefined;
    exact: boolean;
    /** Where it is not exact, the newest release that it allows, which is what a fresh install gets. */
    newest?: string | undefined;
    /** The file that gave the version. */
    origin: string;
    at: Position;
    /** The lock file, where the manifest is ahead of it. */
    behind?: EarlierVersion | undefined;
}

export interface EarlierVersion {
    version: string;
    origin: string;
}

/** The project asks for a Python or a `pulumi` package that is too old for a release of the SDK. */
interface Conflict {
    subject: TooOld["subject"];
    least: string;
    at: Position;
    edits: TextEdit[];
}

/** Its methods throw an InputError that names any manifest or lock file that does not parse. */
export class Dependencies {
    readonly documents: Documents;
    private readonly heads = new Map<string, Documents>();
    private readonly mentions = new Map<string, VersionMention[]>();
    private readonly found = new Map<Project, GcpDependency | undefined>();

    constructor(
        readonly releases: readonly string[],
        readonly listings = new Listings(),
        private readonly registries: RegistryReleases = readRegistryReleases(),
    ) {
        this.documents = new Documents(listings);
    }

    gcpOf(project: Project): GcpDependency | undefined {
        return remembered(this.found, project, () => {
            const { documents } = this;
            documents.passedOver.length = 0;
            const dependency = this.dependencyOf(project, documents);
            // A broken file matters after all if it may be why the version of a program that uses gcp is not known.
            const [fault] = documents.passedOver;
            if (fault && !dependency?.version && namesSdk(project)) throw fault;
            return dependency;
        });
    }

    /** From now on the project is taken to ask for exactly `version`, as it does once a range has been installed. */
    assume(project: Project, version: string): void {
        const dependency = this.gcpOf(project);
        this.found.set(project, dependency && { ...dependency, version, exact: true, newest: undefined });
    }

    /** For a language that is not read. */
    mayUseGcp(project: Project): boolean {
        const { runtime, dir, main, root } = project;
        if (!ECOSYSTEMS.has(runtime))
            return [dir, main].some((each) => namesGcp(each, { root, listings: this.listings }));
        return namesSdk(project) || !!this.gcpOf(project);
    }

    /** The other names under which the project imports the SDK, as npm's aliases give them. */
    aliasesOf(project: Project): string[] {
        return unlessUnreadable(() => this.installationAt(project.main, project)?.aliases) ?? [];
    }

    /** Where the manifest is ahead of its lock file or of git's HEAD, the older version, which is taken to be deployed. */
    earlierVersionOf(project: Project): EarlierVersion | undefined {
        const { version, behind } = this.gcpOf(project) ?? {};
        const repository = this.documents.upwardsFrom(project.main).find((dir) => this.documents.has(dir, ".git"));
        if (!version || !repository) return behind;
        const head = remembered(this.heads, repository, () => this.documents.with(headOf(repository)));
        const committed = unlessUnreadable(() => this.dependencyOf(project, head));
        const earlier = committed?.behind ?? committed;
        return earlier?.version && isBefore(earlier.version, behind?.version ?? version)
            ? { version: earlier.version, origin: earlier.origin }
            : behind;
    }

    /** The newest release in `range` that both the dataset and the project's own registry have. */
    newestIn({ runtime }: Project, ...ranges: string[]): string | undefined {
        const registry = ECOSYSTEMS.get(runtime)?.registry;
        const listed = registry && this.registries[registry];
        const allowed = this.releases.filter((release) => ranges.every((range) => satisfies(release, range)));
        return (
            maxSatisfying(listed ? allowed.filter((release) => listed.includes(release)) : allowed, "*") ?? undefined
        );
    }

    conflictsOf(project: Project, least: LeastVersions, documents = this.documents): Conflict[] {
        const tooOld = ECOSYSTEMS.get(project.runtime)?.tooOld?.(project, least, documents) ?? [];
        return tooOld.map(({ subject, least: needed, declaration }) => {
            const { source, start } = declaration;
            const raised = raise(declaration, needed, project);
            const edits = typeof raised === "string" ? [] : [raised.edit];
            return { subject, least: needed, at: positionOf(source, start), edits };
        });
    }

    versionMentionsIn(root: string): VersionMention[] {
        return remembered(this.mentions, root, () => versionMentionsIn({ root, listings: this.listings }));
    }

    /** Undefined where nothing asks for the SDK. */
    installationAt(dir: string, project: Project, documents = this.documents): Installation | undefined {
        const { file, parsed } = project;
        if (parsed) this.documents.remember(parseYaml, { file, text: parsed.text, content: parsed.document });
        const installation = ECOSYSTEMS.get(project.runtime)?.installationAt(dir, documents, project);
        return installation?.locked || installation?.declarations.length ? installation : undefined;
    }

    private dependencyOf(project: Project, documents: Documents): GcpDependency | undefined {
        const installation = this.installationAt(project.main, project, documents);
        if (!installation) return undefined;
        const { manager, declarations, locked } = installation;
        const overrides = declarations.filter(({ isOverride }) => isOverride);
        const asking = overrides.length > 0 ? overrides : declarations;
        const ranges = [...new Set(asking.flatMap(({ range }) => range ?? []))];
        const positionFor = (declaration = asking[0]): Position =>
            declaration
                ? positionOf(declaration.source, declaration.start)
                : { file: locked?.file ?? project.file, line: 1, column: 1 };
        if (locked && fits(locked, ranges)) {
            const [version] = locked.versions;
            return { manager, version, exact: true, origin: locked.file, at: positionFor() };
        }
        const { version, newest } = this.allowedBy(ranges, project);
        const at = positionFor(
            asking.find(({ range }) => range === version) ?? asking.find(({ range }) => floorOf(range)),
        );
        const isAhead = locked && version && isBefore(locked.versions[0], version);
        const exact = !!version && version === newest && ranges.includes(version);
        const behind = isAhead ? { version: locked.versions[0], origin: locked.file } : undefined;
        return { manager, version, exact, newest: exact ? undefined : newest, origin: at.file, at, behind };
    }

    /** The oldest and the newest release that the project may be on. With no lower bound, the oldest is not known. */
    private allowedBy(ranges: string[], project: Project): Record<"version" | "newest", string | undefined> {
        const floors = ranges.flatMap((range) => floorOf(range) ?? []).sort(compareVersions);
        const fitsAll = (release: string): boolean => ranges.every((range) => satisfies(release, range));
        const pin = ranges.find((range) => valid(range) && fitsAll(range));
        if (pin || ranges.length === 0) return { version: pin, newest: pin };
        const allowed = this.releases.filter(fitsAll);
        if (allowed.length > 0)
            return { version: floors[0] && allowed[0], newest: this.newestIn(project, ...ranges) ?? allowed.at(-1) };
        // Ranges with no release in common are those of separate copies, such as aliases or YAML's resources.
        const newest = ranges.flatMap((range) => this.newestIn(project, range) ?? floorOf(range) ?? []);
        return { version: floors[0], newest: newest.sort(compareVersions).at(-1) };
    }
}

/** The edit that makes a declaration ask for `version`, with the range that results, or else the reason for making none. */
export function raise(
    declaration: Declaration,
    version: string,
    { root }: Project,
): { edit: TextEdit; range: string | undefined } | string {
    const { source, start } = declaration;
    const file = realpathSync.native(source.file);
    if (!isInside(file, root)) return "it is outside the given folder";
    if (source.encoding === "utf16be") return "it is in big-endian UTF-16";
    const raised = declaration.raise(version);
    return typeof raised === "string"
        ? raised
        : { edit: { file, start, end: raised.end, text: raised.text }, range: raised.range };
}

/** Whether an install would keep what is locked. */
function fits({ versions, isFinal }: Locked, ranges: string[]): boolean {
    return (
        isFinal ||
        ranges.every((range) => versions.some((version) => satisfies(version, range, { includePrerelease: true })))
    );
}

function namesSdk({ runtime, sources }: Project): boolean {
    return sources.some((file) => ECOSYSTEMS.get(runtime)?.sdkName.test(textOrNothing(file)));
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
    try {
        return read();
    } catch (error) {
        if (error instanceof FileError) return undefined;
        throw error;
    }
}
