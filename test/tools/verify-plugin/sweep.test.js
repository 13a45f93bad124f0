const assert = require("node:assert/strict");
const { sweep, typesIn } = require("../../../dist/tools/verify-plugin/sweep");
const { worthDeploying } = require("../../../dist/tools/verify-plugin/replays");
const { thingDataset } = require("../../support/datasets");

const INPUTS = {
    name: { input: "string", required: true },
    mode: { input: "string" },
    range: { input: "string" },
    never: { input: "string" },
    rules: { input: "list<object>" },
    "rules.port": { input: "int" },
    "rules.portName": { input: "string" },
};
const dataset = thingDataset({ sdk: { "8.0.0": INPUTS, "9.0.0": { ...INPUTS, "rules.kind": { input: "string" } } } });
const [type] = typesIn(dataset, "8.0.0", "9.0.0");

/** A plugin whose `faults` gives the reasons for which it refuses a config. */
const pluginOf = (version, faults) => ({
    version,
    check: async (_, inputs) => ({
        inputs,
        failures: faults(inputs)
            .filter(Boolean)
            .map((reason) => ({ path: "", reason })),
    }),
});
const older = pluginOf("8.0.0", ({ mode, range, never, rules }) => [
    mode && mode !== "FAST" && `expected mode to be one of ["FAST" ""], got x. Examine values at 'r.mode'.`,
    range && !range.includes("/") && "not a range. Examine values at 'r.range'.",
    never && "no. Examine values at 'r.never'.",
    rules?.some((rule) => !rule.port && !rule.portName) &&
        "one of `rule.0.port,rule.0.port_name` must be specified. Examine values at 'r.rules[0].portName'.",
]);
const newer = pluginOf("9.0.0", ({ mode }) => [mode && "Invalid or unknown key. Examine values at 'r.mode'."]);

describe("the Check sweep", () => {
    it("finds a config that the old plugin accepts for each input, and counts those with none", async () => {
        const { swept, unprobed } = await sweep(dataset, type, older, newer);
        assert.deepEqual(
            swept.map(({ program }) => program),
            [
                { name: "zzprobe" },
                { name: "zzprobe", mode: "FAST" },
                { name: "zzprobe", range: "10.0.0.0/24" },
                { name: "zzprobe", rules: [{ port: 1 }] },
                { name: "zzprobe", rules: [{ portName: "zzprobe" }] },
            ],
        );
        assert.deepEqual(unprobed, ["never"]);
        assert.deepEqual(
            swept.filter(({ failures }) => failures.length > 0).map(({ path }) => path),
            ["mode"],
        );
    });

    it("leaves a block empty where the old plugin allows it", async () => {
        const lenient = pluginOf("8.0.0", () => []);
        const { swept } = await sweep(dataset, type, lenient, newer);
        assert.deepEqual(swept.find(({ path }) => path === "rules").program.rules, [{}]);
    });

    it("deploys the least config, a block that gains an input, and what scan accuses", async () => {
        const { swept } = await sweep(dataset, type, older, newer);
        const chosen = (isAccused) =>
            worthDeploying(dataset, type, swept, ["8.0.0", "9.0.0"], isAccused).map(({ path }) => path);
        assert.deepEqual(
            chosen(() => false),
            ["", "rules"],
        );
        assert.deepEqual(
            chosen(({ path }) => path === "range" || path === "mode"),
            ["", "range", "rules"],
        );
    });
});
