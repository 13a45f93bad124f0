// The rollout guide's path, with the real CLI: 49 saved stacks, and one that is really deployed and previewed.
const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { runIn, saveStack } = require("../support/backends");
const saved = require("../support/command");
const { FLOW_LOGS, findingsOn, preset, subnet } = require("../support/programs");

describe("a fleet of 50 stacks on a file backend", function () {
    this.timeout(600_000);
    let sandbox;
    let baseline;

    /** Each key is a subnet, and its value is whether that has the input which 9.0.0 removes. */
    const programOf = (subnets) => async () => {
        for (const [name, isOld] of Object.entries(subnets)) subnet(name, isOld ? { enableFlowLogs: true } : {});
    };
    const enforced = (operation, subnets, packConfig = baseline) =>
        sandbox[operation]({ pack: ROOT, packConfig, program: programOf(subnets) });
    const scan = (...args) => runIn(sandbox, ["scan", "--backend", "--format", "json", ...args]);

    before(async () => {
        sandbox = await Sandbox.create();
        baseline = path.join(sandbox.workDir, "baseline.json");
        const { ok, output } = await sandbox.up({ program: programOf({ old: true }) });
        assert.ok(ok, output);
        for (let index = 1; index < 50; index++) {
            const resources = [saved.topic(), ...(index % 7 === 0 ? [saved.subnet()] : [])];
            saveStack(sandbox, `shop/s${index}`, saved.stackOf("8.41.1", resources, `s${index}`));
        }
    });
    after(() => sandbox?.close());

    it("is fetched and given a baseline", async () => {
        const { status, stdout, stderr } = await scan(
            "--to",
            "9.0.0",
            "--config",
            preset("enforcing"),
            "--write-baseline",
            baseline,
        );
        const { stacks } = JSON.parse(stdout);
        assert.deepEqual([status, stacks.length], [1, 50], stderr);
        assert.equal(stacks.filter((stack) => stack.status === "needs-fixes").length, 8);
        assert.match(stderr, /with 8 new exemptions/);
        writeFileSync(path.join(sandbox.workDir, "first.json"), stdout);
    });

    it("passes an enforced preview with the baseline, which fails without it", async () => {
        const { ok, output } = await enforced("preview", { old: true });
        assert.ok(ok, output);
        const bare = await enforced(
            "preview",
            { old: true },
            { ...require(preset("enforcing")), settings: { targetVersion: "9.0.0" } },
        );
        assert.deepEqual([bare.ok, findingsOn(bare, "old")], [false, [`breaking-change ${FLOW_LOGS}`]]);
    });

    it("blocks a new finding, and only that", async () => {
        const outcome = await enforced("preview", { old: true, added: true });
        assert.equal(outcome.ok, false);
        assert.deepEqual(
            [findingsOn(outcome, "old"), findingsOn(outcome, "added")],
            [[], [`breaking-change ${FLOW_LOGS}`]],
        );
    });

    it("deploys the fix, and then shows it, the exemption it frees, and a finding that got in elsewhere", async () => {
        const { ok, output } = await enforced("up", { old: false, added: false });
        assert.ok(ok, output);
        saveStack(sandbox, "shop/s1", saved.stackOf("8.41.1", [saved.subnet("unenforced")], "s1"));
        const { status, stdout } = await scan("--config", baseline, "--since", "first.json");
        const { since, unusedExemptions } = JSON.parse(stdout);
        const stacksOf = (findings) => findings.map(({ stack }) => stack);
        assert.equal(status, 1);
        assert.deepEqual([since.fixed, since.new, since.notRechecked].map(stacksOf), [
            ["sandbox/dev"],
            ["shop/s1"],
            [],
        ]);
        assert.equal(since.open.filter(({ exempted }) => exempted).length, 7);
        assert.deepEqual(
            unusedExemptions.map(({ exemption }) => exemption.urn),
            [since.fixed[0].urn],
        );
    });
});
