// What the Pulumi Cloud console shows for the `settings` policy.

import type { Policy } from "@pulumi/policy";
import { TAGS } from "../../rules/policies";
import { EXEMPTION_KEYS, SETTINGS } from "../model/settings";

export const SETTINGS_DETAILS: Omit<Policy, "name"> = {
    displayName: "Upgrade settings",
    description: "Holds the settings for all policies. Reports nothing and changes nothing.",
    severity: "low",
    tags: [...TAGS, "settings"],
    remediationSteps:
        "Leave this policy at `remediate` if you can. There the pack can tell your values from the provider's defaults.",
    // The engine fails every preview over a value that the schema rejects, so this has no types: the pack checks them.
    configSchema: {
        properties: {
            ...described(SETTINGS),
            exemptions: { ...described(SETTINGS).exemptions, items: { properties: described(EXEMPTION_KEYS) } },
        },
    },
};

function described(keys: Record<string, { description: string }>): Record<string, { description: string }> {
    return Object.fromEntries(Object.entries(keys).map(([key, { description }]) => [key, { description }]));
}
