const assert = require("node:assert/strict");
const { measureDefaults } = require("../../../../dist/tools/generate/provider/defaults");
const { measureReplacement } = require("../../../../dist/tools/generate/provider/replacement");
const {
    defaultChanges,
    isMaskedIn,
    stateBefore,
    upgradeReplaces,
} = require("../../../../dist/tools/generate/provider/upgrades");
const { fakeProvider } = require("../../../support/fake-provider");

async function measure(stage, key, specs, options) {
    const { oracle, schema } = fakeProvider(specs, options);
    const facts = await stage(oracle, "google_thing", schema);
    return Object.fromEntries(
        Object.entries(facts).flatMap(([path, fact]) => (fact[key] === undefined ? [] : [[path, fact[key]]])),
    );
}

describe("measuring defaults", () => {
    const defaults = (...args) => measure(measureDefaults, "default", ...args);

    it("reads them at every depth, with their types", async () => {
        const inner = { fields: { on: { type: "bool", fill: false }, ratio: { type: "number", fill: "0.8" } } };
        const found = await defaults({
            mode: { fill: "FAST" },
            note: {},
            zone: { computed: true },
            outer: { fields: { inner } },
        });
        assert.deepEqual(found, {
            mode: "FAST",
            note: null,
            zone: null,
            "outer.inner.on": false,
            "outer.inner.ratio": 0.8,
        });
    });

    it("leaves out a value that comes from a sibling or changes between plans", async () => {
        let clock = 0;
        const found = await defaults({
            name: { required: true },
            size: { type: "number", required: true },
            title: { computed: true, fill: ({ name }) => name },
            quota: { type: "number", computed: true, fill: ({ size }) => size * 10 },
            stamp: { computed: true, fill: () => `t${clock++}` },
            policy: { computed: true, fill: "PREVENT" },
        });
        assert.deepEqual(found, { policy: "PREVENT" });
    });

    it("does not take the empty string of a set's item for a default", async () => {
        const found = await defaults({ rule: { shape: "set", fields: { note: { fill: "" } } }, prefix: { fill: "" } });
        assert.deepEqual(found, { "rule.note": null, prefix: "" });
    });

    it("finds computed blocks, which the schema does not mark", async () => {
        const found = await measure(measureDefaults, "open", {
            outer: { fields: { inner: { open: true, fields: {} } } },
        });
        assert.deepEqual(found, { outer: false, "outer.inner": true });
    });

    it("loses only the block that the provider refuses", async () => {
        const specs = { good: { fields: { a: { fill: "A" } } }, bad: { fields: { b: { fill: "B" } } } };
        assert.deepEqual(await defaults(specs, { refuse: ({ bad }) => bad.length > 0 }), { "good.a": "A" });
    });

    it("knows nothing of a resource that never plans", async () => {
        assert.deepEqual(await defaults({ a: { fill: "A" }, b: {} }, { refuse: () => true }), {});
    });
});

describe("measuring replacement", () => {
    const replaces = (...args) => measure(measureReplacement, "replaces", ...args);

    it("tells edits in place from replacements, and says nothing of an ignored edit", async () => {
        const disk = { fields: { size: { type: "number" }, boot: { type: "bool", forceNew: true } } };
        const found = await replaces({ name: { forceNew: true }, note: {}, hint: { ignored: true }, disk });
        assert.deepEqual(found, { name: true, note: false, "disk.size": false, "disk.boot": true });
    });

    it("finds the input behind the replacement of a set", async () => {
        const found = await replaces({ rule: { shape: "set", fields: { key: { forceNew: true }, note: {} } } });
        assert.deepEqual(found, { "rule.key": true, "rule.note": false });
    });

    it("blames labels for the output that carries them", async () => {
        const { schema } = fakeProvider({ labels: { shape: "map" } });
        const oracle = { plan: async (_, config) => ({ errors: [], planned: config, replace: ["effective_labels"] }) };
        assert.deepEqual(await measureReplacement(oracle, "google_thing", schema), { labels: { replaces: true } });
    });

    it("loses only the input that the provider refuses", async () => {
        const found = await replaces({ a: { forceNew: true }, b: {}, c: {} }, { refuse: ({ b }) => b !== null });
        assert.deepEqual(found, { a: true, c: false });
    });
});

describe("planning an upgrade", () => {
    async function upgrade(oldSpec, newSpec) {
        const side = (spec) => fakeProvider({ box: { fields: { other: {}, ...(spec && { mode: spec }) } } });
        const change = {
            type: "google_thing",
            path: "box.mode",
            before: oldSpec?.fill ?? null,
            after: newSpec.fill ?? null,
        };
        const old = await stateBefore(change, side(oldSpec));
        return old && upgradeReplaces(old, side(newSpec));
    }
    const fixed = (fill) => ({ forceNew: true, ...(fill && { fill }) });

    for (const [title, before, after, expected] of [
        ["a removed default replaces", fixed("A"), fixed(), true],
        ["a default on a new input replaces", undefined, fixed("A"), true],
        ["a changed default does not, since the bridge keeps the old one", fixed("A"), fixed("B"), false],
        ["a changed default that the bridge cannot keep does", fixed("A"), { ...fixed("B"), computed: true }, true],
        ["a default that turns computed does not", fixed("A"), { ...fixed(), computed: true }, false],
        ["an input that updates in place does not", { fill: "A" }, {}, false],
    ]) {
        it(title, async () => assert.equal(await upgrade(before, after), expected));
    }

    it("gives no answer when the older release replaces its own state", async () => {
        let clock = 0;
        assert.equal(
            await upgrade(
                fixed(() => `t${clock++}`),
                fixed(),
            ),
            undefined,
        );
    });

    it("knows that the bridge filled in missing state before 7.36.0", () => {
        const added = { before: null, after: "A" };
        const masked = [
            isMaskedIn("7.35.0", added),
            isMaskedIn("7.36.0", added),
            isMaskedIn("7.35.0", { before: "A", after: null }),
        ];
        assert.deepEqual(masked, [true, false, false]);
    });

    it("picks only changes whose old state is known", () => {
        const readings = (facts) => ({
            schemas: { t: fakeProvider(Object.fromEntries(Object.keys(facts).map((name) => [name, {}]))).schema },
            of: () => ({ facts: new Map(Object.entries(facts)) }),
        });
        const older = readings({
            same: { default: "A" },
            removed: { default: "A" },
            unmeasured: {},
            fromApi: { default: null, open: true },
            zero: { default: null },
        });
        const newer = readings({
            same: { default: "A" },
            removed: { default: null },
            unmeasured: { default: "B" },
            fromApi: { default: "B" },
            zero: { default: false },
            added: { default: false },
        });
        assert.deepEqual(defaultChanges(older, newer), [
            { type: "t", path: "removed", before: "A", after: null },
            { type: "t", path: "added", before: null, after: false },
        ]);
    });
});
