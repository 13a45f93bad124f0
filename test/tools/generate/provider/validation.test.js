const assert = require("node:assert/strict");
const fc = require("fast-check");
const { readComplaint } = require("../../../../dist/tools/generate/provider/diagnostics");
const { separatingGroups } = require("../../../../dist/tools/generate/provider/packing");
const { measureValidation } = require("../../../../dist/tools/generate/provider/validation");
const { fakeProvider } = require("../../../support/fake-provider");

function measure(specs) {
    const { oracle, schema } = fakeProvider(specs);
    return measureValidation(oracle, "google_thing", schema);
}

describe("measuring validation", () => {
    it("reads allowed values with their types, and item limits", async () => {
        const facts = await measure({
            mode: { enum: ["B", "A", ""] },
            port: { type: "number", enum: [443, 80] },
            tags: { shape: "list", limit: 3 },
            on: { type: "bool" },
        });
        assert.deepEqual(facts, {
            mode: { allowed: ["A", "B"], rules: {} },
            port: { allowed: [80, 443], rules: {} },
            tags: { allowed: null, maxItems: 3, rules: {} },
            on: { rules: {} },
        });
    });

    it("gets inside blocks that exclude or need each other", async () => {
        const exactlyOneOf = ["a", "b"];
        const inner = (path) => ({ x: { enum: ["X"], requiredWith: [`${path}.y`] }, y: {} });
        const facts = await measure({
            a: { exactlyOneOf, requiredWith: ["c"], fields: inner("a") },
            b: { exactlyOneOf, fields: inner("b") },
            c: {},
        });
        assert.deepEqual(facts.a.rules, { exactlyOneOf, requiredWith: ["c"] });
        assert.deepEqual(facts["a.x"], { allowed: ["X"], rules: { requiredWith: ["a.y"] } });
        assert.deepEqual(facts["b.x"], { allowed: ["X"], rules: { requiredWith: ["b.y"] } });
    });

    it("leaves unknown what lies in a block that no config can satisfy", async () => {
        const facts = await measure({
            a: { conflictsWith: ["b"], requiredWith: ["b"], fields: { x: { enum: ["X"] } } },
            b: {},
        });
        assert.deepEqual([facts.a, facts["a.x"]], [{}, {}]);
    });

    it("finds any mix of conflicts and requirements", async () => {
        const paths = ["a", "b", "c", "d", "e", "f"].map((name) => `box.${name}`);
        const links = fc.array(fc.constantFrom("none", "none", "conflictsWith", "requiredWith"), {
            minLength: 36,
            maxLength: 36,
        });
        const property = fc.asyncProperty(links, async (kinds) => {
            const rules = paths.map((_, row) => {
                const own = {};
                for (const [column, other] of paths.entries()) {
                    const kind = kinds[row * 6 + column];
                    if (kind !== "none" && column !== row) own[kind] = [...(own[kind] ?? []), other];
                }
                return own;
            });
            const facts = await measure({
                box: { fields: Object.fromEntries(paths.map((path, at) => [path.slice(4), rules[at]])) },
            });
            assert.deepEqual(
                paths.map((path) => facts[path].rules),
                rules,
            );
        });
        await fc.assert(property, { seed: 5, numRuns: 100 });
    });

    it("finds an at-least-one group", async () => {
        const atLeastOneOf = ["box.a", "box.b"];
        const facts = await measure({ box: { fields: { a: { atLeastOneOf }, b: { atLeastOneOf }, c: {} } } });
        assert.deepEqual([facts["box.a"].rules, facts["box.c"].rules], [{ atLeastOneOf }, {}]);
    });

    it("asks far fewer questions than there are inputs", async () => {
        const { oracle, schema } = fakeProvider(
            Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`f${at}`, {}])),
        );
        await measureValidation(oracle, "google_thing", schema);
        assert.ok(oracle.calls <= 12, `${oracle.calls} calls`);
    });

    it("separates every ordered pair of siblings", () => {
        for (let size = 1; size <= 25; size++) {
            const items = [...Array(size).keys()];
            const groups = separatingGroups(items);
            for (const a of items) {
                for (const b of items)
                    assert.ok(groups.some((group) => group.includes(a) && (a === b || !group.includes(b))));
            }
        }
    });
});

describe("reading a validation error", () => {
    for (const [style, error] of Object.entries({
        unquoted: "expected a.0.mode to be one of [B A ], got x1",
        quoted: 'expected mode to be one of ["B" "A" ""], got x1',
        framework: 'Invalid Attribute Value Match\nAttribute mode value must be one of: ["B" "A"], got: "x1"',
        "twice quoted": 'Attribute mode value must be one of: ["\\"B\\"" "\\"A\\""], got: "x1"',
        "set item": 'Invalid Set Element\nElement "x1" is not a valid value. all elements must be one of: ["B" "A"].',
    })) {
        it(`knows ${style} choices`, () => {
            assert.deepEqual(readComplaint(error), { kind: "choices", got: "x1", choices: ["A", "B"] });
        });
    }

    it("passes over other errors", () => {
        assert.equal(readComplaint('Missing required argument\nThe argument "name" is required'), undefined);
    });
});
