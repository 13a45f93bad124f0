import type { Scalar } from "./format";
import type { ChangeKind } from "./kinds";
import type { Condition } from "./note-schema";

export type Evidence = "sdk" | "typings" | "provider" | "note";

/** What changes, what that does to a resource, and the fix. `{place}` stands for the exact place. */
export interface Words {
    change: string;
    effect: string;
    fix: string;
}

/** A check that the provider starts to make. Groups include the input itself. */
export type Constraint =
    | { rule: "conflictsWith" | "requiredWith" | "atMostOneOf" | "atLeastOneOf"; paths: string[] }
    | { rule: "minItems" | "maxItems"; limit: number }
    | { rule: "rejectedPrefixes"; prefixes: string[] };

/** One difference between two releases, for one resource type. Rules decide whether a resource is affected. */
export interface Change {
    kind: ChangeKind;
    resource: string;
    /** "" for the whole resource. */
    path: string;
    release: string;
    evidence: Evidence[];
    /** Types, defaults or allowed values, by kind. Null is none; a missing `before` is a new input, or unknown. */
    before?: Scalar | Scalar[] | null | undefined;
    after?: Scalar | Scalar[] | null | undefined;
    constraints?: Constraint[];
    /** The input does not exist before the upgrade. */
    newInput?: boolean;
    /** An unset input is left to the API afterwards. */
    computed?: boolean;
    /** Editing this input plans a replacement, so a fix that edits it needs a warning. */
    editReplaces?: boolean;
    /** The successor has an alias for the removed resource, so switching keeps the live one. */
    aliased?: boolean;
    successor?: string | undefined;
    /** The first release on which the fix works. */
    fixSince?: string | undefined;
    fixedIn?: string | undefined;
    when?: Condition | undefined;
    consequence?: "breaks" | "replaces" | "behavior" | undefined;
    /** Why it is not certain that the upgrade brings this change. */
    doubt?: string | undefined;
    words?: Partial<Words>;
    links?: string[];
    /** Set where the id needs `@<release>` to tell it from another. */
    versioned?: boolean;
}

export function idOf({ kind, resource, path, release, versioned }: Change): string {
    if (kind === "known-bad-release") return `${kind}:${resource}@${release}`;
    return `${kind}:${resource}${path && `.${path}`}${versioned ? `@${release}` : ""}`;
}

const FAMILIES: Partial<Record<ChangeKind, ChangeKind>> = {
    "input-renamed": "input-removed",
    "input-read-only": "input-removed",
    "shape-changed": "type-changed",
    "became-computed": "default-changed",
    "no-longer-computed": "default-changed",
};

/** Kinds of one family, at one path, are one change as different sources see it. */
export function familyOf(kind: ChangeKind): ChangeKind {
    return FAMILIES[kind] ?? kind;
}
