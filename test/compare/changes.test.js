// How the sources combine into one list of changes.
const assert = require("node:assert/strict");
const { idOf } = require("../../dist/src/model/ids");
const { datasetInMemory } = require("../../dist/src/dataset/dataset");
const { MemoryTable } = require("../../dist/src/dataset/memory-table");
const { changesBetween } = require("../../dist/src/compare/changes");
const { check, dataset, UNKNOWN } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const text = { input: "string" };
const same = (paths) => ({ "1.0.0": paths, "1.1.0": paths, "1.2.0": paths, "2.0.0": paths, "3.0.0": paths });
const run = (data, from, to, inputs) => check("demo.Thing", from, to, inputs, { data }).filter(({ change }) => change);
const summary = (findings) => findings.map(({ id, policy }) => `${id} ${policy}`);

describe("combining sources", () => {
    it("finds nothing in an input that leaves and returns", () => {
        const data = thingDataset({ sdk: { ...same({ a: text }), "1.1.0": {} } });
        assert.deepEqual(run(data, "1.0.0", "1.2.0", { a: "v" }), []);
        assert.equal(run(data, "1.0.0", "1.1.0", { a: "v" }).length, 1);
    });

    it("blocks only once the successor that a note names exists", () => {
        const data = thingDataset({
            sdk: { "1.0.0": { a: text }, "1.1.0": { a: text, b: text }, "2.0.0": { b: text } },
            notes: [{ role: "advice", kind: "input-removed", path: "a", successor: "b" }],
        });
        assert.deepEqual(summary(run(data, "1.0.0", "2.0.0", { a: "v" })), [
            "input-removed:demo.Thing.a breaking-change-on-bump",
        ]);
        const [finding] = run(data, "1.1.0", "2.0.0", { a: "v" });
        assert.equal(finding.policy, "breaking-change");
        assert.match(finding.message, /Use `b` in its place/);
    });

    it("gives one finding for a change that three sources know, in the note's words", () => {
        const data = thingDataset({
            sdk: { "1.0.0": { a: text }, "2.0.0": { a: { ...text, computed: true } } },
            provider: { "1.0.0": { a: { default: "X" } }, "2.0.0": { a: { default: null, computed: true } } },
            notes: [{ kind: "default-changed", path: "a", since: "2.0.0", fix: "Pin it.", action: "decide" }],
        });
        const findings = run(data, "1.0.0", "2.0.0", {});
        assert.deepEqual(
            findings.map(({ change }) => change.evidence),
            [["provider", "sdk", "note"]],
        );
        assert.match(findings[0].message, /loses its default "X".* Pin it\.$/);
    });

    it("gives one finding for a conflict that a note files under the other input", () => {
        const rules = (a, b) => ({ a: { rules: a }, b: { rules: b } });
        const data = thingDataset({
            sdk: same({ a: text, b: text }),
            provider: { "1.0.0": rules({}, {}), "2.0.0": rules({ conflictsWith: ["b"] }, { conflictsWith: ["a"] }) },
            notes: [
                {
                    kind: "validation",
                    path: "b",
                    since: "2.0.0",
                    when: { all: [{ is: "set" }, { path: "a", is: "set" }] },
                },
            ],
        });
        assert.deepEqual(summary(run(data, "1.0.0", "2.0.0", { a: "v", b: "v" })), [
            "validation:demo.Thing.b breaking-change",
        ]);
    });

    it("reports a default that changed twice from its first value to its last", () => {
        const note = (since, before, after) => ({ kind: "default-changed", path: "a", since, before, after });
        const data = thingDataset({
            sdk: same({ a: text }),
            notes: [note("2.0.0", "A", "B"), note("3.0.0", "B", "C")],
        });
        assert.deepEqual(
            run(data, "1.0.0", "3.0.0", {}).map(({ change }) => [change.before, change.after]),
            [["A", "C"]],
        );
    });

    it("keeps the id of the later of two like notes, whatever the upgrade", () => {
        const notes = ["2.0.0", "3.0.0"].map((since) => ({ kind: "behavior", since }));
        const data = thingDataset({ sdk: same({}), notes });
        const ids = (from) => run(data, from, "3.0.0", {}).map(({ id }) => id);
        assert.deepEqual(ids("1.0.0"), ["behavior:demo.Thing", "behavior:demo.Thing@3.0.0"]);
        assert.deepEqual(ids("2.0.0"), ["behavior:demo.Thing@3.0.0"]);
    });

    it("calls a change only possible where its source skips the release at either end", () => {
        const replaces = (value) => ({ a: { replaces: value } });
        const data = thingDataset({
            sdk: same({ a: text }),
            provider: { "1.0.0": replaces(false), "1.2.0": replaces(true) },
        });
        const doubts = (from, to) => run(data, from, to, { a: "v" }).map(({ doubt }) => doubt);
        assert.deepEqual(doubts("1.0.0", "1.2.0"), [undefined]);
        assert.deepEqual(doubts("1.0.0", "1.1.0"), [{ kind: "undated", end: "to", version: "1.1.0" }]);
        assert.deepEqual(doubts("1.1.0", "2.0.0"), [{ kind: "undated", end: "from", version: "1.1.0" }]);
        assert.deepEqual(doubts("1.0.0", "1.0.1"), []);
    });

    it("reports a replacement only up to the release that was measured to cure it", () => {
        const provider = {
            "1.0.0": { a: { default: "X" } },
            "2.0.0": { a: { default: null, upgradeReplaces: true } },
            "3.0.0": { a: { default: null } },
        };
        const data = thingDataset({ sdk: same({ a: text }), provider });
        const policies = ["2.0.0", "3.0.0"].map((to) => run(data, "1.0.0", to, {})[0].policy);
        assert.deepEqual(policies, ["replacement-risk", "behavior-change"]);
    });

    it("dates a new input's default by the input's arrival in the SDK", () => {
        const data = thingDataset({
            sdk: { ...same({ a: text }), "1.0.0": {} },
            provider: { "1.0.0": {}, "2.0.0": {}, "3.0.0": { a: { default: "X" } } },
        });
        assert.match(run(data, "1.0.0", "3.0.0", {})[0].message, /^`a` is new in 1\.1\.0/);
    });

    it("gives a change one release, whichever sources span the upgrade", () => {
        const computed = { "a.b": { computed: true } };
        const data = thingDataset({
            sdk: same({ a: { input: "object" }, "a.b": text }),
            typings: { ...same(computed), "1.0.0": {} },
            provider: { "1.0.0": { "a.b": {} }, "1.2.0": { "a.b": {} }, "2.0.0": computed },
        });
        const releases = (from, to) => run(data, from, to, { a: {} }).map(({ change }) => change.release);
        assert.deepEqual([releases("1.0.0", "1.1.0"), releases("1.0.0", "3.0.0")], [["1.1.0"], ["1.1.0"]]);
        assert.deepEqual(releases("1.2.0", "3.0.0"), []);
    });

    it("leads the fix with the release that lifts a break, unless the input is gone by then", () => {
        const required = { a: { ...text, required: true } };
        const messageWith = (last) =>
            run(
                thingDataset({ sdk: { "1.0.0": { a: text }, "2.0.0": required, "3.0.0": last } }),
                "1.0.0",
                "2.0.0",
                {},
            )[0].message;
        assert.match(messageWith({ a: text }), /3\.0\.0 lifts this.*Set it/);
        for (const last of [required, {}]) assert.doesNotMatch(messageWith(last), /lifts/);
    });

    it("says which CLI a refresh needs", () => {
        const data = thingDataset({
            sdk: same({}),
            notes: [{ kind: "behavior", since: "2.0.0", fix: "Run {refresh}." }],
        });
        assert.match(run(data, "1.0.0", "2.0.0", {})[0].message, /--run-program`\. That refresh needs Pulumi 3\.175/);
    });

    it("tests a note's other paths in the same list item", () => {
        const data = thingDataset({
            sdk: same({ a: { input: "list<object>" }, "a.b": text, "a.c": text }),
            notes: [
                {
                    kind: "validation",
                    path: "a.b",
                    since: "2.0.0",
                    when: { all: [{ is: "set" }, { path: "a.c", oneOf: ["X"] }] },
                },
            ],
        });
        const found = (...items) =>
            run(data, "1.0.0", "2.0.0", { a: items }).map(({ places, policy }) => [places, policy]);
        assert.deepEqual(found({ b: "v" }, { c: "X" }), []);
        assert.deepEqual(found({ b: "v" }, { b: "v", c: "X" }), [[["a[1].b"], "breaking-change"]]);
        assert.deepEqual(found({ b: "v", c: UNKNOWN }), [[["a[0].b"], "behavior-change"]]);
    });
});

describe("the bundled dataset", () => {
    const ids = (name, from, to) => changesBetween(dataset, name, from, to).map(idOf);

    it("has no change between a release and a later copy of it, in any source", function () {
        this.timeout(300_000);
        const names = dataset.sdk.resources();
        // Two versions and two sets of objects, so that no shortcut for equal ones can answer.
        const pairOf = (table, ...versions) =>
            new MemoryTable(
                versions.map((version, index) => [
                    `${index + 1}.0.0`,
                    structuredClone(new Map(names.map((name) => [name, table.at(name, version)]))),
                ]),
            );
        const changesAcross = (...versions) => {
            const data = datasetInMemory(
                Object.fromEntries(
                    ["sdk", "typings", "provider"].map((source) => [source, pairOf(dataset[source], ...versions)]),
                ),
            );
            return names.flatMap((name) => changesBetween(data, name, "1.0.0", "2.0.0") ?? []).map(idOf);
        };
        for (const version of ["7.38.0", "9.25.0"]) assert.deepEqual(changesAcross(version, version), []);
        assert.ok(changesAcross("8.41.1", "9.0.0").includes("input-removed:compute.Subnetwork.enableFlowLogs"));
    });

    it("knows when network became computed", () => {
        const name = "compute.RegionNetworkEndpointGroup";
        assert.deepEqual(ids(name, "8.41.1", "9.0.0"), [`became-computed:${name}.network`]);
        assert.deepEqual(ids(name, "8.41.0", "8.41.1"), []);
    });

    it("reports a rule between two inputs, also from a release that has only one of them", () => {
        const name = "secretmanager.SecretVersion";
        const refusals = (from, inputs) =>
            check(name, from, "10.0.0", inputs)
                .map(({ id }) => id)
                .filter((id) => id.startsWith("validation:"));
        // `secretDataWo` arrives in 9.4.0.
        for (const from of ["8.41.1", "9.0.0", "9.10.0"]) {
            assert.deepEqual(refusals(from, { secretData: "v", secretDataWoVersion: 1 }), [
                `validation:${name}.secretDataWo`,
            ]);
            assert.deepEqual(refusals(from, { secretData: "v" }), []);
        }
    });

    it("follows a renamed resource under either name, from before or after the rename", () => {
        for (const name of ["serviceAccount.Account", "serviceaccount.Account"]) {
            for (const from of ["6.67.1", "8.41.1"]) assert.deepEqual(ids(name, from, "9.0.0"), []);
        }
    });

    it("says that the alias keeps the resource when a misspelt twin is dropped", () => {
        const [finding] = check("compute.Autoscalar", "6.67.1", "7.0.0", {});
        assert.equal(finding.id, "resource-removed:compute.Autoscalar");
        assert.equal(finding.change.remedy.successor, "compute.Autoscaler");
    });
});
