const assert = require("node:assert/strict");
const { appendFileSync } = require("node:fs");
const path = require("node:path");
const { programWordsOf } = require("../../dist/rules/program/index");
const { ProgramFacts } = require("../../dist/src/compare/program/facts");
const { programIdOf, programPolicyOf } = require("../../dist/src/model/program-change");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { writeDataset, writeTable } = require("../support/datasets");

const facts = new ProgramFacts(new StoredDataset());
const told = (change) => change && [programIdOf(change), change.release, change.successor].filter(Boolean).join(" ");
const changes = (subject, from = "7.38.0", to = "10.1.0") => facts.changesOf(subject, from, to).map(told);

describe("what an upgrade changes for source code", () => {
    it("knows a resource or function as each language names it", () => {
        const named = (module, member, version = "8.41.1") => facts.subjectOf(module, member, version)?.name;
        assert.equal(named("organizations", "get_iam_policy_output"), "organizations.getIAMPolicy");
        assert.equal(named("compute", "LookupNetwork"), "compute.getNetwork");
        assert.equal(named("compute", "Network"), "compute.Network");
        assert.equal(named("serviceaccount", "Account", "6.67.0"), "serviceAccount.Account");
        assert.equal(named("serviceAccount", "Account"), "serviceaccount.Account");
        assert.equal(named("", "name_from_id"), "gcp.nameFromId");
        assert.equal(named("index", "Provider"), "Provider");
        assert.deepEqual([named("compute", "NetworkOutput"), named("constructor", "Network")], [undefined, undefined]);
    });

    it("finds functions, arguments and results that go, only in an upgrade that takes that in", () => {
        assert.deepEqual(changes("tpu.getTensorflowVersions"), ["function-removed:tpu.getTensorflowVersions 9.0.0"]);
        assert.deepEqual(changes("tpu.getTensorflowVersions", "7.0.0", "8.41.1"), []);
        assert.deepEqual(changes("tpu.getTensorflowVersions", "9.0.0"), []);
        assert.deepEqual(changes("organizations.getProject"), [
            "result-removed:organizations.getProject.skipDelete 8.0.0",
        ]);
    });

    it("follows a function into a renamed module", () => {
        assert.deepEqual(changes("serviceAccount.getAccount", "6.67.0"), []);
        assert.equal(
            changes("serviceAccount.getAccountKey", "6.67.0")[0],
            "argument-removed:serviceaccount.getAccountKey.project 9.0.0",
        );
        assert.equal(
            told(facts.moduleChange("serviceAccount", "6.67.0", "8.0.0")),
            "module-renamed:serviceAccount 7.0.0",
        );
        assert.equal(facts.moduleChange("serviceaccount", "6.67.0", "8.0.0"), undefined);
        assert.equal(facts.moduleChange("serviceaccount", "6.67.0", "6.67.1"), undefined);
        assert.equal(
            told(facts.moduleChange("serviceAccount", "8.41.1", "10.1.0")),
            "module-renamed:serviceAccount 7.0.0",
        );
    });

    it("takes a required argument that gets a longer name for one rename, which must wait for the bump", () => {
        const found = facts.changesOf("bigtable.getTableIamPolicy", "8.41.1", "9.0.0");
        assert.deepEqual(found.map(told), [
            "argument-renamed:bigtable.getTableIamPolicy.instance 9.0.0 instanceName",
            "result-renamed:bigtable.getTableIamPolicy.instance 9.0.0 instanceName",
        ]);
        assert.equal(programPolicyOf(found[0], "8.41.1"), "breaking-change-on-bump");
        assert.equal(
            programWordsOf(found[0], (name) => facts.pythonName(name, "9.0.0")).change,
            "The argument `instance` of `bigtable.get_table_iam_policy` is renamed to `instance_name` in 9.0.0.",
        );
    });

    it("finds outputs that go, are renamed or change type, but not one that only narrows", () => {
        assert.ok(changes("gkehub.Membership").includes("output-removed:gkehub.Membership.description 9.0.0"));
        assert.deepEqual(changes("eventarc.Trigger", "6.67.0"), [
            "output-renamed:eventarc.Trigger.transports 7.0.0 transport",
        ]);
        assert.deepEqual(changes("dns.getManagedZone", "7.0.0"), [
            "result-retyped:dns.getManagedZone.managedZoneId 7.25.0",
        ]);
        assert.deepEqual(changes("cloudfunctions.getFunction", "7.0.0"), []);
    });

    it("maps the name of a type across the upgrade", () => {
        const nameIn10 = (module, name, from = "7.38.0") => {
            const change = facts.typeChange(module, name, from, "10.1.0");
            return change && `${change.after ?? "removed"} ${change.release}`;
        };
        assert.equal(nameIn10("cloudrunv2", "ServiceTemplateContainerPort"), "ServiceTemplateContainerPorts 8.0.0");
        assert.equal(nameIn10("beyondcorp", "AppConnectionGateway"), "removed 10.0.0");
        assert.equal(nameIn10("cloudrunv2", "ServiceTemplateContainer"), undefined);
        // `transports` becomes `transport`, and its type keeps its name.
        assert.equal(nameIn10("eventarc", "TriggerTransportPubsub", "6.67.0"), undefined);
        assert.deepEqual(facts.placeOfType("chronicle", "DashboardChartDashboardChartVisualizationXAxis", "10.1.0"), {
            subject: "chronicle.DashboardChart",
            path: "dashboardChart.visualization.xAxes",
        });
    });

    it("finds the names that Go and Python change to make room for another", () => {
        assert.equal(facts.goNameChange("logging.getFolderSettings", "7.4.0", "8.0.0").after, "LookupFolderSettings");
        assert.equal(facts.goNameChange("compute.getNetwork", "7.4.0", "8.0.0"), undefined);
        assert.equal(
            facts.argumentsClassChange("compute.RegionSecurityPolicyRule", "7.38.0", "9.0.0").after,
            "RegionSecurityPolicyRuleInit",
        );
        assert.equal(facts.argumentsClassChange("bigquery.DatasetAccess", "7.38.0", "9.0.0"), undefined);
    });

    it("spells names for Python, and back", () => {
        assert.deepEqual(
            ["from", "ipv4Address"].map((name) => facts.pythonName(name, "9.0.0")),
            ["from_", "ipv4_address"],
        );
        const probe = "template.spec.containers.startupProbe";
        assert.equal(facts.wireName("cloudrun.Service", probe, "tcp_socket"), "tcpSocket");
        assert.equal(facts.wireName("cloudrun.Service", probe, "tcpSocket"), "tcpSocket");
        assert.equal(facts.wireName("networksecurity.AuthzPolicy", "httpRules", "from_"), "from");
    });

    it("knows what the Python SDK needs", () => {
        assert.deepEqual(facts.leastVersions("10.1.0"), { python: "3.9", pulumi: "3.231.0" });
        assert.deepEqual(facts.requirementChanges("8.41.1", "10.1.0").map(told), ["requirement-raised:pulumi 9.24.0"]);
        assert.deepEqual(facts.gaps("11.0.0"), []);
    });

    describe("with other data", () => {
        const releases = { "8.0.0": {}, "9.0.0": {} };
        const open = (dir) => new ProgramFacts(new StoredDataset(dir), dir);
        const getThing = (paths) => ({ "demo.getThing": { "": { token: "gcp:demo/getThing:getThing" }, ...paths } });

        it("finds an argument that becomes required or takes another type", () => {
            const dir = writeDataset({ sdk: releases });
            writeTable(path.join(dir, "functions"), {
                "8.0.0": getThing({ id: { input: "int" }, size: { input: "int" }, zone: { input: "string" } }),
                "9.0.0": getThing({
                    id: { input: "string" },
                    size: { input: "number" },
                    zone: { input: "string", required: true },
                }),
            });
            const found = open(dir).changesOf("demo.getThing", "8.0.0", "9.0.0");
            assert.deepEqual(
                found.map((change) => `${programIdOf(change)} ${programPolicyOf(change, "8.0.0")}`),
                [
                    "argument-retyped:demo.getThing.id breaking-change-on-bump",
                    "argument-required:demo.getThing.zone breaking-change",
                ],
            );
        });

        it("says which folder is missing or behind, and refuses one that is damaged", () => {
            const dir = writeDataset({ sdk: releases });
            assert.deepEqual(open(dir).changesOf("demo.getThing", "8.0.0", "9.0.0"), []);
            writeTable(path.join(dir, "functions"), { "8.0.0": getThing({}) });
            const [behind, missing] = open(dir).gaps("9.0.0");
            assert.match(behind, /data\/functions does not cover 9\.0\.0, so changes after 8\.0\.0 to functions/);
            assert.match(missing, /data\/python is missing, so changes to class names/);
            appendFileSync(path.join(dir, "functions", "demo.json"), " ");
            assert.throws(() => open(dir).changesOf("demo.getThing", "8.0.0", "9.0.0"), /demo\.json is damaged/);
        });
    });
});
