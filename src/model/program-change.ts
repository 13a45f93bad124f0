// A change that only a program's source shows: to a function, an output, a type's name or the package itself.
import { isBefore, type Versions } from "./versions";

export type ProgramChangeKind =
    | "function-removed"
    | "function-renamed"
    | "argument-removed"
    | "argument-required"
    | "argument-renamed"
    | "argument-retyped"
    | "result-removed"
    | "result-renamed"
    | "result-retyped"
    | "output-removed"
    | "output-renamed"
    | "output-retyped"
    | "class-renamed"
    | "class-removed"
    | "module-renamed"
    | "requirement-raised";

export interface ProgramChange {
    kind: ProgramChangeKind;
    /** A resource, a function, a module, or `python` or `pulumi` for a requirement. */
    subject: string;
    /** As it was before the upgrade. "" for the whole subject. */
    path: string;
    release: string;
    /** Types, names or versions, by kind. */
    before?: string | undefined;
    after?: string | undefined;
    /** The path or the function that takes its place. */
    successor?: string | undefined;
    /** The first release on which the fix works. */
    fixSince?: string | undefined;
}

/** A change, with an upgrade that brings it. */
export interface ProgramOccurrence {
    change: ProgramChange;
    versions: Versions;
}

export function programIdOf({ kind, subject, path }: ProgramChange): string {
    return `${kind}:${subject}${path && `.${path}`}`;
}

export function programPolicyOf(
    { fixSince }: ProgramChange,
    from: string,
): "breaking-change" | "breaking-change-on-bump" {
    return fixSince && isBefore(from, fixSince) ? "breaking-change-on-bump" : "breaking-change";
}
