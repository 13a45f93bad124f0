// What users write in a config.

export const TARGET_VARIABLE = "GCP_UPGRADE_TARGET";
export const SETTING_NAMES = ["targetVersion", "fromVersion", "strict", "noAction", "exemptions"];
/** For `fromVersion`: each resource's version in the stack's saved state. */
export const DEPLOYED = "deployed";
/** For either version: the one that the program asks for. */
export const PROGRAM = "program";

/** The settings that decide what is checked. */
export interface CheckOptions {
    /** Exact versions. */
    target: string;
    fromVersion: string | undefined;
    strict: boolean;
}

export interface Exemption {
    id: string;
    urn?: string;
    /** A `*` in `urn` is only itself, as in the name of a wildcard DNS record. */
    exact?: boolean;
    reason: string;
    /** The last day on which it applies, in UTC. */
    expires?: string;
    /** Accepts the harm itself, in the deploy that bumps the version. */
    onBump?: boolean;
}

/** One of Pulumi's own policy exceptions, for one policy and one exact URN. Its `id` is its name in the config. */
export interface PolicyException extends Exemption {
    urn: string;
    policy: string;
}
