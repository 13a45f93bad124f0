import { existsSync, readFileSync } from "node:fs";
import { PolicyPack } from "@pulumi/policy";
import { TAGS } from "../../rules/policies";
import { createPolicies } from "./policies";

export function startPack(name: string, readmeFile: string): PolicyPack {
    return new PolicyPack(name, {
        displayName: "pulumi-gcp upgrade check",
        description: "Flags the resources that a pulumi-gcp upgrade would break, replace or change.",
        provider: "gcp",
        tags: TAGS,
        enforcementLevel: "advisory",
        policies: createPolicies(),
        get readme(): string {
            return existsSync(readmeFile) ? readFileSync(readmeFile, "utf8") : "";
        },
    });
}
