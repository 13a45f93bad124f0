const assert = require("node:assert/strict");
const { readableConfig, readableState } = require("../../dist/src/plugin/stand-ins");
const { HiddenValue } = require("../../dist/src/plugin/wire");
const { secret } = require("../support/analysis");

const ENCRYPTED = { ...secret(), ciphertext: "x" };
const DELTA = "__pulumi_raw_state_delta";
const TYPES = { password: "string", port: "int", settings: "object", certs: "list<object>" };

const readable = (inputs, outputs, { from = "8.0.0", providerConfig, declared } = {}) =>
    readableState({ resource: { inputs, outputs, providerConfig }, from, typeAt: (path) => TYPES[path] }, declared);

describe("standing in for encrypted secrets", () => {
    it("rebuilds the merged labels as the deployed release wrote them, and does not call them a guess", () => {
        const labelsOf = (options) => {
            const outputs = { metadata: { effectiveLabels: ENCRYPTED } };
            const { saved, guessed } = readable(
                { metadata: { labels: { __defaults: [], team: "a" } } },
                outputs,
                options,
            );
            assert.deepEqual(guessed, []);
            return saved.outputs.metadata.effectiveLabels;
        };
        assert.deepEqual(labelsOf({}), { "goog-pulumi-provisioned": "true", team: "a" });
        assert.deepEqual(labelsOf({ from: "7.38.0" }), { team: "a" });
        const providerConfig = { defaultLabels: '{"env":"prod","team":"b"}', addPulumiAttributionLabel: "false" };
        assert.deepEqual(labelsOf({ providerConfig }), { env: "prod", team: "a" });
    });

    it("gives an input and its output one value of the right type, which Check does not validate", () => {
        const both = { password: ENCRYPTED, port: ENCRYPTED };
        const { saved, program, guessed } = readable(both, both);
        assert.deepEqual(saved.inputs, { password: "stand-in", port: 1 });
        assert.deepEqual(saved.outputs, saved.inputs);
        assert.match(program.password, /^04da6b54-/);
        assert.deepEqual(guessed, ["password", "port"]);
    });

    it("leaves an output empty where the program sets no such input", () => {
        assert.deepEqual(readable({}, { password: ENCRYPTED, certs: ENCRYPTED }).saved.outputs, {
            password: "",
            certs: [],
        });
    });

    it("takes an encrypted block from the program, and gives up without one", () => {
        const both = { settings: ENCRYPTED };
        assert.throws(() => readable(both, both), HiddenValue);
        const declared = { inputs: { settings: { ...secret(), value: { tier: "small" } } } };
        assert.deepEqual(readable(both, both, { declared }).saved.outputs, { settings: { tier: "small" } });
    });

    it("drops the bridge's record of the raw state only where a stand-in may not fit it", () => {
        const keeps = (outputs) => DELTA in readable({}, { [DELTA]: { obj: {} }, ...outputs }).saved.outputs;
        assert.ok(keeps({ password: ENCRYPTED, pulumiLabels: ENCRYPTED }));
        assert.ok(!keeps({ certs: ENCRYPTED }));
        assert.ok(!keeps({ [DELTA]: { obj: { ps: { size: ENCRYPTED } } } }));
    });

    it("takes a hidden project from the outputs, and never passes a credential on", () => {
        const config = { project: ENCRYPTED, region: "eu", credentials: "key", defaultLabels: ENCRYPTED };
        const expected = { project: "acme", region: "eu", accessToken: "made-up" };
        assert.deepEqual(readableConfig(config, { project: "acme", region: "us" }), expected);
    });
});
