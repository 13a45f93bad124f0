// What is asked of the real plugin about one saved resource, and what comes back.
import { keysOfPlace } from "./paths";
import type { SavedResource } from "./use";

export interface Question {
    resource: SavedResource;
    /** The deployed release. Its plugin is the control: what that does too is not the upgrade's fault. */
    from: string;
    /** The resource's type in the target, which differs after a rename. */
    targetType: string;
    /** The SDK's type of a property in the deployed release, from which a stand-in for a secret is made. */
    typeAt(path: string): string | undefined;
}

/** The resource as the program declares it during a bump. The new plugin has checked these inputs. */
export interface DeclaredResource {
    inputs: unknown;
    providerConfig?: unknown;
    ignoreChanges?: readonly string[] | undefined;
}

/** The plugin is at fault, so other resources are likely to get no answer either. */
export const PLUGIN_FAULTS = ["missing", "no-start", "other-version", "error", "crash", "hang"] as const;

export type Inconclusive =
    (typeof PLUGIN_FAULTS)[number] | "hidden-value" | "no-state" | "needs-api" | "missing-asset" | "also-on-deployed";

/** Places are in the plugin's words, and can hold the user's map keys. */
export type Outcome = Kept | Replaced | Refused | { kind: "inconclusive"; cause: Inconclusive };

interface Kept {
    kind: "same" | "update";
    /** Where the plugin saw a stand-in for a secret or an unknown value, and so cleared nothing. */
    unseen?: string[];
}

export interface Replaced {
    kind: "replace";
    places: string[];
    /** The deployed release's plugin was asked, and does not do it. */
    isControlled: boolean;
    /** With the places in `ignoreChanges`, the plugin kept the resource. */
    isCuredByIgnoring?: boolean;
    /** The plugin plans an update, which `replaceOnChanges` makes a replacement. */
    isByOption?: boolean;
}

export interface Refused {
    kind: "refused";
    places: string[];
    isControlled: boolean;
    /** The refused value may be a refresh's, and not the program's. */
    mayBeRewritten?: boolean;
}

/** `edited`: the program's own change replaces the resource, with or without the upgrade. */
export type BumpOutcome = Outcome | { kind: "edited"; places: string[] };

export const OUTCOMES = ["same", "update", "replace", "refused", "inconclusive"] as const;
export type OutcomeCounts = Record<Outcome["kind"], number>;

/** `disks[0].type` is `disks.type`. */
export function pathOfPlace(place: string): string {
    return keysOfPlace(place)
        .filter((key) => !/^\d+$/.test(key))
        .join(".");
}
