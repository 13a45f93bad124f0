// What a rule asks to be done to one input. It is the same for every language.

import type { Scalar } from "./facts";

/** An object is a block, by wire names. */
export type NewValue = Scalar | Record<string, Scalar>;

export type Edit =
    /** `to` starts beside the input. With two keys, the first is a new block. */
    | { kind: "rename"; to: string[] }
    | { kind: "remove" }
    /** With `sibling`, that key beside the input is set in its place. */
    | { kind: "set"; value: NewValue; sibling?: string }
    /** An item into a list of it, and back. */
    | { kind: "wrap" }
    | { kind: "unwrap" }
    /** Each number and boolean in a map becomes text. */
    | { kind: "quote-values" };

/** The edits, all to be made together, or else the reason for making none. It follows "because". */
export type EditPlan = Edit[] | { leave: string };

/** What a rule may know of the place that it edits. */
export interface EditSite {
    /** As the rule's `affects` saw it. */
    value: unknown;
    /** What every stack's saved state holds there, if that is known and is fit to print. */
    saved: Scalar | undefined;
    /** Whether a key beside it is written. Undefined where that is not certain. */
    hasSibling(key: string): boolean | undefined;
    /** The value of one of the resource's top-level inputs. */
    input(key: string): unknown;
}
