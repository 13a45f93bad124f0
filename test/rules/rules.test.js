// Each rule on a dataset of one resource: what it flags, in which policy, and the near misses that it leaves alone.
const assert = require("node:assert/strict");
const { messageFor } = require("../../dist/rules/wording");
const { BLOCKING } = require("../../dist/src/model/policies");
const { CHANGE_KINDS } = require("../../dist/src/model/change");
const { check, UNKNOWN } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const text = { input: "string", output: "string" };
const block = { input: "object", output: "object" };
const blocks = { input: "list<object>", output: "list<object>" };
const texts = { input: "list<string>", output: "list<string>" };
const across = ([before, after = before]) => ({ "1.0.0": before, "2.0.0": after });
const filled = (fields) => ({ ...fields, __defaults: Object.keys(fields) });
const token = "gcp:demo/thing:Thing";
const ruled = (rules) => ({ rules });
const pair = [{ a: text, b: text }];
const unruled = { a: ruled({}), b: ruled({}) };
const onBoth = (rules) => ({ a: ruled(rules), b: ruled(rules) });

const CASES = [
    ...[
        ["plugin-replaces", "replacement-risk", /plans a replacement because of `a`/],
        ["plugin-rejects", "breaking-change", /refuses `a`/],
    ].map(([kind, ...expected]) => ({
        sdk: [{ a: text }],
        notes: [{ kind, path: "a", since: "2.0.0" }],
        finding: [`${kind}.a`, ...expected],
        hit: {},
    })),
    {
        sdk: [{}, { "": null }],
        finding: [
            "resource-removed",
            "breaking-change",
            /`retainOnDelete` and this finding exempted\. Only then remove its code/,
        ],
        hit: {},
    },
    {
        sdk: [{}, { "": { token, deprecated: true } }],
        finding: ["deprecated", "deprecation", /`demo.Thing` is deprecated in 2.0.0/],
        hit: {},
    },
    {
        sdk: [
            { a: text, b: text },
            { a: { ...text, deprecated: true, successor: "b" }, b: text },
        ],
        finding: ["deprecated.a", "deprecation", /move to `b`/],
        hit: { a: "v" },
        misses: [{}, filled({ a: "v" })],
    },
    {
        sdk: [{ a: block, "a.b": text }, {}],
        finding: ["input-removed.a", "breaking-change", /`a` is set, and is removed in 2.0.0/],
        hit: { a: { b: "v" } },
        misses: [{}, { a: null }, filled({ a: "v" })],
    },
    {
        name: "a required input cannot be left out today",
        sdk: [{ a: { ...text, required: true } }, {}],
        finding: ["input-removed.a", "breaking-change-on-bump", /ship it with the bump/],
        hit: { a: UNKNOWN },
    },
    {
        name: "removing it today would replace the resource",
        sdk: [{ a: text }, {}],
        provider: [{ a: { replaces: true } }, {}],
        finding: ["input-removed.a", "breaking-change-on-bump", /can replace the resource/],
        hit: { a: "v" },
    },
    {
        sdk: [{ a: text }, { a: { output: "string" } }],
        finding: ["input-read-only.a", "breaking-change", /becomes read-only/],
        hit: { a: "v" },
        misses: [{}],
    },
    {
        sdk: [{ policies: { ...blocks, required: true } }, { policy: { ...block, required: true } }],
        finding: ["input-renamed.policies", "breaking-change-on-bump", /renamed to `policy`, which takes an object/],
        hit: { policies: [{}] },
        misses: [{ policy: {} }],
    },
    {
        sdk: [
            { a: blocks, "a.b": text },
            { a: blocks, "a.b": { ...text, required: true } },
        ],
        finding: ["input-required.a.b", "breaking-change", /^`a\[1\].b` is unset.* The same goes for `a\[2\].b`/],
        hit: { a: [{ b: "v" }, {}, filled({ b: "v" })] },
        misses: [{}, { a: [] }, { a: [{ b: UNKNOWN }] }],
    },
    {
        name: "a new input cannot be set today",
        sdk: [{}, { a: { ...text, required: true } }],
        finding: ["input-required.a", "breaking-change-on-bump", /needs 2.0.0/],
        hit: {},
    },
    {
        sdk: [{ a: { input: "int" } }, { a: text }],
        finding: [
            "type-changed.a",
            "breaking-change-on-bump",
            /whole number to a string.* stop compiling. In others the plugin converts/,
        ],
        hit: { a: UNKNOWN },
        misses: [{}, { a: "1" }],
    },
    {
        sdk: [{ a: blocks }, { a: block }],
        finding: [
            "shape-changed.a",
            "breaking-change-on-bump",
            /list of objects to an object.* takes a list of one item/,
        ],
        hit: { a: [] },
        misses: [{}, { a: {} }],
    },
    {
        sdk: [{ a: text }, { a: { ...text, computed: true } }],
        finding: ["became-computed.a", "computed-value", /becomes computed in 2.0.0.* Leave it unset: [^.]*\.$/],
        hit: {},
        misses: [{ a: "v" }, { a: UNKNOWN }],
    },
    {
        sdk: [{ a: block, "a.b": text }],
        typings: [{ "a.b": { computed: true } }, {}],
        finding: ["no-longer-computed.a.b", "computed-value", /can clear it/],
        hit: { a: {} },
        misses: [{}, { a: { b: "v" } }],
    },
    {
        sdk: [{ a: text }],
        provider: [{ a: { default: "OLD" } }, { a: { default: "NEW" } }],
        finding: [
            "default-changed.a",
            "behavior-change",
            /from "OLD" to "NEW".*existing resource keeps.*Set it to "OLD"/,
        ],
        hit: filled({ a: "OLD" }),
        misses: [{ a: "OLD" }],
    },
    {
        name: "a default that gives way to the API's is one finding",
        sdk: [{ a: text }, { a: { ...text, computed: true } }],
        provider: [{ a: { default: "OLD" } }, { a: { default: null, computed: true } }],
        finding: ["default-changed.a", "behavior-change", /loses its default "OLD".* Leave it unset: [^.]*\.$/],
        hit: filled({ a: "OLD" }),
    },
    {
        name: "the upgrade alone replaces",
        sdk: [{ a: text }],
        provider: [{ a: { default: "OLD" } }, { a: { default: null, upgradeReplaces: true } }],
        finding: ["default-changed.a", "replacement-risk", /plans to replace the resource. Set it to "OLD" now/],
        hit: filled({ a: "OLD" }),
        misses: [{ a: "OLD" }],
    },
    {
        name: "on a new input",
        sdk: [{}, { a: { input: "bool" } }],
        provider: [{}, { a: { default: true } }],
        finding: ["default-changed.a", "behavior-change", /is new in 2.0.0, and defaults to true/],
        hit: {},
        misses: [{ a: true }],
    },
    {
        sdk: [{ a: texts }],
        provider: [{ a: { allowed: ["GONE", "KEPT"] } }, { a: { allowed: ["KEPT"] } }],
        finding: ["value-removed.a", "breaking-change", /^(?!.*GONE).*Use "KEPT"/],
        hit: { a: ["KEPT", "GONE"] },
        misses: [{}, { a: ["KEPT"] }],
    },
    {
        name: "a conflict",
        sdk: pair,
        provider: [unruled, { a: ruled({ conflictsWith: ["b"] }), b: ruled({ conflictsWith: ["a"] }) }],
        finding: ["validation.a", "breaking-change", /`a` cannot be set together with `b`/],
        hit: { a: "v", b: UNKNOWN },
        misses: [{ a: "v" }, { b: "v" }, { a: "v", ...filled({ b: "v" }) }, { a: "v", b: [] }],
    },
    ...[{}, { a: "v", b: "v" }].map((hit) => ({
        name: `exactly one, given ${Object.keys(hit).length}`,
        sdk: pair,
        provider: [unruled, onBoth({ exactlyOneOf: ["a", "b"] })],
        finding: ["validation.a", "breaking-change", /only one of `a` and `b` may be set and one of `a` or `b` must/],
        hit,
        misses: [{ a: "v" }, { b: "v" }],
    })),
    {
        name: "a group that may have members in beta",
        sdk: [{ a: text, b: text, beta: text }],
        provider: [unruled, onBoth({ atLeastOneOf: ["a", "b"] })],
        finding: ["validation.a", "behavior-change", /^Possibly: .* only the beta provider/],
        hit: { beta: "v" },
        misses: [{ b: "v" }],
    },
    {
        name: "a companion",
        sdk: pair,
        provider: [unruled, { ...unruled, a: ruled({ requiredWith: ["b"] }) }],
        finding: ["validation.a", "breaking-change", /needs `b` as well/],
        hit: { a: "v" },
        misses: [{ b: "v" }, { a: "v", b: "v" }],
    },
    {
        name: "a spelling",
        sdk: [{ a: text }],
        provider: [{ a: { rejectedPrefixes: [] } }, { a: { rejectedPrefixes: ["/"] } }],
        finding: ["validation.a", "breaking-change", /may not start with `\/`/],
        hit: { a: "/x" },
        misses: [{}, { a: "x/" }],
    },
    {
        name: "an item limit",
        sdk: [{ a: texts }],
        provider: [{ a: {} }, { a: { maxItems: 2 } }],
        finding: ["validation.a", "breaking-change", /at most 2 items/],
        hit: { a: ["x", "y", "z"] },
        misses: [{ a: ["x", "y"] }],
    },
    {
        sdk: [{ a: text }],
        provider: [{ a: { replaces: false } }, { a: { replaces: true } }],
        finding: ["forces-replacement.a", "behavior-change", /upgrade alone replaces nothing, but the next edit will/],
        hit: { a: "v" },
        misses: [{}],
    },
    {
        sdk: [{ a: texts }],
        provider: [{ a: {} }, { a: { unordered: true } }],
        finding: ["became-unordered.a", "behavior-change", /order is no longer kept/],
        hit: { a: ["x", "y"] },
        misses: [{ a: ["x"] }],
    },
    {
        sdk: [{ a: { input: "map<string>" } }],
        notes: [{ kind: "behavior", path: "a", since: "2.0.0", change: "{place} differs in {release}." }],
        finding: ["behavior.a", "behavior-change", /^`a` differs in 2.0.0/],
        hit: { a: { k: "v" } },
        misses: [{}, { a: { __defaults: [] } }],
    },
    {
        sdk: [{}],
        notes: [{ kind: "known-bad-release", since: "1.5.0", fixedIn: "2.1.0" }],
        finding: ["known-bad-release@1.5.0", "known-bad-release", /is fixed in 2.1.0/],
        hit: {},
    },
];

/** Differences that must give no finding, whatever the inputs. */
const HARMLESS = {
    "a wider type": { sdk: [{ a: { input: "int" } }, { a: { input: "number" } }] },
    "a changed output": {
        sdk: [{ a: { output: "int", secret: true }, b: { output: "int" } }, { a: { output: "string" } }],
    },
    "a neutral default on a new input": {
        sdk: [{}, { a: text, b: text, c: text }],
        provider: [{}, { a: { default: false }, b: { default: "DELETE" }, c: { default: "MODE_UNSPECIFIED" } }],
    },
    "a computed input that plans the same value": {
        sdk: [{ a: text }, { a: { ...text, computed: true } }],
        provider: [{ a: { default: "X" } }, { a: { default: "X", computed: true } }],
    },
    "a name that Pulumi makes up": { sdk: [{ name: text }], provider: [{ name: {} }, { name: { required: true } }] },
    "facts that were not measured before": {
        sdk: pair,
        provider: [
            { a: {}, b: {} },
            { a: { default: "X", replaces: true, allowed: ["X"], rules: { conflictsWith: ["b"] } }, b: {} },
        ],
    },
};

/** By a case's name or kind. Every other asks for a fix if it blocks, and else for a decision. */
const ACTION_OF = Object.fromEntries(
    [
        "deprecated",
        "became-computed",
        "forces-replacement",
        "became-unordered",
        "a default that gives way to the API's is one finding",
    ].map((key) => [key, "none"]),
);

function runner({ sdk, typings, provider, notes }) {
    const data = thingDataset({
        sdk: across(sdk),
        typings: typings && across(typings),
        provider: provider && across(provider),
        notes,
    });
    return (inputs, from = "1.0.0") => check("demo.Thing", from, "2.0.0", inputs, { data });
}

describe("rules", () => {
    for (const { name = "", finding, hit, misses = [], ...sources } of CASES) {
        const [shortId, policy, message] = finding;
        it(`${shortId} ${name}`, () => {
            const run = runner(sources);
            const found = run(hit);
            const id = shortId.replace(/^[a-z-]+/, "$&:demo.Thing");
            assert.deepEqual(
                found.map((one) => [one.id, one.policy]),
                [[id, policy]],
            );
            assert.match(messageFor(found[0]), message);
            assert.equal(
                found[0].action,
                ACTION_OF[name] ??
                    ACTION_OF[found[0].change.kind] ??
                    (BLOCKING.includes(policy) || found[0].possiblyBlocking ? "fix" : "decide"),
            );
            for (const miss of misses) assert.deepEqual(run(miss), [], JSON.stringify(miss));
            const atTarget = run(hit, "2.0.0").filter((one) => one.policy !== "coverage");
            assert.equal(atTarget.length, policy === "known-bad-release" ? 1 : 0);
        });
    }

    for (const [name, sources] of Object.entries(HARMLESS)) {
        it(`says nothing of ${name}`, () => {
            const run = runner(sources);
            assert.deepEqual([...run({}), ...run({ a: 1, b: 1 })], []);
        });
    }

    it("has a case for every kind", () => {
        const tested = new Set(CASES.map(({ finding }) => /^[a-z-]+/.exec(finding[0])[0]));
        assert.deepEqual([...tested].sort(), CHANGE_KINDS.toSorted());
    });
});
