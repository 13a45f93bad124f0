// What the readers of each language's manifests give.
import { positionOf, type TextFile } from "./files";
import type { Position, TextEdit } from "./project";
import { type Dialect, excludes, raiseRange, toSemverRange } from "./ranges";

export type Manager = "npm" | "yarn" | "pnpm" | "bun" | "pip" | "poetry" | "uv" | "go";

/** One place where a manifest asks for a package. */
export interface Declaration {
    at: Position;
    /** As `semver` reads it. Undefined for a URL, a path or a tag. */
    range: string | undefined;
    /** The edit that makes it ask for `version`, with the range that results, or else the reason for making none. */
    raise(version: string): { edit: TextEdit; range: string | undefined } | string;
}

/** How one package gets installed for the code in a folder. */
export interface Installation {
    manager: Manager;
    declarations: Declaration[];
    locked: { version: string; file: string } | undefined;
    install: { command: string; dir: string };
}

export const NOT_A_RELEASE = "it takes the package from a URL, a path or a tag";

/** A range that is `written` at `start` in a manifest. */
export function declaredAt(
    source: TextFile,
    start: number | undefined,
    written: string,
    dialect: Dialect,
): Declaration {
    const range = toSemverRange(written, dialect);
    return {
        at: positionOf(source, start ?? 0),
        range,
        raise(version) {
            if (range === undefined) return NOT_A_RELEASE;
            if (excludes(written, version)) return `it rules out ${version} by name`;
            if (start === undefined || !source.text.startsWith(written, start))
                return "its version is not written as plain text";
            const text = raiseRange(written, version, dialect);
            return {
                edit: { file: source.file, start, end: start + written.length, text },
                range: toSemverRange(text, dialect),
            };
        },
    };
}
