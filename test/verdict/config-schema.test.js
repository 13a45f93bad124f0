const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const Ajv = require("ajv");
const addFormats = require("ajv-formats");
const { configSchema, SCHEMA_FILE } = require("../../dist/tools/config-schema");
const { preset } = require("../support/programs");

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

describe("the config's JSON Schema", () => {
    const isValid = addFormats(new Ajv()).compile(configSchema());
    const exempting = (entry) => ({ settings: { exemptions: [{ id: "*", reason: "r", ...entry }] } });

    it("is up to date; if not, run `npm run generate:schema`", () => {
        assert.deepEqual(readJson(SCHEMA_FILE), configSchema());
    });

    it("accepts the presets, and each form of the file", () => {
        const presets = ["advisory", "enforcing", "bump"].map((name) => readJson(preset(name)));
        const versioned = { version: 2, policies: presets[0], exceptions: {} };
        for (const config of [...presets, versioned, exempting({ onBump: true, expires: "2027-01-31" })])
            assert.ok(isValid(config), JSON.stringify(isValid.errors));
    });

    it("refuses what the pack reports as a mistake", () => {
        const wrong = [
            { "breaking-chnage": "mandatory" },
            { coverage: "blocking" },
            { settings: { exemptons: [] } },
            { settings: { targetVersion: 9 } },
            ...[{ onBump: "yes" }, { expires: "2027-02-30" }, { reason: " " }, { exact: true }].map(exempting),
        ];
        assert.deepEqual(wrong.filter(isValid), []);
    });
});
