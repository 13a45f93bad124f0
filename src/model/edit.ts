// What a rule asks to be done to one input. It is the same for every language.

import type { Scalar } from "./facts";

export type Edit =
    /** `to` starts beside the input. With two keys, the first is a new block. */
    | { kind: "rename"; to: string[] }
    | { kind: "remove" }
    /** An object is an empty block. */
    | { kind: "set"; value: Scalar | Record<string, never> }
    /** An item into a list of it, and back. */
    | { kind: "wrap" }
    | { kind: "unwrap" };

/** The edits, all to be made together, or else the reason for making none. It follows "because". */
export type EditPlan = Edit[] | { leave: string };

/** What a rule may know of the place that it edits. */
export interface EditSite {
    /** As the rule's `affects` saw it. */
    value: unknown;
    /** What every stack's saved state holds there, if that is known and is fit to print. */
    saved: Scalar | undefined;
    /** Whether a key beside it is written, or may be. */
    hasSibling(key: string): boolean;
}
