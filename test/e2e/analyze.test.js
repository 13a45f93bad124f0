const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const semver = require("semver");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { FLOW_LOGS, RETENTION, preset, retainedBucket, subnet } = require("../support/programs");

describe("pulumi policy analyze --file", function () {
    this.timeout(300_000);
    let sandbox;

    before(async () => {
        sandbox = await Sandbox.create({ env: { GCP_UPGRADE_TARGET: "9" } });
    });
    after(() => sandbox?.close());

    it("checks a stack export and leaves its reads alone, from CLI 3.249 on", async function () {
        if (semver.lt(await sandbox.version(), "3.249.0")) this.skip();
        const deployed = await sandbox.up({
            program: async () => {
                subnet("apps", { enableFlowLogs: true });
                retainedBucket("invoices");
            },
        });
        assert.ok(deployed.ok, deployed.output);
        await sandbox.pulumi(["stack", "export", "--stack", "dev", "--file", "state.json"]);

        const file = path.join(sandbox.workDir, "state.json");
        const state = JSON.parse(readFileSync(file, "utf8"));
        const { provider } = state.deployment.resources.at(-1);
        const type = "gcp:networkservices/lbTrafficExtension:LbTrafficExtension";
        const urn = `urn:pulumi:dev::sandbox::${type}::theirs`;
        state.deployment.resources.push({ urn, type, provider, id: "x", custom: true, external: true, outputs: {} });
        writeFileSync(file, JSON.stringify(state));

        for (const [name, passes] of Object.entries({ advisory: true, enforcing: false })) {
            const pack = ["--policy-pack", ROOT, "--policy-pack-config", preset(name)];
            const { ok, output } = await sandbox.pulumi(["policy", "analyze", "--file", "state.json", ...pack]);
            assert.equal(ok, passes, output);
            assert.doesNotMatch(output, /theirs|state-unreadable/);
            for (const id of [FLOW_LOGS, RETENTION]) assert.ok(output.includes(`[${id}]`), output);
        }
    });
});
