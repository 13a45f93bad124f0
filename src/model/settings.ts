// What users write in a config.

export const TARGET_VARIABLE = "GCP_UPGRADE_TARGET";
export const SETTING_NAMES = ["targetVersion", "fromVersion", "strict", "exemptions"];

export interface Exemption {
    id: string;
    urn?: string;
    reason: string;
    /** The last day on which it applies, in UTC. */
    expires?: string;
}

/** One of Pulumi's own policy exceptions, for one policy and one exact URN. Its `id` is its name in the config. */
export interface PolicyException extends Exemption {
    urn: string;
    policy: string;
}
