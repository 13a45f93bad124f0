// Which pulumi-gcp releases each program may be on, by its manifests and lock files.
import path from "node:path";
import { PROJECT_FILES } from "../../src/files/project-file";
import { InputError } from "../../src/model/errors";
import type { Dependencies } from "../../src/source/projects/dependencies";
import { relativePath } from "../../src/source/projects/files";
import type { Position, Project } from "../../src/source/projects/project";
import type { Workspace } from "../../src/source/projects/workspace";

export interface ProgramVersions {
    /** From `keyOf`. */
    key: string;
    /** Its folder and the file that marks it, from the repository's root. */
    dir: string;
    file: string;
    /** What it keeps when it is moved. */
    identity?: string;
    /** The oldest release that may be deployed, and the one that a fresh install gets. Either can be unknown. */
    oldest?: string | undefined;
    newest?: string | undefined;
    /** The one that an install has got so far: the locked one, or else the newest. */
    installed?: string | undefined;
    /** Where the manifest asks for the SDK, and the file that gave the version. */
    at?: Position;
    origin?: string;
}

/** A folder holds one project, but can hold a library in each language. */
export function keyOf(
    { dir, isLibrary, runtime }: Pick<Project, "dir" | "isLibrary" | "runtime">,
    root: string,
): string {
    return `${relativePath(root, dir)}\0${isLibrary ? runtime : ""}`;
}

/** The programs that may use gcp. */
export function versionsIn(
    { projects, libraries, unreadable }: Workspace,
    dependencies: Dependencies,
    root: string,
): ProgramVersions[] {
    const place = (program: Pick<Project, "dir" | "file" | "isLibrary" | "runtime">): ProgramVersions => ({
        key: keyOf(program, root),
        dir: relativePath(root, program.dir) || path.basename(root),
        file: relativePath(root, program.file),
    });
    const refused = unreadable.filter(({ file }) => PROJECT_FILES.includes(path.basename(file)));
    return [
        ...refused.map(({ file }) => place({ file, dir: path.dirname(file), isLibrary: false, runtime: "" })),
        ...[...projects, ...libraries].flatMap((project) => {
            const { isLibrary, runtime, name } = project;
            const program = {
                ...place(project),
                identity: isLibrary ? `${runtime}\0${path.posix.basename(name)}` : name,
            };
            try {
                return dependencies.mayUseGcp(project) ? [{ ...program, ...versionsOf(project, dependencies) }] : [];
            } catch (error) {
                if (error instanceof InputError) return [program];
                throw error;
            }
        }),
    ];
}

function versionsOf(project: Project, dependencies: Dependencies): Partial<ProgramVersions> {
    const dependency = dependencies.gcpOf(project);
    if (!dependency) return {};
    const { version, newest = version, behind, at, origin } = dependency;
    const oldest = behind?.version ?? version;
    // In YAML, the span is that of several pins, all of which are deployed.
    return { oldest, newest, installed: behind || project.runtime === "yaml" ? oldest : newest, at, origin };
}
