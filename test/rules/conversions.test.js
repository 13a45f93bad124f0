const assert = require("node:assert/strict");
const { onlyStopsCompiling } = require("../../dist/rules/conversions");

describe("a value of the wrong type, in a program that runs", () => {
    const isConverted = ([value, after], more) => onlyStopsCompiling({ kind: "type-changed", after, ...more }, value);

    it("is harmless where the plugin converts it", () => {
        const cases = [
            [1, "string"],
            [true, "string"],
            [[{}], "object"],
            [{}, "list<object>"],
            [{ a: 1, b: "2" }, "map<string>"],
            [[1], "list<string>"],
        ];
        assert.deepEqual(
            cases.filter((one) => !isConverted(one)),
            [],
        );
        assert.ok(isConverted([[{}], "object"], { kind: "shape-changed" }));
    });

    it("is a break anywhere else", () => {
        const cases = [
            [[1], "string"],
            [[{}, {}], "object"],
            ["a", "list<object>"],
            [{ a: [1] }, "map<string>"],
            [1, "map<string>"],
            ["a", "int"],
        ];
        assert.deepEqual(
            cases.filter((one) => isConverted(one)),
            [],
        );
        for (const more of [{ consequence: "replaces" }, { kind: "default-changed" }])
            assert.ok(!isConverted([1, "string"], more));
    });
});
