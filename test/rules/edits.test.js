// What each rule asks to be edited, apart from any language. A regular expression is the reason for no edit.
const assert = require("node:assert/strict");
const { ruleFor } = require("../../dist/rules");
const { UNKNOWN } = require("../../dist/src/model/values");

const set = (value) => [{ kind: "set", value }];
const retyped = (before, after) => ({ kind: "type-changed", before, after });
const renamed = (successor, more) => ({ kind: "input-renamed", path: "a.b", remedy: { successor }, ...more });
const defaulted = (facts) => ({ kind: "default-changed", ...facts });
const filled = (path) => ({ rule: "atLeastOneOf", paths: [], wasFilledIn: { path, value: 1 } });
const validated = (...constraints) => ({ kind: "validation", path: "a.b", constraints });

describe("the edit of a rule", () => {
    const cases = [
        [retyped("int", "string"), { value: 1 }, set("1")],
        [retyped("number", "string"), { value: 0.1 }, /without changing it/],
        [retyped("int", "number"), { value: 1 }, /without changing it/],
        [retyped("int", "string"), { value: UNKNOWN }, /not known/],
        [retyped("string", "bool"), { value: "true" }, set(true)],
        [retyped("string", "bool"), { value: "false" }, set(false)],
        [retyped("string", "bool"), { value: "yes" }, /without changing it/],
        [retyped("string", "int"), { value: "true" }, /without changing it/],
        [retyped("map<any>", "map<string>"), { value: { a: 1, b: UNKNOWN } }, [{ kind: "quote-values" }]],
        [retyped("map<any>", "map<bool>"), { value: { a: 1 } }, /without changing it/],
        [retyped("any", "map<string>"), { value: "text" }, /without changing it/],
        [retyped(undefined, "string"), { value: 1 }, /type is not known/],
        [renamed("a.c"), { value: 1 }, [{ kind: "rename", to: ["c"] }]],
        [renamed("z.c"), { value: 1 }, /another block/],
        [renamed(undefined), { value: 1 }, /no input in its place/],
        [renamed("a.c", { before: "list<int>", after: "int" }), { value: [1, 2] }, /exactly one item/],
        [defaulted({ before: 1, after: 2 }), {}, set(1)],
        [defaulted({ before: 1, after: null }), {}, set(1)],
        [defaulted({ before: 1, after: 2, computed: true }), {}, set(1)],
        [defaulted({ before: 1, after: 2 }), { saved: 3 }, set(3)],
        [defaulted({ before: 1, after: 2, note: { edit: { value: 4 } } }), {}, set(4)],
        [defaulted({ before: null, after: 2 }), {}, /live resource has/],
        [defaulted({ before: 1, after: null, computed: true }), {}, /API chooses/],
        [defaulted({ after: 2, newInput: true }), { saved: 3 }, /new input/],
        [{ kind: "input-removed" }, { value: 1 }, /nothing takes its place/],
        [{ kind: "input-removed", remedy: { editReplaces: true } }, { value: 1 }, /can replace/],
        [{ kind: "input-removed", remedy: { successor: "c" } }, { value: 1 }, /`c` does not take/],
        [
            { kind: "input-removed", note: { edit: [{ do: "remove", onlyFor: [1] }, { value: 2 }] } },
            { value: UNKNOWN },
            /not known/,
        ],
        [validated(filled("a.c")), {}, [{ kind: "set", value: 1, sibling: "c" }]],
        [validated(filled("z.c")), {}, /has a default/],
        [validated(filled("a.c"), { rule: "maxItems", limit: 1 }), {}, /has a default/],
        [validated(), {}, /another value/],
    ];
    for (const [change, site, expected] of cases) {
        it(`${JSON.stringify(change)} at ${JSON.stringify(site, (_, value) => (value === UNKNOWN ? "?" : value))}`, () => {
            const plan = ruleFor(change).fix(change, site);
            if (expected instanceof RegExp) assert.match(plan.leave, expected);
            else assert.deepEqual(plan, expected);
        });
    }
});

describe("whether a rule affects a value that the user set", () => {
    const inputs = { isSetByUser: () => true, runsBefore: () => true };
    const limited = (rule) => validated({ rule, limit: 2 });
    const narrowed = (before) => ({ kind: "value-removed", before, after: ["A"] });
    const cases = [
        [
            limited("minItems"),
            [
                [[1], true],
                [[1, 2], false],
                [[], false],
                [UNKNOWN, "unknown-value"],
            ],
        ],
        [
            limited("maxItems"),
            [
                [[1, 2, 3], true],
                [[1, 2], false],
                ["abc", false],
            ],
        ],
        [
            narrowed(null),
            [
                ["B", true],
                ["a", false],
                ["", false],
                [true, false],
            ],
        ],
        [
            narrowed(["A", "B"]),
            [
                ["B", true],
                ["C", false],
            ],
        ],
        [
            retyped("map<any>", "map<string>"),
            [
                [{ a: 1 }, true],
                [{ a: "1", b: null }, false],
                [UNKNOWN, "unknown-value"],
            ],
        ],
        [retyped("int", "string"), [[UNKNOWN, true]]],
        [retyped("int", undefined), [[1, true]]],
        [{ kind: "became-unordered" }, [[UNKNOWN, "unknown-value"]]],
    ];
    for (const [change, answers] of cases) {
        it(JSON.stringify(change), () => {
            const found = answers.map(([value]) => [value, ruleFor(change).affects({ value }, inputs, change)]);
            assert.deepEqual(found, answers);
        });
    }
});
