import type { Condition } from "./note-schema";
import type { Unsure } from "./truth";

/** Why a finding is only possible. */
export type Doubt =
    /** A value that decides it cannot be read, cannot be told from a default, or is in state that is not at hand. */
    | { kind: Unsure }
    /** The source skips the release at one end of the upgrade, so the change can lie just outside it. */
    | { kind: "undated"; end: "from" | "to"; version: string }
    | { kind: "version-guessed" }
    /** A rehearsal saw it, and could not ask the deployed release's plugin whether that does the same. */
    | { kind: "no-control"; version: string }
    /** The harm depends on more than the inputs. Some saved state settles that, or there is a reason why none can. */
    | { kind: "live-state"; settledBy?: Condition | undefined; unsettled?: string | undefined }
    /** Only state that was last written before this release is harmed. */
    | { kind: "old-state"; before: string; settledBy?: Condition | undefined }
    /** Measured on the Terraform provider, over state that Pulumi's build may have filled in. */
    | { kind: "state-may-have-it" }
    /** Measured on a provider that lacks the beta inputs. */
    | { kind: "beta-input" };

export const MAYBE_REFRESHED: Doubt = {
    kind: "live-state",
    unsettled: "a refresh may have rewritten the saved input, so look at what the program passes",
};

/** A URL or a full resource name, as Google's APIs give a reference back however it was sent. */
export function isApiSpelling(value: unknown): boolean {
    return typeof value === "string" && /^(https:)?\/\//.test(value);
}
