const assert = require("node:assert/strict");
const { Reconciler } = require("../../dist/src/engine/rehearsal");
const { PluginCheck } = require("../../dist/src/pack/plugin-check");
const { dataset, tokenOf } = require("../support/analysis");

describe("the plugin's check in the pack", () => {
    it("says once that the plugin is missing, and keeps the rules' findings", async () => {
        const type = tokenOf("pubsub.Topic");
        const stack = ["a", "b"].map((id) => ({
            urn: `urn:pulumi:dev::app::${type}::${id}`,
            id,
            type,
            version: "9.0.0",
            outputs: { id },
        }));
        const check = new PluginCheck(new Reconciler(dataset.sdk, {}), stack);
        const answers = [];
        for (const saved of stack) {
            const { findings, isAnswered } = await check.review(
                [{ id: "rule" }],
                saved,
                { type, inputs: {} },
                { from: "9.0.0", to: "9.999.0" },
            );
            answers.push([isAnswered, ...findings.map(({ id }) => id)]);
        }
        assert.deepEqual(answers, [
            [false, "rule", "plugin-unanswered:Provider"],
            [false, "rule"],
        ]);
    });
});
