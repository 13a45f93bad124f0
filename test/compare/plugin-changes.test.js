const assert = require("node:assert/strict");
const { harmlessUpdates } = require("../../dist/src/compare/harmless-updates");
const { MemoryTable } = require("../../dist/src/dataset/memory-table");
const { check, dataset } = require("../support/analysis");
const { snapshotOf, thingDataset } = require("../support/datasets");

const text = { input: "string", output: "string" };
const OLD = { project: text, labels: { input: "map<string>" }, params: { input: "object", output: "object" } };
const NEW = { ...OLD, location: text, effectiveLabels: { output: "map<string>" } };
const sdk = { "1.0.0": OLD, "1.1.0": OLD, "1.2.0": NEW, "2.0.0": NEW, "2.5.0": NEW, "3.0.0": NEW };

/** `trials` maps each target to what its plugin did with 1.0.0's resources, by path. */
function datasetWith(trials, sources = {}) {
    const releases = Object.entries(trials).map(([to, seen]) => {
        const states = Object.entries({ "": { replayed: true }, ...seen }).map(([at, one]) => [at, { "1.0.0": one }]);
        return [to, snapshotOf({ "demo.Thing": Object.fromEntries(states) })];
    });
    return Object.create(thingDataset({ sdk, ...sources }), { plugin: { value: new MemoryTable(releases) } });
}

const found = (data, from, to, inputs = {}, use = {}) =>
    check("demo.Thing", from, to, inputs, { data, ...use }).filter(({ change }) => change);
const policies = (...args) => found(...args).map(({ policy }) => policy);
const lacks = (more) => ({
    replaces: { when: ["unset"], state: "nothing", refresh: "fails", cures: ["edit-state"], ...more },
});
const ON_BUMP = ["breaking-change-on-bump"];

describe("what the real plugin showed", () => {
    const data = datasetWith({ "2.5.0": { location: lacks({ default: "global" }) } });

    it("is a certain replacement, dated by the SDK, unless state has the value", () => {
        const [finding] = found(data, "1.1.0", "3.0.0");
        assert.deepEqual(
            [finding.id, finding.change.release, finding.doubt],
            ["default-changed:demo.Thing.location", "1.2.0", undefined],
        );
        assert.match(
            finding.message,
            /set `location` to "global" in the resource's outputs.* a refresh does not cure it/,
        );
        assert.deepEqual(policies(data, "1.0.0", "2.5.0", {}, { outputs: { id: "1" } }), ON_BUMP);
        assert.deepEqual(policies(data, "1.0.0", "2.5.0", {}, { outputs: { location: "global" } }), []);
    });

    it("is nothing outside the upgrade, and only possible before the first plugin that showed it", () => {
        assert.deepEqual(policies(data, "1.2.0", "2.5.0"), []);
        assert.deepEqual(policies(data, "1.0.0", "1.1.0"), []);
        assert.equal(found(data, "1.0.0", "2.0.0")[0].doubt.kind, "undated");
    });

    it("ends with a plugin that no longer shows it", () => {
        const mended = datasetWith({ "2.5.0": { location: lacks() }, "3.0.0": {} });
        assert.deepEqual([policies(mended, "1.0.0", "2.5.0"), policies(mended, "1.0.0", "3.0.0")], [ON_BUMP, []]);
    });

    it("confirms and widens a note, which keeps its id and its words", () => {
        const note = {
            kind: "forces-replacement",
            path: "labels",
            since: "1.2.0",
            when: { keyMatches: "." },
            fix: "Refresh.",
        };
        const sources = { notes: [{ ...note, consequence: "replaces", possible: true }] };
        const labels = lacks({ when: ["set", "unset"], refresh: "cures" });
        const findings = found(datasetWith({ "2.5.0": { effectiveLabels: labels } }, sources), "1.0.0", "2.5.0");
        assert.deepEqual(
            findings.map(({ id, policy }) => [id, policy]),
            [["forces-replacement:demo.Thing.labels", ...ON_BUMP]],
        );
        assert.match(findings[0].message, /Refresh\. On the real plugin, a refresh cures it\./);
    });

    it("needs state to be sure of a property that the old release had too", () => {
        const empty = datasetWith({ "2.5.0": { params: lacks({ when: ["empty"], cures: ["pin"] }) } });
        assert.deepEqual(policies(empty, "1.0.0", "2.5.0", { params: {} }), ["behavior-change"]);
        assert.deepEqual(policies(empty, "1.0.0", "2.5.0", { params: {} }, { outputs: { id: "1" } }), [
            "replacement-risk",
        ]);
        assert.deepEqual(policies(empty, "1.0.0", "2.5.0", { params: { a: 1 } }, { outputs: { id: "1" } }), []);
    });

    it("can be a name against a link in state", () => {
        const link = datasetWith({ "2.5.0": { project: lacks({ when: ["set"], state: "link", refresh: "cures" }) } });
        const over = (project, saved) => policies(link, "1.0.0", "2.5.0", { project }, { outputs: { project: saved } });
        const url = "https://example.com/p";
        assert.deepEqual([over("p", url), over("p", "p"), over(url, url), over(undefined, url)], [ON_BUMP, [], [], []]);
    });

    it("clears a replacement that only the Terraform provider plans", () => {
        const provider = { "1.0.0": {}, "2.0.0": { location: { default: false, upgradeReplaces: true } } };
        const spared = datasetWith({ "2.5.0": {} }, { provider });
        assert.deepEqual(
            [policies(spared, "1.0.0", "2.0.0"), policies(spared, "1.0.0", "2.5.0")],
            [["behavior-change"], []],
        );
    });

    it("clears it for an earlier target too, where the provider was measured on the plugin's release", () => {
        const provider = { "1.0.0": {}, "2.5.0": { location: { default: false, upgradeReplaces: true } } };
        assert.deepEqual(policies(datasetWith({}, { provider }), "1.0.0", "2.0.0"), ["behavior-change"]);
        assert.deepEqual(policies(datasetWith({ "2.5.0": {} }, { provider }), "1.0.0", "2.0.0"), []);
    });

    it("is a refusal, dated by the measured provider where that can", () => {
        const trials = { "2.5.0": { project: { refuses: { readOnly: true } } } };
        const provider = { "1.0.0": { project: { default: null } }, "1.2.0": {} };
        const [dated] = found(datasetWith(trials, { provider }), "1.1.0", "2.0.0", { project: "p" });
        assert.deepEqual(
            [dated.id, dated.change.release, dated.doubt],
            ["input-read-only:demo.Thing.project", "1.2.0", undefined],
        );
        const doubts = (from, to) =>
            found(datasetWith(trials), from, to, { project: "p" }).map(({ doubt }) => doubt?.end);
        assert.deepEqual(
            [doubts("1.0.0", "2.5.0"), doubts("1.1.0", "2.5.0"), doubts("1.0.0", "2.0.0")],
            [[undefined], ["from"], ["to"]],
        );
    });

    it("does not offer a refresh for a repository whose API reports the old default", () => {
        const inputs = { remoteRepositoryConfig: { dockerRepository: {} } };
        const findings = check("artifactregistry.Repository", "8.41.1", "9.35.0", inputs);
        const { message } = findings.find(({ id }) => id.endsWith("publicRepository"));
        assert.match(message, /Set it to "DOCKER_HUB" now/);
        assert.doesNotMatch(message, /refresh cures/);
    });

    it("is in the bundled data", () => {
        const fails = (name, from, inputs = {}) =>
            check(name, from, "9.35.0", inputs)
                .filter(({ policy }) => policy.startsWith("breaking"))
                .map(({ id }) => id);
        assert.deepEqual(fails("networkservices.Mesh", "6.67.1"), ["default-changed:networkservices.Mesh.location"]);
        assert.deepEqual(fails("networkservices.Mesh", "8.41.1"), []);
        assert.deepEqual(fails("eventarc.Trigger", "6.67.1", { destination: { cloudFunction: "f" } }), [
            "input-read-only:eventarc.Trigger.destination.cloudFunction",
        ]);
        const overRoute = (from, outputs) =>
            check("networkservices.TlsRoute", from, "9.35.0", {}, { outputs })
                .filter(({ change }) => change?.path === "location")
                .map(({ policy }) => policy);
        const [older, newer] = [{ name: "a" }, { name: "a", __pulumi_raw_state_delta: {} }];
        assert.deepEqual(
            [
                overRoute("7.38.0", older),
                overRoute("8.41.1", older),
                overRoute("8.38.0", newer),
                overRoute("9.0.0", newer),
            ],
            [ON_BUMP, ON_BUMP, [], []],
        );
        const disk = check("compute.Disk", "8.41.1", "9.35.0", {});
        assert.deepEqual(
            disk.filter(({ change }) => change?.consequence === "replaces"),
            [],
        );
    });
});

describe("harmless updates", () => {
    it("are new inputs that plan an update and have no finding", () => {
        const updated = datasetWith({ "2.5.0": { location: { updates: true } } });
        assert.deepEqual(harmlessUpdates(updated, "demo.Thing", "1.1.0", "2.0.0"), ["location"]);
        assert.deepEqual(harmlessUpdates(updated, "demo.Thing", "1.2.0", "3.0.0"), []);
        const withDefault = (value) =>
            datasetWith({}, { provider: { "1.0.0": {}, "2.0.0": { location: { default: value } } } });
        const named = ["DELETE", "global", false].map((value) =>
            harmlessUpdates(withDefault(value), "demo.Thing", "1.0.0", "2.0.0"),
        );
        assert.deepEqual(named, [["location"], [], []]);
    });

    it("name deletionPolicy from the release that adds it", () => {
        assert.deepEqual(harmlessUpdates(dataset, "pubsub.Topic", "8.41.1", "10.0.0"), ["deletionPolicy"]);
        assert.deepEqual(harmlessUpdates(dataset, "pubsub.Topic", "8.41.1", "9.23.0"), []);
    });
});
