// One difference between two releases, for one resource type. A rule decides whether a resource is affected.

import type { Doubt } from "./doubt";
import type { Replacement, Scalar } from "./facts";
import type { Note } from "./note-schema";
import type { Versions } from "./versions";

/** The details of each kind of change. They are optional because a note can report a change without them. */
interface DetailsByKind {
    /** `aliased`: the successor has an alias for it, so switching keeps the live resource. */
    "resource-removed": { aliased?: boolean };
    "input-removed": unknown;
    "input-renamed": TypeChange;
    "input-read-only": unknown;
    "input-required": unknown;
    "type-changed": TypeChange;
    "shape-changed": TypeChange;
    /** The accepted values. Null is any value. */
    "value-removed": { before?: Scalar[] | null | undefined; after?: Scalar[] };
    validation: { constraints?: Constraint[] };
    "default-changed": DefaultChange;
    "became-computed": unknown;
    "no-longer-computed": unknown;
    "forces-replacement": unknown;
    "became-unordered": unknown;
    behavior: unknown;
    deprecated: unknown;
    "known-bad-release": unknown;
    "plugin-replaces": unknown;
    "plugin-rejects": unknown;
}

export type ChangeKind = keyof DetailsByKind;
export type ChangeOf<Kind extends ChangeKind> = {
    [One in Kind]: ChangeBase & { kind: One } & DetailsByKind[One];
}[Kind];
export type Change = ChangeOf<ChangeKind>;

/** Different sources can report one change as different kinds. At one path, kinds of one family count as the same. */
const FAMILIES: Record<ChangeKind, ChangeKind> = {
    "resource-removed": "resource-removed",
    "input-removed": "input-removed",
    "input-renamed": "input-removed",
    "input-read-only": "input-removed",
    "input-required": "input-required",
    "type-changed": "type-changed",
    "shape-changed": "type-changed",
    "value-removed": "value-removed",
    validation: "validation",
    "default-changed": "default-changed",
    "became-computed": "default-changed",
    "no-longer-computed": "default-changed",
    "forces-replacement": "forces-replacement",
    "became-unordered": "became-unordered",
    behavior: "behavior",
    deprecated: "deprecated",
    "known-bad-release": "known-bad-release",
    "plugin-replaces": "plugin-replaces",
    "plugin-rejects": "plugin-rejects",
};

export const CHANGE_KINDS = Object.keys(FAMILIES) as ChangeKind[];

export function familyOf(kind: ChangeKind): ChangeKind {
    return FAMILIES[kind];
}

export interface ChangeBase {
    resource: string;
    /** "" for the whole resource. */
    path: string;
    release: string;
    evidence: Evidence[];
    /** Why it is not certain that the upgrade brings this harm. */
    doubt?: Doubt | undefined;
    /** Overrides the usual consequence of its kind. */
    consequence?: "breaks" | "replaces" | "behavior" | undefined;
    /** The first later release that no longer has the change. */
    fixedIn?: string | undefined;
    remedy?: Remedy;
    note?: NoteDetails;
    /** Set where the id needs `@<release>` to tell it from another. */
    versioned?: boolean;
}

export type Evidence = "sdk" | "typings" | "provider" | "plugin" | "note";

/** What is known about the fix. */
export interface Remedy {
    /** The input or the resource that takes over. */
    successor?: string | undefined;
    /** The first release on which the fix works. */
    since?: string | undefined;
    /** Editing this input plans a replacement. */
    editReplaces?: boolean;
    /** What prevented the replacement on the real plugin, and the property that caused it. */
    tried?: Replacement & { property: string };
}

/** What notes add to a change. */
export interface NoteDetails
    extends Pick<
        Note,
        "when" | "settledBy" | "ruledOutUnless" | "stateBefore" | "action" | "mattersWhen" | "harmless" | "edit"
    > {
    words: Partial<Words>;
    links: string[];
}

/** What changes, what that does to a resource, and the fix. `{place}` stands for the exact place. */
export interface Words {
    change: string;
    effect: string;
    fix: string;
}

interface TypeChange {
    before?: string | undefined;
    after?: string | undefined;
}

export interface DefaultChange {
    /** Null is no default. */
    before?: Scalar | null;
    after?: Scalar | null;
    /** The input does not exist before the upgrade. */
    newInput?: boolean;
    /** An unset input is left to the API afterwards. */
    computed?: boolean;
}

/** A check that the provider starts to make. Groups include the input itself. */
export type Constraint =
    | { rule: "conflictsWith" | "requiredWith" | "atMostOneOf"; paths: string[] }
    /** `wasFilledIn` is a member with the default that it has before the upgrade. */
    | { rule: "atLeastOneOf"; paths: string[]; wasFilledIn?: { path: string; value: Scalar } }
    | { rule: "minItems" | "maxItems"; limit: number }
    | { rule: "rejectedPrefixes"; prefixes: string[] };

/** A change, with an upgrade that brings it. */
export interface Occurrence {
    change: Change;
    versions: Versions;
}

export interface OutputChange {
    kind: "output-removed" | "output-retyped" | "output-no-longer-secret";
    path: string;
    release: string;
    before?: string;
    after?: string;
}
