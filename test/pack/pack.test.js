// The pack over the analyzer protocol. test/e2e runs it under the real CLI.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { EnforcementLevel } = require("@pulumi/pulumi/proto/analyzer_pb");
const { POLICIES } = require("../../dist/src/model/policies");
const { RunningPack, requestsFor } = require("../../dist/tools/analyzer-client");
const { ROOT } = require("../../dist/tools/paths");
const { SIGNATURE, tokenOf } = require("../support/analysis");

const FLOW_LOGS = "input-removed:compute.Subnetwork.enableFlowLogs";

describe("the pack", () => {
    let pack;
    beforeEach(async () => {
        pack = await RunningPack.start(ROOT);
    });
    afterEach(() => pack.stop());
    const configure = (settings, levels) => pack.configure({ fromVersion: "program", ...settings }, levels);

    async function found(name, inputs, version = "8.41.1", urn = "urn::one") {
        const { diagnostics, remediations } = await pack.check(
            requestsFor({ urn, type: tokenOf(name), inputs, version }),
        );
        assert.equal(remediations, 0);
        return diagnostics.map(({ policy, message }) => [policy, ...message.match(/(?<=\[)[a-z-]+:[^\]]+/g)].join(" "));
    }

    it("describes every policy and setting for the console, with settings first", async () => {
        const info = (await pack.info()).toObject();
        assert.equal(info.name, "gcp-upgrade");
        assert.match(info.readme, /pulumi preview/);
        const [settings, ...others] = info.policiesList;
        assert.deepEqual([settings.name, settings.enforcementlevel], ["settings", EnforcementLevel.REMEDIATE]);
        assert.deepEqual(others.map(({ name }) => name).sort(), POLICIES.toSorted());
        for (const policy of others) assert.equal(policy.enforcementlevel, EnforcementLevel.ADVISORY);
        for (const policy of info.policiesList) {
            assert.ok(
                policy.displayname && policy.severity && policy.tagsList.length && policy.remediationSteps,
                policy.name,
            );
        }
        const schema = (await pack.info()).getPoliciesList()[0].getConfigschema().getProperties().toJavaScript();
        assert.deepEqual(Object.keys(schema).sort(), [
            "exemptions",
            "fromVersion",
            "noAction",
            "strict",
            "targetVersion",
        ]);
        for (const { description } of Object.values(schema)) assert.ok(description);
    });

    it("gives one computed-value violation per resource", async () => {
        await configure({ targetVersion: "9.0.0" });
        const violations = (await found("oracledatabase.CloudVmCluster", {})).filter((line) =>
            line.startsWith("computed"),
        );
        assert.equal(violations.length, 1);
        assert.match(violations[0], /odbNetwork .*odbSubnet/);
    });

    it("reports a gap once per cause, and an exemption's fault once per run", async () => {
        await configure({ targetVersion: "9.0.0", exemptions: [{ id: "*" }] });
        assert.deepEqual(await found("pubsub.Topic", {}, "9.1.0"), [
            "coverage exemption-invalid:Provider",
            "coverage downgrade:Provider@9.1.0",
        ]);
        assert.deepEqual(await found("compute.Network", {}, "9.1.0"), []);
        assert.deepEqual(await found("compute.Network", {}, "9.2.0"), ["coverage downgrade:Provider@9.2.0"]);
    });

    it("says little of what asks for nothing, and can hide that, but never a gap", async () => {
        const group = requestsFor({
            urn: "urn::a",
            type: tokenOf("compute.RegionNetworkEndpointGroup"),
            inputs: { networkEndpointType: "SERVERLESS" },
            version: "8.41.1",
        });
        await configure({ targetVersion: "9.0.0" });
        const [{ message }] = (await pack.check(group)).diagnostics;
        assert.match(message, /\n.{20,200}\. \[became-computed:\S+\]$/);
        await configure({ targetVersion: "9.0.0", noAction: "hide" });
        assert.deepEqual((await pack.check(group)).diagnostics, []);
        assert.deepEqual(await found("pubsub.Topic", {}, "9.0.0"), ["coverage already-at-target:Provider@9.0.0"]);
    });

    it("gives a finding's paragraph once", async () => {
        await configure({ targetVersion: "9.0.0" });
        const messageOn = async (name) => {
            const resource = {
                urn: `urn:pulumi:dev::p::t::${name}`,
                type: tokenOf("compute.Subnetwork"),
                inputs: { enableFlowLogs: true },
                version: "8.41.1",
            };
            return (await pack.check(requestsFor(resource))).diagnostics[0].message;
        };
        assert.match(await messageOn("a"), /logConfig/);
        assert.match(await messageOn("b"), /is removed in 9\.0\.0\. The effect and the fix are as for "a"\. \[/);
    });

    it("exempts by id and URN", async () => {
        await configure({
            targetVersion: "9.0.0",
            exemptions: [{ id: FLOW_LOGS, urn: "*::old-*", reason: "Retiring" }],
        });
        const subnet = (urn) => found("compute.Subnetwork", { enableFlowLogs: true }, "8.41.1", urn);
        assert.deepEqual(
            [await subnet("urn::old-1"), await subnet("urn::new")],
            [[], [`breaking-change ${FLOW_LOGS}`]],
        );
    });

    it("says once that settings is disabled, even with coverage off, and checks nothing", async () => {
        await configure({}, { settings: EnforcementLevel.DISABLED, coverage: EnforcementLevel.DISABLED });
        assert.deepEqual(await found("tpu.Node", {}), ["deprecation settings-disabled:Provider"]);
        assert.deepEqual(await found("tpu.Node", {}), []);
    });

    it("reports a misspelt setting once, whatever is exempted, and checks with the others", async () => {
        await configure({ targetVersion: "9.0.0", strikt: true, exemptions: [{ id: "settings-*", reason: "r" }] });
        const subnet = () => found("compute.Subnetwork", { enableFlowLogs: true });
        assert.deepEqual(await subnet(), ["coverage settings-invalid:Provider", `breaking-change ${FLOW_LOGS}`]);
        assert.deepEqual(await subnet(), [`breaking-change ${FLOW_LOGS}`]);
    });

    it("survives an empty asset and a signature that it does not know", async () => {
        await configure({ targetVersion: "9.0.0" });
        const inputs = {
            enableFlowLogs: true,
            a: { [SIGNATURE]: "c44067f5952c0a294b673a41bacd8c17", text: "" },
            b: { [SIGNATURE]: "?" },
        };
        assert.deepEqual(await found("compute.Subnetwork", inputs), [`breaking-change ${FLOW_LOGS}`]);
    });

    it("checks a resource that has an input nested past the limit", async () => {
        await configure({ targetVersion: "9.0.0" });
        const deep = JSON.parse(`${"[".repeat(150)}${"]".repeat(150)}`);
        assert.deepEqual(await found("compute.Subnetwork", { enableFlowLogs: true, deep }), [
            `breaking-change ${FLOW_LOGS}`,
        ]);
    });

    it("reads a map that has the keys constructor and __proto__", async () => {
        await configure({ targetVersion: "7.38.0" });
        const job = (value) =>
            found("dataflow.Job", JSON.parse(`{"labels":{"__proto__":"a","constructor":${value}}}`), "7.37.0");
        assert.deepEqual(
            [await job("1"), await job('"1"')],
            [["breaking-change type-changed:dataflow.Job.labels"], []],
        );
    });
});

describe("the pack's code", () => {
    it("says that nothing was checked if its hook into @pulumi/policy does not take", () => {
        const script = `
            Object.freeze(require("@pulumi/policy/deserialize"));
            const args = { type: "gcp:iap/brand:Brand", props: {} };
            for (const policy of require("./dist/src/pack/policies").createPolicies()) {
                policy.validateResource(args, (message) => console.log(policy.name, message));
            }`;
        const output = execFileSync(process.execPath, ["-e", script], { cwd: ROOT, encoding: "utf8" });
        assert.match(output, /^coverage .*NOTHING was checked.*\[library-mismatch:Provider\]\n$/);
    });

    it("never loads the gcp SDK or the generator, nor the plugin's client before a bump", () => {
        const script = `
            for (const name of ["start", "review"]) require("./dist/src/pack/" + name);
            Object.keys(require.cache).join("\\n")`;
        const loaded = execFileSync(process.execPath, ["-p", script], { cwd: ROOT, encoding: "utf8" });
        assert.match(loaded, /engine.analyzer\.js/);
        assert.doesNotMatch(loaded, /@pulumi.gcp|dist.tools|src.plugin|jszip|tree-sitter|node_modules.(zod|yaml)/);
    });
});
