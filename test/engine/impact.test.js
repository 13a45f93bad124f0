// What a finding asks, and how saved state settles it.
const assert = require("node:assert/strict");
const { HAS_MORE_KEYS, MAYBE_SET } = require("../../dist/src/model/values");
const { check, secret, tokenOf } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const text = { input: "string" };
const paths = { a: text, b: text, rules: { input: "list<object>" }, "rules.age": text, "rules.other": text };

function runnerFor(note, sdk = { "1.0.0": paths, "2.0.0": paths }) {
    const data = thingDataset({ sdk, notes: note ? [{ kind: "behavior", path: "a", since: "2.0.0", ...note }] : [] });
    return (inputs, use) => check("demo.Thing", "1.0.0", "2.0.0", inputs, { data, ...use })[0];
}
const certaintyOf = (finding) => (!finding ? "dropped" : finding.doubt ? "possible" : "certain");

describe("saved state", () => {
    const replaces = { possible: true, consequence: "replaces" };
    const byOutput = runnerFor({ ...replaces, settledBy: { in: "outputs", path: "b", hasValue: true } });

    it("confirms a possible finding, which then blocks, or drops it", () => {
        assert.equal(byOutput({ a: "v" }, { outputs: { b: secret("x") } }).policy, "replacement-risk");
        for (const b of ["", null, [], { c: null }]) assert.equal(byOutput({ a: "v" }, { outputs: { b } }), undefined);
    });

    it("settles nothing without outputs, or with encrypted ones, and the finding says what would", () => {
        for (const outputs of [undefined, null, {}, { b: { ...secret(), ciphertext: "x" } }]) {
            const { policy, message } = byOutput({ a: "v" }, { outputs });
            assert.equal(policy, "behavior-change");
            assert.match(message, /^Possibly: .*`gcp-upgrade scan` can tell from the saved outputs\.$/);
        }
    });

    it("settles an input that is no longer computed, with no note", () => {
        const run = runnerFor(undefined, { "1.0.0": { a: { ...text, computed: true } }, "2.0.0": { a: text } });
        const found = [{ a: "x" }, { a: "" }, undefined].map((outputs) => certaintyOf(run({}, { outputs })));
        assert.deepEqual(found, ["certain", "dropped", "possible"]);
    });

    it("shows an old default that is still replayed", () => {
        const run = runnerFor({ ...replaces, when: { is: "unset" }, settledBy: { in: "savedInputs", oneOf: ["OLD"] } });
        const found = ["OLD", "NEW"].map((a) => certaintyOf(run({}, { savedInputs: { a, __defaults: ["a"] } })));
        assert.deepEqual(found, ["certain", "dropped"]);
    });

    it("settles a harm that takes two, by the provider's config or another resource", () => {
        const byConfig = runnerFor({
            ...replaces,
            settledBy: { in: "provider", path: "labels", keyMatches: "^team$" },
        });
        const configs = [{ labels: '{"team":"a"}' }, { labels: "{}" }, undefined];
        assert.deepEqual(
            configs.map((providerConfig) => certaintyOf(byConfig({ a: "v" }, { providerConfig }))),
            ["certain", "dropped", "possible"],
        );

        const byNeighbour = runnerFor({
            ...replaces,
            ruledOutUnless: { stackHas: "demo.Other", where: { path: "size", above: 1 } },
        });
        const withSize = (size) => ({ neighbours: [{ type: tokenOf("demo.Other"), inputs: { size } }] });
        assert.deepEqual(
            [2, 1].map((size) => certaintyOf(byNeighbour({ a: "v" }, withSize(size)))),
            ["possible", "dropped"],
        );
    });

    it("still warns a new resource, which has state of its own by the time of the upgrade", () => {
        assert.equal(runnerFor({ consequence: "replaces" })({ a: "v" }, { isNew: true }).policy, "replacement-risk");
    });
});

describe("a finding's action", () => {
    const run = runnerFor({
        path: "rules.age",
        consequence: "breaks",
        mattersWhen: { path: "rules.other", is: "unset" },
        harmless: "{place} is fine.",
    });
    const [dangerous, harmless] = [{ age: "0" }, { age: "0", other: "x" }];

    it("names only the places that matter", () => {
        const { action, places, policy } = run({ rules: [harmless, dangerous, harmless] });
        assert.deepEqual([action, places, policy], ["fix", ["rules[1].age"], "breaking-change"]);
    });

    it("is none elsewhere, in one sentence, and then never blocks", () => {
        const { action, message, policy } = run({ rules: [harmless] }, { strict: true });
        assert.deepEqual([action, message, policy], ["none", "`rules[0].age` is fine.", "behavior-change"]);
    });
});

describe("an input that source code does not show", () => {
    it("is never taken as set, nor as unset", () => {
        for (const is of ["set", "unset"]) {
            const run = runnerFor({ when: { is } });
            for (const inputs of [{ a: MAYBE_SET }, { [HAS_MORE_KEYS]: true }])
                assert.equal(certaintyOf(run(inputs)), "possible");
        }
    });
});

describe("a replacement", () => {
    const policyOf = (note, inputs, use) => runnerFor({ consequence: "replaces", ...note })(inputs, use)?.policy;
    const lostDefault = { kind: "default-changed", before: "OLD", after: null };

    it("is prevented by `ignoreChanges` only where that covers the whole input, and the input is the cause", () => {
        const ignoring = (entry, note = lostDefault, inputs = {}) => policyOf(note, inputs, { ignoreChanges: [entry] });
        assert.equal(ignoring("a"), undefined);
        for (const entry of ["a.inner", "b"]) assert.equal(ignoring(entry), "replacement-risk");
        assert.equal(ignoring("a", {}, { a: "v" }), "replacement-risk");
    });

    it("by a new input's default blocks in the bump, and not before it can be fixed", () => {
        const data = thingDataset({
            sdk: { "1.0.0": { b: text }, "2.0.0": { a: text, b: text } },
            notes: [{ kind: "default-changed", path: "a", since: "2.0.0", after: "NEW", consequence: "replaces" }],
        });
        const policyAt = (version, use) => check("demo.Thing", version, "2.0.0", {}, { data, ...use })[0].policy;
        assert.equal(policyAt("1.0.0"), "breaking-change-on-bump");
        assert.equal(policyAt("2.0.0", { deployedVersion: "1.0.0", isBump: true }), "replacement-risk");
    });

    it("does not block under `strict` while the value may be the fix, typed out", () => {
        const unsure = { defaultsKnown: false, strict: true };
        assert.equal(policyOf(lostDefault, { a: "OLD" }, unsure), "behavior-change");
        assert.equal(policyOf({ possible: true }, { a: "v" }, unsure), "behavior-change");
        assert.equal(policyOf({ possible: true }, { a: "v" }, { strict: true }), "replacement-risk");
    });

    it("is no concern of a read", () => assert.equal(policyOf({}, { a: "v" }, { isRead: true }), undefined));
});

describe("a known bug", () => {
    function policyOf(note, use) {
        const sdk = { "1.0.0": paths, "2.0.0": paths, "2.1.0": paths };
        const data = thingDataset({ sdk, notes: [{ kind: "known-bad-release", since: "2.0.0", ...note }] });
        return check("demo.Thing", "2.1.0", "2.1.0", { a: "v" }, { data, ...use }).find(({ type }) => type === "change")
            ?.policy;
    }
    const bump = { deployedVersion: "1.0.0", isBump: true };

    it("that replaces is a replacement in the bump that brings it, and only there", () => {
        assert.equal(policyOf({ consequence: "replaces" }), "known-bad-release");
        assert.equal(policyOf({ consequence: "replaces" }, bump), "replacement-risk");
        assert.equal(policyOf({ consequence: "replaces" }, { ...bump, deployedVersion: "2.0.0" }), undefined);
    });

    it("that is only possible does not block a bump", () => {
        assert.deepEqual(
            [policyOf({}, bump), policyOf({ possible: true }, bump)],
            ["known-bad-release", "behavior-change"],
        );
    });

    it("that needs old state spares a new resource", () => {
        for (const note of [{ consequence: "replaces" }, { stateBefore: "2.0.0" }])
            assert.equal(policyOf(note, { isNew: true }), undefined);
        assert.equal(policyOf({}, { isNew: true }), "known-bad-release");
    });
});

describe("what makes a finding possible, or drops it", () => {
    const saved = { in: "outputs", path: "b", hasValue: true };

    it("is a link that a refresh may have copied into the saved inputs, and no other value", () => {
        const run = runnerFor({ kind: "validation", when: { is: "set" } });
        const inScan = (a, output = a) => {
            const inputs = { a };
            return certaintyOf(run(inputs, { savedInputs: inputs, outputs: { a: output } }));
        };
        const link = "https://compute/a";
        assert.deepEqual(
            [inScan(link), inScan("a"), inScan(link, "https://compute/b")],
            ["possible", "certain", "certain"],
        );
        // A preview has the program's own value.
        assert.equal(certaintyOf(run({ a: link }, { savedInputs: { a: link }, outputs: { a: link } })), "certain");
    });

    it("is a new resource, where only old state is harmed", () => {
        const run = runnerFor({ possible: true, settledBy: saved });
        const onTarget = { isNew: true, version: "2.0.0", deployedVersion: "1.0.0" };
        assert.equal(certaintyOf(run({ a: "v" }, onTarget)), "dropped");
        assert.equal(certaintyOf(run({ a: "v" }, { ...onTarget, isNew: false })), "possible");
    });

    it("is a `.get()` read, unless its type is removed", () => {
        assert.equal(runnerFor({ when: { is: "unset" } })({}, { isRead: true }), undefined);
        assert.equal(
            runnerFor({ kind: "resource-removed", path: undefined })({}, { isRead: true }).change.kind,
            "resource-removed",
        );
    });

    it("is never an `ignoreChanges` of another input, which the message does not mention", () => {
        const isIgnored = (ignoreChanges) => runnerFor({})({ a: "v" }, { ignoreChanges }).isIgnored;
        assert.deepEqual([isIgnored(["a"]), isIgnored(["b"])], [true, false]);
    });
});
