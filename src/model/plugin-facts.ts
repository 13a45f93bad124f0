// The shapes stored under data/plugin.
import type { Scalar } from "./facts";

/** data/plugin: what a release's real plugin did with the configs and the state of older ones, by the older release. */
export type PluginState = Record<string, Observation>;

export interface Observation {
    /** Resource only: whether fresh state could be made for a Diff. Its configs went to Check either way. */
    replayed?: boolean;
    /** Only refusals that no other source explains. */
    refuses?: { readOnly: true } | { oneOf: string[] };
    replaces?: Replacement;
    /** The least config plans an update of it. */
    updates?: true;
    /** Resource only: lived-in state was replayed too. That is state after a refresh, or with empty values or changed lists. */
    livedIn?: true;
    /** What only lived-in state shows, one for each mix of program and state. */
    replacesLivedIn?: Replacement[];
}

/** The plugin replaces a resource whose program did not change, over this property. */
export interface Replacement {
    /** How the programs had the input: left out, empty, or set. That of `effectiveLabels` is `labels`. */
    when: ("unset" | "empty" | "set")[];
    /** The block around the input, where the programs left all of that out. */
    leftOut?: string;
    /**
     * What old state holds there: no value, an empty one, a whole URL, or a list in another order or with more items than
     * the program's. In fresh state, only where mending it prevents the replacement.
     */
    state?: "nothing" | "empty" | "link" | "reordered" | "longer";
    /** What the new plugin fills in for the input. */
    default?: Scalar;
    /** `if-reported`: only against an API that reports the value. Missing where no refresh could be faked. */
    refresh?: "cures" | "if-reported" | "fails";
    /** The other steps that prevented it. `pin` sets the input to what state has, or leaves it out. */
    cures: ("pin" | "ignore-changes" | "edit-state")[];
}
