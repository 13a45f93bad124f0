// The lock files of uv, Poetry, PDM and Pipenv, and a requirements.txt that pip-tools compiled.

import { valueAt } from "../../../../model/values";
import type { Installation } from "../../../packages/ecosystem";
import { lockedAt, parseEntries, refuseConflict } from "../../../packages/lock-files";
import { toSemverRange } from "../../../packages/ranges";
import type { Documents } from "../../../projects/documents";
import type { TextFile } from "../../../projects/files";
import { keysAt, listAt, locateToml, parseJsonFile, textAt } from "../../../projects/formats";
import { inRequirement, inRequirements, isPackage } from "./requirements";

export const GCP = "pulumi-gcp";

export type PythonLock = Pick<Installation, "locked" | "dependents">;

const PACKAGE_START = /^(?=[ \t]*\[\[package\]\])/m;
/** uv marks the packages of its workspace like this. */
const MEMBER = /^source *= *\{ *(?:editable|virtual) *= *"([^"]*)"/gm;

/** uv.lock, poetry.lock and pdm.lock. `members` are the folders of a uv workspace. */
export function parseTomlLock(source: TextFile): PythonLock & { members: Set<string | undefined> } {
    refuseConflict(source);
    const { file, text } = source;
    const entries = parseEntries(source, PACKAGE_START, /pulumi[-_.]gcp/i, (entry) => locateToml(entry).values);
    const packages = entries.flatMap((entry) => listAt(entry, "package"));
    const isMember = (entry: unknown): boolean =>
        !!(textAt(entry, "source", "editable") ?? textAt(entry, "source", "virtual"));
    const own = packages.filter((entry) => isPackage(textAt(entry, "name"), GCP));
    return {
        locked: lockedAt(
            file,
            own.map((entry) => textAt(entry, "version")),
        ),
        dependents: packages.flatMap((entry) =>
            isMember(entry)
                ? []
                : rangesIn(entry, source).map((range) => ({ name: textAt(entry, "name") ?? "", file, range })),
        ),
        members: new Set([...text.matchAll(MEMBER)].map(([, dir]) => dir)),
    };
}

/** PDM lists requirements, uv lists tables with a name and no range, and Poetry has a table of ranges by name. */
function rangesIn(entry: unknown, source: TextFile): (string | undefined)[] {
    return keysAt(entry, "dependencies").flatMap((key) => {
        const value = valueAt(entry, "dependencies", key);
        if (isPackage(key, GCP)) {
            const written = textAt(value) ?? textAt(value, "version");
            return [written && toSemverRange(written, "python")];
        }
        if (isPackage(textAt(value, "name"), GCP)) return [undefined];
        return inRequirement(source, { text: textAt(value) ?? "", start: 0 }, GCP).map(({ range }) => range);
    });
}

export function parsePipfileLock(source: TextFile): PythonLock {
    const lock = parseJsonFile(source);
    const versions = keysAt(lock).flatMap((section) =>
        keysAt(lock, section).flatMap((key) =>
            isPackage(key, GCP) ? textAt(lock, section, key, "version")?.replace(/^=+/, "") : [],
        ),
    );
    return { locked: lockedAt(source.file, versions) };
}

/** pip-tools says under each pin what asked for it, as in `# via other-package`. */
export function compiledLock(dir: string, fileName: string, documents: Documents): PythonLock {
    const [pin] = inRequirements(dir, fileName, GCP, documents);
    if (!pin) return { locked: undefined };
    const { file, text } = pin.source;
    const [entry = ""] = text.slice(pin.start).split(/\n(?=\S)/, 1);
    const names = [...entry.matchAll(/#\s+(?:via\s)?(?!via\b)(\w[\w.-]*)\s*$/gm)].map(([, name = ""]) => name);
    return { locked: lockedAt(file, [pin.range]), dependents: names.map((name) => ({ name, file, range: undefined })) };
}
