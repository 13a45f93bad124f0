const assert = require("node:assert/strict");
const { GAP_KINDS } = require("../../dist/rules/gaps");
const { documentFor } = require("../../dist/src/cli/explain");
const { idOf } = require("../../dist/src/model/ids");
const { changesBetween } = require("../../dist/src/compare/changes");
const { ProgramFacts } = require("../../dist/src/compare/program/facts");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { FLOW_LOGS, run, scan, scanJson, stackOf, subnet } = require("../support/command");

const dataset = new StoredDataset(undefined, true);

describe("explain", () => {
    it("gives the release, before and after, the fix, the evidence and the source", () => {
        const { status, stdout } = run([
            "explain",
            "[default-changed:compute.RegionBackendService.backends.balancingMode]",
        ]);
        assert.equal(status, 0);
        const parts = [/Release 8.0.0/, /Before: defaults to "CONNECTION"/, /After: defaults to "UTILIZATION"/];
        for (const part of [...parts, /Fix: .*"CONNECTION"/, /Evidence: \w/, /Source: https:/])
            assert.match(stdout, part);
    });

    it("prints an exemption that works", () => {
        const exemption = JSON.parse(/\{ "id".*/.exec(run(["explain", FLOW_LOGS]).stdout)[0]);
        const files = {
            "a.json": stackOf("8.41.1", [subnet()]),
            "config.json": { settings: { exemptions: [exemption] } },
        };
        assert.equal(scan(files, ["--to", "9.0.0", "--config", "config.json"]).status, 0);
    });

    it("suggests the nearest ids", () => {
        const typos = {
            "resource-removed:iap.Brnd": "resource-removed:iap.Brand",
            "input-remved:compute.subnetwork.enableFlowLog": FLOW_LOGS,
            "known-bad-release:compute.Disk@9.16.0": "known-bad-release:compute.Disk@9.15.0",
            "function-removed:tpu.get_tensorflow_versions": "function-removed:tpu.getTensorflowVersions",
            "version-mising:Provider": "version-missing:Provider",
        };
        for (const [typed, meant] of Object.entries(typos)) {
            assert.throws(() => documentFor(typed, dataset), { message: new RegExp(`Did you mean "${meant}"`) });
        }
        assert.equal(run(["explain", "nothing"]).status, 2);
    });

    it("knows the ids that only source code gives", () => {
        const facts = new ProgramFacts(dataset);
        const { changes, program } = JSON.parse(run(["diff", "6.67.0", "latest", "--format", "json"]).stdout);
        const listed = [...changes.filter(({ consequence }) => consequence === "output"), ...program].filter(
            ({ id }) => id,
        );
        const others = [
            "function-renamed:logging.getFolderSettings",
            "class-removed:beyondcorp.AppConnection.gateway",
            "output-removed:eventarc.Trigger.transports",
        ];
        assert.ok(listed.length > 30);
        for (const { id, release = "" } of [...listed, ...others.map((id) => ({ id }))]) {
            assert.match(
                JSON.stringify([...documentFor(id, dataset, facts)]),
                new RegExp(`Release ${release}.*Action: (fix|decide)`),
                id,
            );
        }
    });

    it("knows every coverage id", () => {
        for (const kind of GAP_KINDS) {
            for (const subject of ["Provider", "Provider@8.42.0-alpha.1", "future.Thing.settings.tier"]) {
                assert.match(JSON.stringify([...documentFor(`${kind}:${subject}`, dataset)]), /Meaning: .*Fix: /);
            }
        }
    });

    it("agrees with diff and scan on a change's release and policy", () => {
        const stack = stackOf("8.20.0", [
            ["secretmanager.SecretVersion", "s"],
            ["datastream.ConnectionProfile", "p"],
            ["compute.Disk", "d"],
            ["projects.Service", "api"],
            subnet(),
        ]);
        const { findings } = scanJson({ "a.json": stack }, ["--to", "9.25.0"]);
        const { changes, undated } = JSON.parse(run(["diff", "8.20.0", "9.25.0", "--format", "json"]).stdout);
        assert.ok(findings.length > 1);
        for (const { id, policy, release } of findings.filter((finding) => finding.release)) {
            const difference = [...changes, ...undated].find((change) => change.id === id);
            assert.deepEqual([difference.release, difference.consequence], [release, policy], id);
            assert.match(
                run(["explain", id]).stdout,
                new RegExp(`Release ${release}.*\\n-+\\n- Policy, .*: ${policy}\\.`),
                id,
            );
        }
    });

    it("knows every id that these upgrades give", () => {
        const upgrades = [
            ["6.67.0", dataset.sdk.versions.at(-1)],
            ["7.37.0", "8.10.1"],
            ["8.41.1", "9.30.0"],
        ];
        const changes = dataset.sdk
            .resources()
            .flatMap((resource) => upgrades.flatMap(([from, to]) => changesBetween(dataset, resource, from, to) ?? []));
        const ids = [...new Set(changes.map(idOf))];
        assert.ok(ids.length > 500);
        const isUnknown = (id) => {
            try {
                return ![...documentFor(id, dataset)].length;
            } catch {
                return true;
            }
        };
        assert.deepEqual(ids.filter(isUnknown), []);
    });
});
