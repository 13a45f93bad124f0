const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const semver = require("semver");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { version } = require("../../package.json");
const { CloudMock, ORG } = require("../support/cloud-mock");
const { assertOneSdk, assertRunsOn, installedPackages } = require("../support/installed");
const { NPM_MAJORS, useNpm } = require("../support/npm-versions");
const { FLOW_LOGS, findingsOn, preset, subnet } = require("../support/programs");

for (const major of NPM_MAJORS) {
    describe(`publishing to Pulumi Cloud (mocked) with npm ${major}`, () => {
        let cloud;
        let sandbox;
        useNpm(major);

        before(async () => {
            cloud = await CloudMock.start();
            sandbox = await Sandbox.create({ stack: `${ORG}/sandbox/dev`, env: cloud.env });
        });
        after(() => {
            sandbox?.close();
            cloud?.close();
        });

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
                files.filter((file) =>
                    /\.ts$|\/(node_modules|test|tools|bench|cli|report|ledger|functions|docs)\//.test(file),
                ),
                [],
            );
            const manifest = JSON.parse(tar("-xzOf", "-", "package/package.json"));
            assert.deepEqual(Object.keys(manifest.dependencies), [
                "@grpc/grpc-js",
                "@pulumi/policy",
                "@pulumi/pulumi",
                "cross-spawn",
                "fastest-levenshtein",
                "google-protobuf",
                "semver",
                "which",
                "yaml",
            ]);
            assert.doesNotMatch(Object.keys(manifest.overrides).join(), /tree-sitter|jszip|inquirer|toml/);
            assert.equal(manifest.scripts, undefined);
            assert.equal(manifest.devDependencies, undefined);
            for (const [name, range] of Object.entries(manifest.dependencies)) assert.ok(semver.valid(range), name);
        });

        it("installs the tested dependencies, and nothing for development", async () => {
            const enabled = await sandbox.pulumi([
                "policy",
                "enable",
                `${ORG}/gcp-upgrade`,
                version,
                "--config",
                preset("advisory"),
            ]);
            assert.ok(enabled.ok, enabled.output);
            const outcome = await sandbox.preview({
                program: async () => void subnet("apps", { enableFlowLogs: true }),
            });
            assert.ok(findingsOn(outcome, "apps").includes(`breaking-change ${FLOW_LOGS}`), outcome.output);

            const policies = path.join(sandbox.env.PULUMI_HOME, "policies", ORG);
            const installed = installedPackages(path.join(policies, `pulumi-analyzer-gcp-upgrade-v${version}`));
            assertOneSdk(installed);
            // With a second copy the pack still works, but decodes every resource twice.
            assert.equal(installed.filter(({ name }) => name === "google-protobuf").length, 1);
            assertRunsOn("20.19.0", installed);
            const tested = Object.entries(require("../../package-lock.json").packages)
                .filter(([, { dev }]) => !dev)
                .map(([location, entry]) => `${location.replace(/.*node_modules\//, "")}@${entry.version}`);
            const untested = installed
                .map((entry) => `${entry.name}@${semver.clean(entry.version)}`)
                .filter((id) => !tested.includes(id));
            assert.deepEqual(untested, []);
        });
    });
}
