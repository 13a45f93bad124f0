// Writes the JSON Schema of the pack's config, for editors.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { POLICY_DETAILS } from "../rules/policies";
import { EXEMPTION_KEYS, SETTINGS } from "../src/model/settings";
import { LEVELS } from "../src/verdict/config-file";
import { ROOT } from "./paths";

export const SCHEMA_FILE = path.join(ROOT, "docs", "config.schema.json");

/** Pulumi's newer form of the file, which has its own exceptions. */
const VERSION_2 = { version: { const: 2 }, policies: { $ref: "#" }, exceptions: { type: "object" } };

export function configSchema(): object {
    const level = { $ref: "#/definitions/level" };
    const objectOf = (properties: object): object => ({ type: "object", properties, additionalProperties: false });
    const policy = (properties: object): object => ({
        anyOf: [level, objectOf({ enforcementLevel: level, ...properties })],
    });
    const settings = propertiesOf(SETTINGS);
    const exemption = {
        ...objectOf(propertiesOf(EXEMPTION_KEYS)),
        required: ["id", "reason"],
        dependencies: { exact: ["urn"] },
    };
    const policies = Object.entries(POLICY_DETAILS).map(([name, { description }]) => [
        name,
        { description, $ref: "#/definitions/policy" },
    ]);
    const levels = {
        all: { description: "The level of every policy that is not named.", $ref: "#/definitions/policy" },
        settings: policy({ ...settings, exemptions: { ...settings.exemptions, items: exemption } }),
        ...Object.fromEntries(policies),
    };
    return {
        $schema: "http://json-schema.org/draft-07/schema#",
        title: "Config of the gcp-upgrade policy pack",
        definitions: { level: { enum: LEVELS }, policy: policy({}) },
        ...objectOf({ ...levels, environments: { type: "array", items: { type: "string" } }, ...VERSION_2 }),
    };
}

function propertiesOf(keys: typeof SETTINGS): Record<string, object> {
    return Object.fromEntries(
        Object.entries(keys).map(([key, { description, accepts }]) => [key, { description, ...accepts }]),
    );
}

if (require.main === module) writeFileSync(SCHEMA_FILE, `${JSON.stringify(configSchema(), null, 2)}\n`);
