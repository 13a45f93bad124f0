const assert = require("node:assert/strict");
const { measuredUpTo } = require("../../dist/src/compare/measured-range");
const { migratedResources } = require("../../dist/src/compare/state-migrations");
const { dataset } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const releases = (...versions) => Object.fromEntries(versions.map((version) => [version, {}]));

describe("measuredUpTo", () => {
    const upTo = (target) =>
        measuredUpTo(
            thingDataset({
                sdk: releases("1.0.0", "1.1.0", "1.2.0", "1.2.1", "1.3.0", "2.0.0", "2.1.0", "3.0.0"),
                provider: releases("1.0.0", "1.2.0", "2.0.0"),
            }),
            target,
        );

    it("is undefined for a measured release, its patch, and a release that a later one of its line covers", () => {
        assert.deepEqual(["1.2.0", "1.2.1", "1.1.0"].map(upTo), [undefined, undefined, undefined]);
    });

    it("names the last measured release for a target that has only types, even if a later line is measured", () => {
        assert.deepEqual(["1.3.0", "2.1.0", "3.0.0"].map(upTo), ["1.2.0", "2.0.0", "2.0.0"]);
    });
});

describe("migratedResources", () => {
    const used = [
        "storage.Notification",
        "storage.Bucket",
        "compute.Instance",
        "storage.Bucket",
        "sql.ProvisionScript",
    ];

    it("names each resource whose schema version rises in the upgrade, once", () => {
        const migrated = (from, to) => migratedResources(dataset, used, { from, to });
        assert.deepEqual(migrated("8.41.1", "9.35.0"), ["storage.Bucket", "storage.Notification"]);
        assert.deepEqual(migrated("9.0.0", "9.35.0"), []);
        assert.deepEqual(migrated("9.35.0", "8.41.1"), []);
    });

    it("names none for a stored dataset that has no schema versions", () => {
        assert.deepEqual(migratedResources(thingDataset({ sdk: {} }), used, { from: "8.0.0", to: "9.0.0" }), []);
    });
});
