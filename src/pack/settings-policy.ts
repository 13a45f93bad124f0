// What the Pulumi Cloud console shows for the `settings` policy.

import type { Policy } from "@pulumi/policy";
import { TAGS } from "../../rules/policies";

export const SETTINGS_DETAILS: Omit<Policy, "name"> = {
    displayName: "Upgrade settings",
    description: "Holds the settings for all policies. Reports nothing and changes nothing.",
    severity: "low",
    tags: [...TAGS, "settings"],
    remediationSteps:
        "Keep this policy at `remediate`: only there can the pack tell your values from the provider's defaults.",
    // The engine fails every preview over a value that the schema rejects, so this has no types: the pack checks them.
    configSchema: {
        properties: {
            targetVersion: {
                description:
                    "The pulumi-gcp release to check against, such as 9.37.0, 9, 9.x, ^9.0.0 or latest; or program, for the one that it asks for. " +
                    "Defaults to the variable GCP_UPGRADE_TARGET, else the newest release in the dataset.",
            },
            fromVersion: {
                description:
                    "The deployed release. Used where a provider's own version is missing, or has reached the " +
                    "target or its major line, as in the pull request that bumps it. Or deployed, to read it from saved state.",
            },
            strict: {
                description: "true or false. If true, a possible break or replacement is reported like a certain one.",
            },
            noAction: { description: "show (the default) or hide: findings that ask nothing of you." },
            exemptions: {
                description: "Findings to leave out. An expired or malformed entry is reported and exempts nothing.",
                items: {
                    properties: {
                        id: { description: "Required. A finding id, in which * matches any text." },
                        urn: { description: "A resource's URN, in which * matches any text. Defaults to all." },
                        exact: { description: "If true, a * in urn is only itself." },
                        reason: { description: "Required. Why the finding is accepted." },
                        expires: { description: "The last day on which it applies, as YYYY-MM-DD in UTC." },
                    },
                },
            },
        },
    },
};
