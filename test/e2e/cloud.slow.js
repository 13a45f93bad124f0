const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const semver = require("semver");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { POLICIES } = require("../../dist/src/model/policies");
const { version } = require("../../package.json");
const { CloudMock, ORG } = require("../support/cloud-mock");
const { assertOneSdk, assertRunsOn, installedPackages } = require("../support/installed");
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

    it("refuses a bare `pulumi policy publish`, and names the right command", async () => {
        const { ok, output } = await sandbox.pulumi(["policy", "publish", ORG], ROOT);
        assert.equal(ok, false, output);
        assert.match(output, /npm run publish-pack/);
        assert.equal(cloud.packs.size, 0);
    });

    it("publishes with `npm run publish-pack`", async () => {
        const { ok, output } = await sandbox.exec("npm", ["run", "publish-pack", "--", ORG], ROOT);
        assert.ok(ok, output);
        assert.equal(cloud.packs.get(version).complete, true);
    });

    it("ships the pack's own code, data and dependencies only", () => {
        const tar = (...args) =>
            execFileSync("tar", args, { input: cloud.packs.get(version).tarball, encoding: "utf8" });
        const files = tar("-tzf", "-").trim().split("\n");
        for (const file of ["PulumiPolicy.yaml", "README.md", "dist/index.js", "data/sdk/index.json"]) {
            assert.ok(files.includes(`package/${file}`), file);
        }
        assert.deepEqual(
            files.filter((file) => /\.ts$|\/(node_modules|test|tools|bench|cli|report|ledger|functions)\//.test(file)),
            [],
        );
        const manifest = JSON.parse(tar("-xzOf", "-", "package/package.json"));
        assert.deepEqual(Object.keys(manifest.dependencies), [
            "@pulumi/policy",
            "@pulumi/pulumi",
            "fastest-levenshtein",
            "google-protobuf",
            "semver",
        ]);
        assert.doesNotMatch(tar("-xzOf", "-", "package/npm-shrinkwrap.json"), /tree-sitter|jszip/);
        assert.equal(manifest.scripts, undefined);
        assert.equal(manifest.devDependencies, undefined);
        for (const [name, range] of Object.entries(manifest.dependencies)) assert.ok(semver.valid(range), name);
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

    it("installs the tested dependencies, and nothing for development", () => {
        const policies = path.join(sandbox.env.PULUMI_HOME, "policies", ORG);
        const installed = installedPackages(path.join(policies, `pulumi-analyzer-gcp-upgrade-v${version}`));
        assertOneSdk(installed);
        // With a second copy the pack still works, but decodes every resource twice.
        assert.equal(installed.filter(({ name }) => name === "google-protobuf").length, 1);
        assertRunsOn("20.19.0", installed);
        const { packages: locked } = require("../../package-lock.json");
        for (const entry of installed) {
            assert.equal(semver.clean(entry.version), locked[entry.location]?.version, entry.location);
            assert.equal(locked[entry.location].dev, undefined, entry.location);
        }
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
});
