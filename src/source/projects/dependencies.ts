// Which release of pulumi-gcp a project uses, and how to move it to another.
import { realpathSync } from "node:fs";
import path from "node:path";
import { coerce, intersects, minVersion, satisfies, valid } from "semver";
import { isBefore } from "../../model/versions";
import { Documents } from "./documents";
import { isInside } from "./files";
import { goInstallation } from "./go-manifests";
import type { Declaration, Installation, Manager } from "./installation";
import { Listings } from "./listings";
import { nodeInstallation } from "./node-manifests";
import type { Position, Problem, Project, TextEdit } from "./project";
import { pythonInstallation, pythonVersionsOf } from "./python-manifests";

export interface GcpDependency {
    manager: Manager;
    /** For a range, the oldest release that it allows, which has the most changes ahead of it. */
    version: string | undefined;
    exact: boolean;
    /** For a range, the newest release that it allows. */
    newest?: string | undefined;
    /** The file that gave the version. */
    origin: string;
    at: Position;
}

export interface LeastVersions {
    python?: string | undefined;
    pulumi?: string | undefined;
}

export interface Conflict {
    subject: "python" | "pulumi";
    /** The oldest version that the project asks for, or else its range. */
    found: string;
    least: string;
    at: Position;
    edits: TextEdit[];
}

export interface Bump {
    edits: TextEdit[];
    /** `newest` is set where the new range lets the install pick a later release than the target. */
    install?: { command: string; dir: string; newest?: string | undefined };
    left: Problem[];
}

const READERS = new Map([
    ["nodejs", nodeInstallation],
    ["python", pythonInstallation],
    ["go", goInstallation],
]);

/** Its methods throw an InputError that names any manifest or lock file that does not parse. */
export class Dependencies {
    private readonly documents: Documents;

    constructor(
        private readonly releases: readonly string[],
        readonly listings = new Listings(),
    ) {
        this.documents = new Documents(listings);
    }

    gcpOf(project: Project): GcpDependency | undefined {
        const installation = this.installationAt(project.main, project);
        if (!installation) return undefined;
        const { manager, declarations, locked } = installation;
        const at = declarations[0]?.at ?? { file: locked?.file ?? project.file, line: 1, column: 1 };
        if (locked) return { manager, version: locked.version, exact: true, origin: locked.file, at };
        const pin = declarations.find(({ range }) => valid(range));
        if (pin) return { manager, version: pin.range, exact: true, origin: pin.at.file, at: pin.at };

        const bounded = declarations.find(({ range }) => floorOf(range));
        const allowed = this.releases.filter((release) => satisfies(release, bounded?.range ?? "<0"));
        return {
            manager,
            version: allowed[0] ?? floorOf(bounded?.range),
            exact: false,
            newest: allowed.at(-1),
            origin: (bounded?.at ?? at).file,
            at: bounded?.at ?? at,
        };
    }

    conflictsOf(project: Project, least: LeastVersions): Conflict[] {
        if (project.runtime !== "python") return [];
        const conflicts: Conflict[] = [];
        const pulumi = pythonInstallation(project.main, project.manager, this.documents, "pulumi");
        for (const declaration of pulumi?.declarations ?? []) {
            if (!least.pulumi || reaches(declaration, least.pulumi)) continue;
            const raised = raise(declaration, least.pulumi, project);
            conflicts.push(
                conflictAt(declaration, "pulumi", least.pulumi, typeof raised === "string" ? [] : [raised.edit]),
            );
        }
        const { pinned, supported } = pythonVersionsOf(project.main, this.documents);
        if (!least.python) return conflicts;
        if (pinned && !reaches(pinned, least.python)) conflicts.push(conflictAt(pinned, "python", least.python));
        // Poetry and uv resolve for every Python that the project supports, and pip only for the one that runs it.
        const floor = pulumi?.manager === "pip" ? undefined : floorOf(supported?.range);
        if (supported && (!reaches(supported, least.python) || (floor && isBefore(floor, fullVersion(least.python))))) {
            conflicts.push(conflictAt(supported, "python", least.python));
        }
        return conflicts;
    }

    bump(project: Project, to: string, least: LeastVersions): Bump {
        const own = this.installationAt(project.main, project);
        const bump: Bump = { edits: [], left: [] };
        if (!own?.declarations.length && READERS.has(project.runtime)) {
            bump.left.push({ file: project.file, reason: `no manifest asks for pulumi-gcp. Install ${to} yourself` });
        }
        // A component inside the project can have a manifest of its own, and its code is edited with the rest.
        const dirs = new Set(project.sources.map((file) => path.dirname(file)).filter((dir) => dir !== project.main));
        const seen = new Set<string>();
        for (const installation of [own, ...[...dirs].map((dir) => this.installationAt(dir, project))]) {
            if (installation) this.raiseAll(installation, to, project, seen, bump);
        }
        for (const { subject, least: needed, at, edits } of this.conflictsOf(project, least)) {
            bump.edits.push(...edits);
            if (edits.length === 0)
                bump.left.push({ file: at.file, reason: `pulumi-gcp ${to} needs ${subject} ${needed} or later` });
        }
        return bump;
    }

    private raiseAll(
        { declarations, locked, install }: Installation,
        to: string,
        project: Project,
        seen: Set<string>,
        bump: Bump,
    ): void {
        let needsInstall = false;
        let newest: string | undefined;
        for (const declaration of declarations) {
            const { at, range } = declaration;
            if (seen.has(JSON.stringify(at))) continue;
            seen.add(JSON.stringify(at));
            if (!isBefore(floorOf(range) ?? "0.0.0", to)) {
                needsInstall ||= !!locked && isBefore(locked.version, to);
                continue;
            }
            const raised = raise(declaration, to, project);
            if (typeof raised === "string") {
                bump.left.push({ file: at.file, reason: `${raised}. Move pulumi-gcp to ${to} yourself` });
                continue;
            }
            bump.edits.push(raised.edit);
            needsInstall = true;
            newest = this.releases.findLast(
                (release) => isBefore(to, release) && satisfies(release, raised.range ?? to),
            );
        }
        if (!needsInstall) return;
        bump.install ??= { ...install, newest };
        if (bump.install.dir !== install.dir)
            bump.left.push({ file: install.dir, reason: `run \`${install.command}\` here too` });
    }

    private installationAt(dir: string, { runtime, manager }: Project): Installation | undefined {
        const installation = READERS.get(runtime)?.(dir, manager, this.documents);
        return installation?.locked || installation?.declarations.length ? installation : undefined;
    }
}

function raise(declaration: Declaration, version: string, { root }: Project): ReturnType<Declaration["raise"]> {
    const file = realpathSync.native(declaration.at.file);
    if (!isInside(file, root)) return "it is outside the given folder";
    const raised = declaration.raise(version);
    return typeof raised === "string" ? raised : { ...raised, edit: { ...raised.edit, file } };
}

function floorOf(range: string | undefined): string | undefined {
    const floor = range && minVersion(range)?.version;
    return floor && floor !== "0.0.0" ? floor : undefined;
}

function reaches({ range }: Declaration, least: string): boolean {
    return range === undefined || intersects(range, `>=${fullVersion(least)}`);
}

function fullVersion(version: string): string {
    return coerce(version)?.version ?? version;
}

function conflictAt(
    { at, range = "" }: Declaration,
    subject: Conflict["subject"],
    least: string,
    edits: TextEdit[] = [],
): Conflict {
    return { subject, found: floorOf(range) ?? range, least, at, edits };
}
