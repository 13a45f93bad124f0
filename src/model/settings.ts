// What users write in a config.

export const TARGET_VARIABLE = "GCP_UPGRADE_TARGET";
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

interface KeyDefinition {
    description: string;
    /** JSON Schema for its value. */
    accepts: object;
}

const TEXT = { type: "string", pattern: "\\S" };
const BOOLEAN = { type: "boolean" };

/** The pack's checks, the Pulumi Cloud console and docs/config.schema.json all take their keys from these two. */
export const SETTINGS: Record<string, KeyDefinition> = {
    targetVersion: {
        description: `The release to look ahead to, such as 9.37.0, 9 or latest. "${PROGRAM}" only guards bumps. Defaults to ${TARGET_VARIABLE}, else the newest release in the dataset.`,
        accepts: { type: "string" },
    },
    fromVersion: {
        description: `"${DEPLOYED}" (the default) reads each resource's version from saved state. A release stands in where state has none. "${PROGRAM}" reads no state, so bumps are not guarded.`,
        accepts: { type: "string" },
    },
    strict: {
        description: "If true, a possible break or replacement is reported like a certain one.",
        accepts: BOOLEAN,
    },
    noAction: {
        description: '"show" (the default) or "hide" the findings that ask nothing of you.',
        accepts: { enum: ["show", "hide"] },
    },
    exemptions: {
        description: "Findings to leave out. An expired or malformed entry is reported and exempts nothing.",
        accepts: { type: "array" },
    },
};

export const EXEMPTION_KEYS: Record<keyof Exemption, KeyDefinition> = {
    id: { description: "Required. A finding id, in which * matches any text.", accepts: TEXT },
    urn: { description: "A resource's URN, in which * matches any text. Defaults to all.", accepts: TEXT },
    exact: { description: "If true, a * in urn matches only itself.", accepts: BOOLEAN },
    reason: { description: "Required. Why the finding is accepted.", accepts: TEXT },
    expires: {
        description: "The last day on which it applies, as YYYY-MM-DD in UTC.",
        accepts: { type: "string", format: "date" },
    },
    onBump: {
        description: "If true, it also accepts the break or replacement in the deploy that bumps the version.",
        accepts: BOOLEAN,
    },
};

export const SETTING_NAMES = Object.keys(SETTINGS);
