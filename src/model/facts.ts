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

/** data/plugin: what a release's real plugin did with the configs and the state of older ones, by the older release. */
export type PluginState = Record<string, Observation>;

export interface Observation {
    /** Resource only, and always there: whether state could be made for a Diff. Its configs went to Check either way. */
    replayed?: boolean;
    /** Only refusals that no other source explains. */
    refuses?: { readOnly: true } | { oneOf: string[] };
    replaces?: Replacement;
    /** The least config plans an update of it. */
    updates?: true;
}

/** The plugin replaces a resource whose program did not change, over this property. */
export interface Replacement {
    /** How the programs had the input: left out, an empty block, or set. That of `effectiveLabels` is `labels`. */
    when: ("unset" | "empty" | "set")[];
    /** What old state holds there, where mending that prevents it: no value, an empty list or map, or a whole URL. */
    state?: "nothing" | "empty" | "link";
    /** What the new plugin fills in for the input. */
    default?: Scalar;
    /** `if-reported`: only against an API that reports the value. Missing where no refresh could be faked. */
    refresh?: "cures" | "if-reported" | "fails";
    /** The other steps that prevented it. `pin` sets the input to what state has, or leaves it out. */
    cures: ("pin" | "ignore-changes" | "edit-state")[];
}
