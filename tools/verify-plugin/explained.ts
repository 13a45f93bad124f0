// Disagreements that are understood, and that no real program meets as the plugin's answer suggests.
import type { Explanation } from "./report";

export const EXPLANATIONS: Explanation[] = [
    {
        kind: "false alarm",
        about: /^(type|shape)-changed:/,
        why: "The plugin converts a value of the old type, but a typed program does not compile.",
    },
    {
        kind: "false alarm",
        about: /^input-removed:apigee\.KeystoresAliasesKeyCertFile\.certsInfo$/,
        why: "The SDK drops the input, so a program that sets it fails before the plugin is asked.",
    },
    {
        kind: "false alarm",
        about: /^validation:storage\.Notification\.topic$/,
        why: "The plugin does replace over a bare topic name. The control hides that, as it replaces its own state too.",
    },
    {
        kind: "missed",
        about: /\.name$/,
        said: /^"name" \(""\)/,
        why: "Only the fake API creates a resource with an empty name.",
    },
    {
        kind: "missed",
        about: /^organizations\.Project\.name$/,
        said: /^"r" name must be/,
        why: "The made-up resource's own name is too short to serve as a project's name.",
    },
    {
        kind: "missed",
        about: /^accesscontextmanager\.ServicePerimeters\..*\.ingressPolicies$/,
        said: /crash/,
        why: "The plugin crashes on an ingress policy with no field at all, which allows nothing.",
    },
];
