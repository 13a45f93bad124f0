// The programs below the given folders: Pulumi projects, and the code outside them that uses the SDK.
import { InputError } from "../../model/errors";
import type { FileProblem } from "../../model/report";
import { ECOSYSTEMS } from "../languages";
import type { Dependencies } from "./dependencies";
import { isInside } from "./files";
import { distinct, findProjects } from "./find-projects";
import { librariesAmong } from "./libraries";
import type { Project } from "./project";
import { sourcesBelow } from "./sources";

export interface Workspace {
    projects: Project[];
    /** Code outside any project that uses the SDK. Each is checked as if it were a project. */
    libraries: Project[];
    /** For every source file that a person wrote, how many projects it is part of. */
    owners: Map<string, number>;
    unreadable: FileProblem[];
    skipped: FileProblem[];
}

/** Throws an InputError if there is nothing to check, since that is more likely the wrong folder than a clean one. */
export function findWorkspace(folders: string[], dependencies: Dependencies): Workspace {
    const workspace = workspaceIn(folders, dependencies);
    if (workspace.projects.length + workspace.libraries.length + workspace.unreadable.length > 0) return workspace;
    throw new InputError(
        `There is no Pulumi.yaml in or below ${folders.join(", ")}, and no code that uses pulumi-gcp.`,
    );
}

export function workspaceIn(folders: string[], dependencies: Dependencies): Workspace {
    const { listings } = dependencies;
    const { projects, roots, problems, skipped } = findProjects(folders, listings);
    const owners = new Map<string, number>();
    for (const file of projects.flatMap(({ sources }) => sources)) owners.set(file, (owners.get(file) ?? 0) + 1);
    const libraries = roots.flatMap((root) =>
        [...ECOSYSTEMS.keys()].flatMap((runtime) => {
            const outside = sourcesBelow(root, runtime, { root, listings }, (file) => !owners.has(file));
            for (const file of outside.sources) owners.set(file, 1);
            const found = librariesAmong(outside, { root, runtime, projects }, dependencies);
            const isInLibrary = ({ file }: FileProblem): boolean => found.some(({ dir }) => isInside(file, dir));
            problems.push(...outside.problems.filter(isInLibrary));
            skipped.push(...outside.skipped.filter(isInLibrary));
            return found;
        }),
    );
    return { projects, libraries, owners, unreadable: distinct(problems), skipped: distinct(skipped) };
}
