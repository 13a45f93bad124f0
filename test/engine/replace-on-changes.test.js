const assert = require("node:assert/strict");
const { check } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

describe("`replaceOnChanges`", () => {
    const paths = { a: { input: "string" } };
    function policyOf(note, use) {
        const notes = [{ kind: "default-changed", path: "a", since: "2.0.0", ...note }];
        const data = thingDataset({ sdk: { "1.0.0": paths, "2.0.0": paths }, notes });
        return check("demo.Thing", "1.0.0", "2.0.0", {}, { data, replaceOnChanges: ["a"], ...use }).map(
            ({ policy }) => policy,
        );
    }
    const [gained, lost] = [
        { before: null, after: "NEW" },
        { before: "OLD", after: null },
    ];

    it("makes one replacement of a default that arrives or goes", () => {
        for (const note of [gained, lost]) assert.deepEqual(policyOf(note), ["replacement-risk"]);
    });

    it("replaces nothing where no update is planned at its paths", () => {
        assert.deepEqual(policyOf({ before: "OLD", after: "NEW" }), ["behavior-change"]);
        for (const use of [{ replaceOnChanges: ["b"] }, { ignoreChanges: ["a"] }, { outputs: { a: "NEW" } }])
            assert.deepEqual(policyOf(gained, use), ["behavior-change"]);
    });

    it("leaves a break a break", () =>
        assert.deepEqual(policyOf({ ...lost, consequence: "breaks" }), ["breaking-change"]));
});
