// All that differs between the package managers of one runtime and those of another.
import type { Documents } from "../projects/documents";
import type { TextFile } from "../projects/files";
import type { Written } from "../projects/formats";
import type { Project } from "../projects/project";
import { excludes, type RangeSyntax, raiseRange, toSemverRange } from "./ranges";

export interface Ecosystem {
    /** The names of its manifests, and of its source files. */
    manifestName: RegExp;
    sourceName: RegExp;
    /** Matches a source file that names the SDK. */
    sdkName: RegExp;
    /** Set where its registry may lack a release that the dataset has. */
    registry?: "npm";
    /** How the SDK gets installed for the project's code in `dir`. Throws a FileError for a file that does not parse. */
    installationAt(dir: string, documents: Documents, project: Project): Installation | undefined;
    /** What the project asks for that is older than a release of the SDK needs. */
    tooOld?(project: Project, least: LeastVersions, documents: Documents): TooOld[];
}

export interface Installation {
    manager: string;
    declarations: Declaration[];
    locked: Locked | undefined;
    install: { command: string; dir: string };
    /** Other packages that need the SDK. */
    dependents?: Dependent[];
    /** Other names under which the program imports the SDK. */
    aliases?: string[];
}

/** One place where a manifest asks for a package. */
export interface Declaration {
    source: TextFile;
    start: number;
    /** As `semver` reads it. Undefined for a URL, a path or a tag. */
    range: string | undefined;
    /** It wins over the declarations that are not overrides. */
    isOverride?: boolean;
    /** The edit that makes it ask for `version`, or else the reason for making none. */
    raise(version: string): Raise | string;
}

/** Puts `text` between the declaration's start and `end`, after which it asks for `range`. */
export interface Raise {
    end: number;
    text: string;
    range: string | undefined;
}

export interface Locked {
    file: string;
    /** Oldest first. A lock file can hold one for each version of Python, or for each alias. */
    versions: [string, ...string[]];
    /** The build uses it whatever the manifest asks for. Otherwise an install replaces one that does not fit. */
    isFinal?: boolean;
}

export interface Dependent {
    name: string;
    file: string;
    /** The releases of the SDK that it accepts, if the file says. */
    range: string | undefined;
}

export interface LeastVersions {
    python?: string | undefined;
    pulumi?: string | undefined;
}

export interface TooOld {
    subject: keyof LeastVersions;
    least: string;
    declaration: Declaration;
}

export const NOT_A_RELEASE = "it takes the package from a URL, a path or a tag";

/** A range that is written in a manifest. */
export function declaredAt(source: TextFile, { text: written, start }: Written, syntax: RangeSyntax): Declaration {
    const range = toSemverRange(written, syntax);
    return {
        source,
        start,
        range,
        raise(version) {
            if (range === undefined) return NOT_A_RELEASE;
            if (excludes(written, version)) return `it rules out ${version} by name`;
            if (!source.text.startsWith(written, start)) return "its version is not written as plain text";
            const text = raiseRange(written, version, syntax);
            return { end: start + written.length, text, range: toSemverRange(text, syntax) };
        },
    };
}

/** The part of a string that follows its first `length` characters. */
export function after({ text, start }: Written, length: number): Written {
    return { text: text.slice(length), start: start + length };
}
