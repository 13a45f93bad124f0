// What is asked of the real plugin about one saved resource, and what comes back.
import type { SavedResource } from "./use";

export interface Question {
    resource: SavedResource;
    /** The deployed release, whose plugin is the control. */
    from: string;
    /** Its type's token in the target, which differs after a rename. */
    targetType: string;
}

export type Inconclusive = "hidden-value" | "no-state" | "error" | "crash" | "hang" | "also-on-deployed";

export type Outcome =
    | { kind: "same" | "update" }
    /** `places` are the plugin's words for where, and can hold the user's map keys. `isControlled`: the deployed plugin does not do it. */
    | { kind: "replace" | "refused"; places: string[]; isControlled: boolean }
    | { kind: "inconclusive"; cause: Inconclusive };

export const OUTCOMES = ["same", "update", "replace", "refused", "inconclusive"] as const;
export type OutcomeCounts = Record<Outcome["kind"], number>;
