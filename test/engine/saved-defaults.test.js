const assert = require("node:assert/strict");
const { hadOldDefault, possibleWriters } = require("../../dist/src/engine/saved-defaults");
const { tokenOf } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

describe("the release that wrote saved inputs", () => {
    const paths = { rules: { input: "list<object>" }, "rules.age": { input: "string" } };
    const change = { kind: "default-changed", path: "rules.age", before: "OLD", after: null };
    const data = thingDataset({
        sdk: { "1.0.0": paths, "1.5.0": paths, "2.0.0": paths, "3.0.0": paths },
        notes: [{ ...change, since: "2.0.0" }],
    });
    const writersOf = (saved, checked) =>
        possibleWriters(
            data,
            { type: tokenOf("demo.Thing"), savedInputs: { rules: [saved] }, inputs: { rules: checked } },
            "3.0.0",
        );
    const filledIn = { age: "OLD", __defaults: ["age"] };

    it("is the last one that had a default which is gone now, however far back", () => {
        assert.deepEqual(writersOf(filledIn, [{}]), ["1.5.0"]);
    });

    it("is not given away by an edit: a deleted value, a typed one, or a deleted block", () => {
        assert.deepEqual(writersOf({ age: "OLD", __defaults: [] }, [{}]), []);
        for (const checked of [[{ age: "OLD" }], [], undefined]) assert.deepEqual(writersOf(filledIn, checked), []);
    });

    it("rules out only a finding about an old default that state lacks", () => {
        const finding = (more) => ({ type: "change", change: { ...change, ...more }, places: ["rules[0].age"] });
        const stays = (one, saved) => hadOldDefault(one, { rules: [saved] });
        assert.deepEqual([stays(finding(), filledIn), stays(finding(), {})], [true, false]);
        for (const other of [finding({ before: null }), finding({ kind: "type-changed" }), { type: "gap" }])
            assert.ok(stays(other, {}));
    });
});
