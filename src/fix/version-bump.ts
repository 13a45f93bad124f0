// Moves projects to the target: their manifests, Go's import paths and YAML's version options.

import { groupBy } from "../model/collections";
import { InputError } from "../model/errors";
import type { FileProblem, FixResult } from "../model/program-result";
import { isBefore, majorOf, normalizeVersion } from "../model/versions";
import type { ProgramChecker, ProjectCheck } from "../source/checks/project";
import type { Bump } from "../source/projects";
import { isInside } from "../source/projects/files";
import { libraryAt } from "../source/syntax/libraries";
import { type SourceFile, textOf } from "../source/syntax/syntax";
import { readSource } from "../source/syntax/text";
import { moveGoImport } from "./names";
import { applySplices, replace, type Splice } from "./splice";
import type { Rewrite } from "./write";

export class VersionBump {
    readonly left: FileProblem[] = [];
    private readonly bumps: Bump[] = [];
    /** Manifests that a project which stays behind depends on. */
    private readonly held = new Set<string>();

    constructor(private readonly checker: ProgramChecker) {}

    /** Once the version has moved, another run no longer sees what this one missed. */
    holdsBack(check: ProjectCheck): boolean {
        const { project, checked, unreadable } = check;
        const { workspace } = this.checker;
        const obstacle = [
            (unreadable.length > 0 || workspace.unreadable.some(({ file }) => isInside(file, project.dir))) &&
                "some of its files could not be read",
            checked?.context.isGuess && "its version is not known",
            checked && isBefore(checked.context.to, checked.context.running) && "it is past the target",
            project.sources.some((file) => (workspace.owners.get(file) ?? 0) > 1) &&
                "it shares files with another project",
        ].find(Boolean);
        if (!obstacle) return false;
        this.left.push({ file: project.file, reason: `its version was not changed, because ${obstacle}` });
        for (const { file } of this.bumpOf(check).edits) this.held.add(file);
        return true;
    }

    sourceEdits({ checked }: ProjectCheck): { file: string; splices: Splice[] }[] {
        const edits = checked?.program.files.map((file) => ({
            file: file.path,
            splices: versionSplices(file, checked.context.to),
        }));
        return edits?.filter(({ splices }) => splices.length > 0) ?? [];
    }

    raise(check: ProjectCheck): void {
        const { project, checked } = check;
        if (project.runtime === "yaml" && checked?.program.files.every(({ versions }) => versions.length === 0)) {
            const command = `pulumi plugin install resource gcp ${checked.context.to}`;
            this.left.push({ file: project.file, reason: `it names no version of gcp. Run \`${command}\`` });
        }
        const bump = this.bumpOf(check);
        this.bumps.push(bump);
        this.left.push(...bump.left);
    }

    private bumpOf({ project, checked }: ProjectCheck): Bump {
        if (!checked) return { edits: [], left: [] };
        const { to, facts } = checked.context;
        return this.checker.dependencies.bump(project, to, facts.leastVersions(to));
    }

    private get made(): Bump[] {
        return this.bumps.filter(({ edits }) => !edits.some(({ file }) => this.held.has(file)));
    }

    get installs(): FixResult["installs"] {
        const all = this.made.flatMap(({ install }) => install ?? []);
        return [...new Map(all.map((install) => [`${install.dir} ${install.command}`, install])).values()];
    }

    rewrites(onProblem: (file: string, reason: string) => void): Rewrite[] {
        // The projects of a workspace ask for the same edit.
        const distinct = new Map(
            this.made.flatMap(({ edits }) => edits).map((edit) => [`${edit.file} ${edit.start}`, edit]),
        );
        return [...groupBy(distinct.values(), ({ file }) => file)].flatMap(([file, edits]) => {
            try {
                const before = readSource(file);
                return [{ file, before, after: applySplices(before, edits) }];
            } catch (error) {
                if (!(error instanceof InputError)) throw error;
                onProblem(file, error.message);
                return [];
            }
        });
    }
}

/** Go names the major version in each import, and YAML the release in each `version` option. */
function versionSplices({ language, imports, versions }: SourceFile, to: string): Splice[] {
    const ofGcp = imports.filter(({ module }) => {
        const library = language === "go" ? libraryAt(language, module) : undefined;
        return library?.kind === "library" && library.of === "gcp";
    });
    const distinct = new Map(versions.map((span) => [span.start, span]));
    const raised = [...distinct.values()].flatMap((span) => {
        const [written = ""] = /\d[\w.+-]*/.exec(textOf(span)) ?? [];
        const version = normalizeVersion(written);
        return version && isBefore(version, to) ? [replace(span, textOf(span).replace(written, to))] : [];
    });
    return [...ofGcp.flatMap((node) => moveGoImport(node, majorOf(to))), ...raised];
}
