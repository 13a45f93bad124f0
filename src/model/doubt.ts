import type { Unsure } from "./truth";

/** Why a finding is only possible. */
export type Doubt =
    /** A value that decides it cannot be read, or cannot be told from a default. */
    | { kind: Unsure }
    /** The source skips the release at one end of the upgrade, so the change can lie just outside it. */
    | { kind: "undated"; end: "from" | "to"; version: string }
    | { kind: "version-guessed" }
    | { kind: "live-state" }
    /** Only state that was last written before this release is harmed. */
    | { kind: "old-state"; before: string }
    /** Measured on the Terraform provider, over state that Pulumi's build may have filled in. */
    | { kind: "state-may-have-it" }
    /** Measured on a provider that lacks the beta inputs. */
    | { kind: "beta-input" };
