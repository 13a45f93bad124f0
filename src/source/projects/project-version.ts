// Which release a program is written against, and how sure that is.
import { compareVersions, isBefore, normalizeVersion } from "../../model/versions";
import type { Program } from "../syntax/program";
import { textOf } from "../syntax/syntax";
import type { GcpDependency } from "./dependencies";

export interface ProjectVersion {
    version: string | undefined;
    /** The file that gave it. */
    origin: string | undefined;
    /** Set where `version` is only the start of a range. The project may be on any release up to this one. */
    newest?: string | undefined;
}

/** `deployed` is from `--from` or from saved state. Inside a range, it is better than the range's start. */
export function versionOf(
    dependency: GcpDependency | undefined,
    program: Program,
    deployed: string | undefined,
): ProjectVersion {
    if (!dependency) return declaredIn(program);
    const { version, origin, exact, newest } = dependency;
    if (exact || !version) return { version, origin };
    return deployed && !isBefore(deployed, version)
        ? { version: deployed, origin: undefined }
        : { version, origin, newest };
}

/** The oldest that a YAML program names, because that has the most changes ahead of it. */
function declaredIn({ files }: Program): ProjectVersion {
    const written = files.flatMap(({ versions }) => versions.map((span) => textOf(span).replace(/['"]/g, "")));
    const all = written.flatMap((text) => normalizeVersion(text) ?? []).sort(compareVersions);
    return { version: all[0], origin: files[0]?.path, newest: all.at(-1) };
}
