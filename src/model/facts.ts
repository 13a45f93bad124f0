// The shapes stored under data/. docs/maintainers/data.md describes them for readers.

export const FORMAT_VERSION = 1;

/** States at the releases where they changed, oldest first. Null means absent. */
export type Timeline<State> = [release: string, state: State | null][];

/** One release of one source: resource name, then dotted path ("" is the resource itself), then state. */
export type Snapshot<State> = Map<string, Map<string, State>>;

export interface Release {
    version: string;
    /** What was read: a file name, or a provider's name and version. */
    origin: string;
    sha256: string;
    /** Figures about the reading, such as how many inputs could not be measured. */
    counts?: Record<string, number>;
}

export interface TableIndex {
    formatVersion: number;
    releases: Release[];
    /** Accepted digests of each service file. There are two only while an update is under way. */
    services: Record<string, string[]>;
}

export type Scalar = string | number | boolean;

/** data/sdk: what the SDK's types say. */
export interface SdkState {
    /** Resource only. */
    token?: string;
    aliases?: string[];
    importable?: true;
    /** Resource only: this name is gone, and the named resource has an alias for it. */
    renamedTo?: string;
    /** `string`, `int`, `number`, `bool`, `any`, `asset`, `archive`, `object`, `list<…>` or `map<…>`. */
    input?: string;
    output?: string;
    required?: true;
    /** An optional top-level input whose output is always set. */
    computed?: true;
    secret?: true;
    deprecated?: true;
    /** The sibling input or the resource that the deprecation notice points to. */
    successor?: string;
}

/** data/typings: nested inputs that are computed. Others have no entry. */
export interface TypingsState {
    computed: true;
}

/** data/provider: what the provider did when asked. A missing key is unknown unless its comment says otherwise. */
export interface MeasuredState {
    /** Resource only: the Terraform resource that was probed. */
    terraform?: string;
    /** Resource only: it was probed on the beta provider, so an input that is not listed cannot be set. */
    beta?: true;
    /** The value planned for an unset input. Null: measured, and there is none. */
    default?: Scalar | null;
    /** From the schema, so missing means false. */
    computed?: true;
    required?: true;
    unordered?: true;
    /** From the schema, so missing means no limit. */
    minItems?: number;
    maxItems?: number;
    /** Whether an edit plans a replacement. */
    replaces?: boolean;
    /** The only values accepted (of the items, for a list). Null: measured, and not limited to a list. */
    allowed?: Scalar[] | null;
    /** Of the usual ways to spell a reference or a path, those that are refused. Only on inputs that hold one. */
    rejectedPrefixes?: string[];
    /** Cross-field rules, with full paths. Present, even if empty, once they were measured for this input. */
    rules?: CrossFieldRules;
    /** An unchanged config plans a replacement over state from before this default. */
    upgradeReplaces?: true;
}

export interface CrossFieldRules {
    /** This input may not be set together with any of these. */
    conflictsWith?: string[];
    /** When this input is set, all of these must be. */
    requiredWith?: string[];
    /** Groups include this input, and apply wherever its parent is present. */
    exactlyOneOf?: string[];
    atLeastOneOf?: string[];
}

/** data/schema-versions.json: the version of a resource's state schema where it is first seen, and at each rise. */
export type SchemaVersions = Record<string, [release: string, schemaVersion: number][]>;

/** One release, as a reader gives it. */
export interface Reading<State> {
    release: Release;
    snapshot: Snapshot<State>;
}

export type { Observation, PluginState, Replacement } from "./plugin-facts";
