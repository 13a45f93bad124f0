const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const semver = require("semver");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { POLICIES } = require("../../dist/src/model/policies");
const { version } = require("../../package.json");
const { runIn } = require("../support/backends");
const { CloudMock, ORG } = require("../support/cloud-mock");
const { FLOW_LOGS, RETENTION, findingsOn, preset, retainedBucket, subnet } = require("../support/programs");

// The steps build on each other, as they do in an organization.
describe("a rollout through Pulumi Cloud (mocked)", () => {
    const PACK = `${ORG}/gcp-upgrade`;
    let cloud;
    let sandbox;

    before(async () => {
        cloud = await CloudMock.start();
        sandbox = await Sandbox.create({ stack: `${ORG}/sandbox/dev`, env: cloud.env });
    });
    after(() => {
        sandbox?.close();
        cloud.close();
    });

    async function enable(configFile) {
        const enabled = await sandbox.pulumi(["policy", "enable", PACK, version, "--config", configFile]);
        assert.ok(enabled.ok, enabled.output);
    }
    const validate = (file) => sandbox.pulumi(["policy", "validate-config", PACK, version, "--config", file]);
    const preview = (subnetInputs) =>
        sandbox.preview({
            env: { GCP_UPGRADE_TARGET: "9" },
            program: async () => {
                subnet("apps", subnetInputs);
                retainedBucket("invoices");
            },
        });
    function enforcingWith(exemption) {
        const config = require(preset("enforcing"));
        return sandbox.writeJson("config.json", {
            ...config,
            settings: { ...config.settings, exemptions: [exemption] },
        });
    }

    it("publishes with `npm run publish-pack`", async () => {
        const { ok, output } = await sandbox.exec("npm", ["run", "publish-pack", "--", ORG], ROOT);
        assert.ok(ok, output);
        assert.equal(cloud.packs.get(version).complete, true);
    });

    it("sends what the console shows", async () => {
        const { metadata } = cloud.packs.get(version);
        assert.equal(metadata.name, "gcp-upgrade");
        assert.deepEqual(metadata.policies.map(({ name }) => name).sort(), ["settings", ...POLICIES].sort());
        const settings = metadata.policies.find(({ name }) => name === "settings").configSchema.properties;
        for (const name of ["targetVersion", "fromVersion", "exemptions"]) assert.ok(settings[name].description, name);

        const sendsEverything = semver.gte(await sandbox.version(), "3.197.0");
        const fields = [
            "displayName",
            "description",
            ...(sendsEverything ? ["severity", "tags", "remediationSteps"] : []),
        ];
        for (const policy of metadata.policies) {
            for (const field of fields) assert.ok(policy[field]?.length > 0, `${policy.name} has no ${field}`);
        }
        if (sendsEverything) assert.equal(metadata.readme, readFileSync(path.join(ROOT, "README.md"), "utf8"));
    });

    it("validates both presets", async () => {
        for (const name of ["advisory", "enforcing"]) {
            const { ok, output } = await validate(preset(name));
            assert.ok(ok, output);
        }
    });

    it("downloads the pack, and only warns under the advisory preset", async () => {
        await enable(preset("advisory"));
        const outcome = await preview({ enableFlowLogs: true });
        assert.ok(outcome.ok, outcome.output);
        assert.ok(findingsOn(outcome, "apps").includes(`breaking-change ${FLOW_LOGS}`), outcome.output);
        assert.equal(cloud.downloads, 1);
    });

    it("fails on a mandatory finding under the enforcing preset", async () => {
        await enable(preset("enforcing"));
        const outcome = await preview({ enableFlowLogs: true });
        assert.equal(outcome.ok, false, outcome.output);
        const blocking = outcome.violations.filter(({ level }) => level === "mandatory");
        assert.deepEqual(findingsOn({ violations: blocking }, "apps"), [`breaking-change ${FLOW_LOGS}`]);
        assert.equal(blocking.length, 1);
    });

    it("passes once the program is fixed, although a finding waits for the bump", async () => {
        const outcome = await preview({ logConfig: { flowSampling: 0.5 } });
        assert.ok(outcome.ok, outcome.output);
        assert.ok(findingsOn(outcome, "invoices").includes(`breaking-change-on-bump ${RETENTION}`), outcome.output);
    });

    it("passes once the finding is exempted", async () => {
        await enable(
            enforcingWith({ id: FLOW_LOGS, urn: "*::apps", reason: "Retired in spring", expires: "2999-01-01" }),
        );
        const outcome = await preview({ enableFlowLogs: true });
        assert.ok(outcome.ok, outcome.output);
        assert.ok(!findingsOn(outcome, "apps").includes(`breaking-change ${FLOW_LOGS}`));
    });

    it("fails again when the exemption has expired, and says so", async () => {
        await enable(enforcingWith({ id: FLOW_LOGS, reason: "Retired in spring", expires: "2020-01-01" }));
        const outcome = await preview({ enableFlowLogs: true });
        assert.equal(outcome.ok, false, outcome.output);
        assert.ok(findingsOn(outcome, "apps").includes(`breaking-change ${FLOW_LOGS}`));
        assert.match(outcome.output, /expired/);
    });

    it("lets a hotfix through under a baseline, and blocks the bump", async () => {
        const onVersion = (sdk) => ({
            program: async () => void subnet("apps", { enableFlowLogs: true }, { version: sdk }),
        });
        await enable(preset("advisory"));
        assert.ok((await sandbox.up(onVersion("8.41.1"))).ok);
        const baseline = path.join(sandbox.dir, "baseline.json");
        const scan = ["scan", "--backend", "--to", "9.0.0", "--config", preset("enforcing")];
        await runIn(sandbox, [...scan, "--write-baseline", baseline]);
        await enable(baseline);
        const hotfix = await sandbox.preview(onVersion("8.41.1"));
        assert.ok(hotfix.ok, hotfix.output);
        const bump = await sandbox.preview(onVersion("9.0.0"));
        assert.equal(bump.ok, false, bump.output);
        assert.ok(findingsOn(bump, "apps").includes(`breaking-change ${FLOW_LOGS}`), bump.output);
    });
});
