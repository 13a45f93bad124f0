// Real transitions between releases, on small wheels.
const assert = require("node:assert/strict");
const { idOf } = require("../../../dist/src/model/ids");
const { changesBetween } = require("../../../dist/src/compare/changes");
const { StoredDataset } = require("../../../dist/src/dataset/dataset");
const { addWheels } = require("../../../dist/tools/generate/add-wheels");
const { check } = require("../../support/analysis");
const { writeDataset } = require("../../support/datasets");
const { buildWheel } = require("../../support/wheels");

async function index(releases) {
    const dataDir = writeDataset({});
    const wheels = await Promise.all(Object.entries(releases).map(([version, all]) => buildWheel(version, all)));
    await addWheels({ dataDir, log() {} }, wheels);
    const data = new StoredDataset(dataDir);
    const [from, to] = Object.keys(releases);
    return { data, ids: data.sdk.resources().flatMap((name) => changesBetween(data, name, from, to).map(idOf)) };
}

describe("transitions", () => {
    const nested = {
        "compute.Disk": { fields: { size: { type: "int" }, key: { fields: { name: { required: true } } } } },
    };

    it("8.41.1 to 9.0.0: network becomes computed, and new docstrings mean nothing", async () => {
        const { ids } = await index({
            "8.41.1": { "compute.RegionNetworkEndpointGroup": { fields: { network: {}, region: {} } } },
            "9.0.0": {
                "compute.RegionNetworkEndpointGroup": {
                    fields: { network: { computed: true }, region: { doc: "Default is `a`." } },
                },
            },
        });
        assert.deepEqual(ids, ["became-computed:compute.RegionNetworkEndpointGroup.network"]);
    });

    for (const [from, to, what] of [
        ["8.28.0", "8.29.0", "pulumi_type"],
        ["7.29.0", "7.30.0", "TypedDict twins"],
    ]) {
        it(`${to}: ${what} change nothing`, async () => {
            const { data, ids } = await index({ [from]: nested, [to]: nested });
            assert.deepEqual(ids, []);
            assert.deepEqual(
                [...data.sdk.history("compute.Disk").values()].map((line) => line.length),
                [1, 1, 1, 1],
            );
        });
    }

    it("7.36.0 to 7.37.0: additions are harmless, and lost import sections are recorded", async () => {
        const policies = ["ServicePerimeterEgressPolicy", "ServicePerimeterIngressPolicy"].map(
            (name) => `accesscontextmanager.${name}`,
        );
        const release = (gke, binaryAuthorization, doc) => ({
            "clouddeploy.Target": { fields: { gke: { fields: { cluster: {}, ...gke } } } },
            "cloudrunv2.Service": {
                fields: { binaryAuthorization: { fields: { useDefault: {}, ...binaryAuthorization } } },
            },
            ...Object.fromEntries(policies.map((name) => [name, { doc }])),
        });
        const { data, ids } = await index({
            "7.36.0": release({}, {}, "## Import"),
            "7.37.0": release({ proxyUrl: {} }, { policy: {} }, "No section."),
        });
        assert.deepEqual(ids, []);
        assert.equal(data.sdk.state("clouddeploy.Target", "gke.proxyUrl", "7.37.0").input, "string");
        assert.equal(data.sdk.state("cloudrunv2.Service", "binaryAuthorization.policy", "7.37.0").input, "string");
        for (const name of policies) {
            assert.deepEqual(
                ["7.36.0", "7.37.0"].map((at) => data.sdk.state(name, "", at).importable),
                [true, undefined],
            );
        }
    });

    it("7.37.0 to 7.38.0: a map of strings matters only to another value", async () => {
        const { data } = await index({
            "7.37.0": { "dataflow.Job": { fields: { labels: { map: true, type: "Any" } } } },
            "7.38.0": { "dataflow.Job": { fields: { labels: { map: true } } } },
        });
        const found = (labels) =>
            check("dataflow.Job", "7.37.0", "7.38.0", { labels }, { data }).map(({ id, policy }) => [id, policy]);
        assert.deepEqual(found({ a: "x", b: 1 }), [["type-changed:dataflow.Job.labels", "breaking-change"]]);
        assert.deepEqual(found({ a: "x", __defaults: [] }), []);
    });

    it("6.67.1 to 7.0.0: an aliased rename is no removal, and its inputs are still compared", async () => {
        const { ids } = await index({
            "6.67.1": { "serviceAccount.Key": { fields: { keepers: {}, old: {} } } },
            "7.0.0": { "serviceaccount.Key": { aliases: ["gcp:serviceAccount/key:Key"], fields: { keepers: {} } } },
        });
        assert.deepEqual(ids, ["input-removed:serviceAccount.Key.old", "input-removed:serviceaccount.Key.old"]);
    });
});
