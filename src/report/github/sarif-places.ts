// Gives every SARIF result a file, as a path from the repository's root. GitHub refuses a log in which one has none.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { PhysicalLocation } from "sarif";
import { remembered } from "../../model/collections";
import { projectOf } from "../../model/urns";
import { declarationOf } from "../places";
import type { Row } from "../sections";

export interface Repository {
    root: string;
    /** Where a finding about the config goes. */
    config?: string | undefined;
    /** For a scan: each project's `Pulumi.yaml`, by the project's name. */
    projects?: ReadonlyMap<string, string>;
}

interface Place {
    file: string;
    line?: number | undefined;
    column?: number | undefined;
}

export class SarifPlaces {
    readonly root: string;
    /** The projects for which state names a line. */
    private readonly projects: Set<string>;
    private readonly relative = new Map<string, string | undefined>();

    constructor(
        private readonly repository: Repository,
        private readonly rows: Row[],
    ) {
        this.root = realPathOf(repository.root);
        this.projects = new Set(
            rows.filter(declarationOf).map(({ hit: { at } }) => ("urn" in at ? projectOf(at.urn) : "")),
        );
    }

    /** For a saved resource: the line that declared it. Else its state file, or its project's if that is not in the repository. */
    of(row: Row): Place {
        const {
            hit: { at },
            unit,
        } = row;
        if (!("urn" in at)) return at;
        if (!unit)
            return { file: this.repository.config ?? this.rows.find((other) => other.unit)?.unit?.file ?? this.root };
        const project = projectOf(at.urn);
        const projectFile = this.repository.projects?.get(project);
        const source = declarationOf(row);
        if (!source)
            return {
                file: projectFile && !(this.inRepository(unit.file) && existsSync(unit.file)) ? projectFile : unit.file,
            };
        const dir = projectFile
            ? path.dirname(projectFile)
            : path.join(this.root, this.projects.size > 1 ? project : "");
        return { ...source, file: path.join(dir, source.file) };
    }

    caveats(): string[] {
        const missing = [...this.projects].filter((project) => !this.repository.projects?.has(project));
        if (missing.length === 0) return [];
        return [`Paths are a guess for projects that the repository lacks or has twice: ${missing.join(", ")}.`];
    }

    shown(file: string): string {
        return this.inRepository(file) ?? file;
    }

    physical({ file, line = 1, column }: Place): PhysicalLocation {
        const relative = this.inRepository(file);
        // The round trip through bytes mends a lone surrogate, which encodeURIComponent refuses.
        const uri = relative
            ? Buffer.from(relative).toString().split("/").map(encodeURIComponent).join("/")
            : `file://${pathToFileURL(file).pathname.replace(/[[\]|^]/g, encodeURIComponent)}`;
        return { artifactLocation: { uri }, region: { startLine: line, startColumn: column } };
    }

    /** The path from the root, with forward slashes. Undefined for a file outside. */
    private inRepository(file: string): string | undefined {
        return remembered(this.relative, file, () => {
            const relative = path.relative(this.root, realPathOf(file));
            const segments = relative.split(path.sep);
            return segments[0] === ".." || path.isAbsolute(relative) ? undefined : segments.join("/") || ".";
        });
    }
}

/** Resolves links, and Windows' short names, in as much of the path as exists. */
function realPathOf(file: string): string {
    const whole = path.resolve(file);
    const parent = path.dirname(whole);
    if (existsSync(whole) || parent === whole) return parent === whole ? whole : realpathSync.native(whole);
    return path.join(realPathOf(parent), path.basename(whole));
}
