// The programs below the given folders: Pulumi projects, and the code that they share.
import path from "node:path";
import { groupBy } from "../../model/collections";
import { InputError } from "../../model/errors";
import type { FileProblem } from "../../model/program-result";
import { candidatesFor } from "../syntax/modules";
import type { Program } from "../syntax/program";
import { readSource } from "../syntax/text";
import type { Dependencies } from "./dependencies";
import { findProjects } from "./find-projects";
import type { Project } from "./project";
import { sourcesBelow } from "./sources";

const NAMES_THE_SDK = /@pulumi\/gcp|pulumi_gcp|pulumi\/pulumi-gcp/;

export interface Workspace {
    projects: Project[];
    /** Code outside any project that uses the SDK. Each is checked as if it were one. */
    libraries: Project[];
    /** For every source file that a person wrote, how many projects it is part of. */
    owners: Map<string, number>;
    unreadable: FileProblem[];
    skipped: FileProblem[];
}

export function findWorkspace(folders: string[], dependencies: Dependencies): Workspace {
    const { listings } = dependencies;
    const { projects, problems, skipped } = findProjects(folders, listings);
    if (projects.length + problems.length === 0) {
        throw new InputError(`There is no Pulumi.yaml in or below ${folders.join(", ")}.`);
    }
    const workspace: Workspace = { projects, libraries: [], owners: new Map(), unreadable: problems, skipped };
    for (const file of projects.flatMap(({ sources }) => sources))
        workspace.owners.set(file, (workspace.owners.get(file) ?? 0) + 1);
    for (const group of groupBy(projects, ({ root, runtime }) => `${runtime} ${root}`).values()) {
        const [model] = group;
        if (group.some(({ main, root }) => main === root)) continue;
        const strays = sourcesBelow(model.root, model.runtime, { root: model.root, listings }).sources.filter(
            (file) => !workspace.owners.has(file),
        );
        for (const file of strays) workspace.owners.set(file, 1);
        workspace.libraries.push(...librariesAmong(strays, model, dependencies));
    }
    return workspace;
}

/** One for each manifest, with every folder below it in which some file names the SDK. */
function librariesAmong(files: string[], model: Project, dependencies: Dependencies): Project[] {
    const libraryAt = (dir: string, sources: string[]): Project => {
        const name = path.relative(model.root, dir) || ".";
        return { ...model, name, file: sources[0] ?? dir, dir, main: dir, manager: undefined, sources };
    };
    const folders = [...groupBy(files, path.dirname)].filter(([, inside]) => inside.some(namesTheSdk));
    const manifestFolder = ([dir, inside]: [string, string[]]): string => {
        try {
            return path.dirname(dependencies.gcpOf(libraryAt(dir, inside))?.at.file ?? path.join(dir, "none"));
        } catch (error) {
            // The library's own check meets the same error, and reports it.
            if (error instanceof InputError) return dir;
            throw error;
        }
    };
    return [...groupBy(folders, manifestFolder)].map(([dir, group]) =>
        libraryAt(
            dir,
            group.flatMap(([, inside]) => inside),
        ),
    );
}

function namesTheSdk(file: string): boolean {
    try {
        return NAMES_THE_SDK.test(readSource(file));
    } catch (error) {
        // Nothing ties such a file to a project, so it is no fault of the check.
        if (error instanceof InputError) return false;
        throw error;
    }
}

/** Code that a program imports, and that was not read because no given folder holds it. */
export function importsFromOutside({ files }: Program, { main, root }: Project, { owners }: Workspace): FileProblem[] {
    return files.flatMap((file) =>
        file.imports.flatMap(({ module }) => {
            const candidates =
                module.startsWith("..") && !module.endsWith(".json") ? candidatesFor(file, module, main) : [];
            const isOutside =
                candidates[0] &&
                path.relative(root, candidates[0]).startsWith("..") &&
                !candidates.some((each) => owners.has(each));
            return isOutside
                ? [{ file: file.path, reason: `it imports ${module}, which is outside the given folder` }]
                : [];
        }),
    );
}
