// Needs Linux, unshare, ip and micromamba. It fails without them.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DATA_DIR } = require("../../../../dist/src/dataset/files");
const { StoredTable } = require("../../../../dist/src/dataset/stored-table");
const { condaBinary, localBinary } = require("../../../../dist/tools/generate/provider/binaries");
const { launch } = require("../../../../dist/tools/generate/provider/launch");
const { Readings } = require("../../../../dist/tools/generate/provider/readings");
const { toSnapshot } = require("../../../../dist/tools/generate/provider/snapshot");

const [RELEASE, UPSTREAM] = ["8.41.1", "6.49.2"];
const RESOURCES = {
    "projects.Service": "google_project_service",
    "compute.RegionBackendService": "google_compute_region_backend_service",
    "vpcaccess.Connector": "google_vpc_access_connector",
    "artifactregistry.Repository": "google_artifact_registry_repository",
};

describe("the probe", () => {
    let binary;
    let dir;
    before(() => {
        binary = condaBinary(UPSTREAM);
        assert.ok(binary, `conda-forge does not serve terraform-provider-google ${UPSTREAM}`);
        // The download is reused, but no earlier answer is.
        dir = fs.mkdtempSync(path.join(os.tmpdir(), "probe-"));
        process.env.GCP_UPGRADE_CACHE = dir;
    });
    after(() => dir && fs.rmSync(dir, { recursive: true }));

    describe("on a real provider", () => {
        let snapshot;
        const state = (resource, input) => snapshot.get(resource).get(input);
        before(() => {
            launch({ binary, only: Object.values(RESOURCES) });
            const table = new StoredTable(path.join(DATA_DIR, "sdk"));
            const sdk = new Map(Object.keys(RESOURCES).map((name) => [name, table.at(name, RELEASE)]));
            ({ snapshot } = toSnapshot(new Readings(binary.sha256), sdk, new Map()));
        });

        it("reads defaults", () => {
            assert.equal(state("projects.Service", "disableOnDestroy").default, true);
            assert.equal(state("projects.Service", "disableDependentServices").default, null);
            assert.equal(state("projects.Service", "project").default, undefined);
            assert.equal(state("compute.RegionBackendService", "connectionDrainingTimeoutSec").default, 300);
            assert.equal(state("compute.RegionBackendService", "backends.balancingMode").default, "UTILIZATION");
        });

        it("reads replacement", () => {
            assert.equal(state("compute.RegionBackendService", "name").replaces, true);
            assert.equal(state("compute.RegionBackendService", "network").replaces, false);
        });

        it("reads allowed values and cross-field rules", () => {
            const { allowed } = state("compute.RegionBackendService", "backends.balancingMode");
            assert.deepEqual(allowed, ["CONNECTION", "CUSTOM_METRICS", "RATE", "UTILIZATION"]);
            assert.deepEqual(state("vpcaccess.Connector", "minInstances").rules, { conflictsWith: ["minThroughput"] });
        });

        it("agrees with the committed data", () => {
            const committed = new StoredTable(path.join(DATA_DIR, "provider"));
            const plain = (states) =>
                JSON.parse(
                    JSON.stringify(Object.fromEntries(states), (key, value) =>
                        key === "upgradeReplaces" ? undefined : value,
                    ),
                );
            for (const name of Object.keys(RESOURCES)) {
                assert.deepEqual(plain(snapshot.get(name)), plain(committed.at(name, RELEASE)), name);
            }
        });
    });

    describe("with a script in the provider's place", () => {
        let script;
        const record = () => path.join(dir, "started");
        beforeEach(() => {
            const file = path.join(dir, "script");
            fs.rmSync(record(), { force: true });
            fs.writeFileSync(file, `#!/bin/sh\n(readlink /proc/self/ns/net; env) > '${record()}'\n`, { mode: 0o755 });
            script = localBinary(file);
        });

        it("refuses to start it outside a namespace", () => {
            const worker = require.resolve("../../../../dist/tools/generate/provider/worker");
            const { status, stderr } = spawnSync(process.execPath, [worker, JSON.stringify({ binary: script })], {
                encoding: "utf8",
            });
            assert.equal(status, 2);
            assert.match(stderr, /only in an empty network namespace/);
            assert.equal(fs.existsSync(record()), false);
        });

        it("starts it in another network, pointed at loopback, with nothing inherited", () => {
            assert.throws(() => launch({ binary: script }), /ended with exit code 2/);
            const seen = fs.readFileSync(record(), "utf8");
            assert.match(seen, /^net:/);
            assert.notEqual(seen.split("\n")[0], fs.readlinkSync("/proc/self/ns/net"));
            for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "GCE_METADATA_HOST"]) {
                assert.match(seen, new RegExp(`^${name}=(http://)?127\\.0\\.0\\.1:\\d+$`, "m"));
            }
            assert.doesNotMatch(seen, /^GCP_UPGRADE_CACHE=/m);
        });
    });
});
