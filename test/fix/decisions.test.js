const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { ROOT } = require("../../dist/tools/paths");
const { contentsOf } = require("../support/scratch");
const { assertFixes, assertLeaves, command, fix, folderWith, go, ts } = require("../support/source-programs");

const ID = "default-changed:projects.Service.disableOnDestroy";
const api = (args = "{}") => `new gcp.projects.Service("a", ${args});\n`;
const job = (args = "{}") => `new gcp.cloudrunv2.Job("j", ${args});\n`;
const deciding = (...decide) => ({ decide });

describe("--decide", () => {
    it("is needed for an old default that destroys more, and the reason gives the flag", () =>
        assertLeaves("ts", api(), ID, new RegExp(`--decide ${ID}=old\` keeps today's behavior with true`)));

    for (const [answer, value] of Object.entries({ old: true, new: false, true: true })) {
        it(`writes ${answer} at every place, and changes no value that is set`, () => {
            const own = api(`{ disableOnDestroy: ${!value} }`);
            const written = api(`{ disableOnDestroy: ${value} }`);
            return assertFixes(
                "ts",
                api() + own + api(),
                written + own + written,
                deciding(`*.disableOnDestroy=${answer}`),
            );
        });
    }

    it("writes in every language", async () => {
        const flags = deciding("*.deletionProtection=old");
        await assertFixes("py", 'gcp.cloudrunv2.Job("j")', 'gcp.cloudrunv2.Job("j", deletion_protection=False)', flags);
        const yaml = "resources:\n  j:\n    type: gcp:cloudrunv2:Job\n    properties:\n      location: a\n";
        await assertFixes("yaml", yaml, `${yaml}      deletionProtection: false\n`, flags);
        const { files } = await fix(go('\tcloudrunv2.NewJob(ctx, "j", &cloudrunv2.JobArgs{})'), flags);
        assert.match(files["main.go"], /JobArgs\{DeletionProtection: pulumi\.Bool\(false\)\}/);
    });

    it("waits for the bump where the input is new", () =>
        assertFixes("ts", job(), job(), { ...deciding("*.deletionProtection=false"), bump: false }));

    it("lets the last matching flag count", () =>
        assertFixes(
            "ts",
            api() + job(),
            api("{ disableOnDestroy: false }") + job("{ deletionProtection: false }"),
            deciding("*=old", `${ID}=new`),
        ));

    it("keeps the other guards", () =>
        assertLeaves(
            "ts",
            'new gcp.projects.Service("a", {}, { transforms: [f] });',
            ID,
            /transform/,
            deciding(`${ID}=old`),
        ));

    it("accepts a lost default with no edit, and then bumps", async () => {
        const before = ts('new gcp.compute.OrganizationSecurityPolicy("p", {});', "9.0.0");
        const { files } = await fix(before, deciding("*.type=new"));
        assert.deepEqual(files, ts('new gcp.compute.OrganizationSecurityPolicy("p", {});', "10.1.0"));
    });

    it("takes a whole id that this repository does not need", () =>
        assertFixes("ts", job(), job(), deciding(`${ID}=old`)));

    const errors = {
        "*.disableOnDestroy=maybe": /cannot set .*disableOnDestroy to "maybe". It takes old, new, true or false/,
        "*.loadBalancingScheme=external": /It takes old, new, EXTERNAL, /,
        "*.disableOnDestory=old": /matches no decision/,
        "default-changed:projects.Service.project=old": /matches no decision/,
        "*.defaultCollation=old": /has no old default/,
        disableOnDestroy: /takes ID=VALUE/,
    };
    for (const [flag, message] of Object.entries(errors)) {
        it(`refuses ${flag}, and edits nothing`, () => {
            const before = ts(`${api()}new gcp.compute.BackendService("b", {});\nnew gcp.bigquery.Dataset("d", {});`);
            const dir = folderWith(before);
            const { status, stderr } = command(dir, "fix", "--decide", flag);
            assert.deepEqual([status, contentsOf(dir)], [2, before]);
            assert.match(stderr, message);
        });
    }

    it("takes the example to 10.1.0 with nothing left to fix", () => {
        const demo = contentsOf(path.join(ROOT, "examples/demo"));
        const dir = folderWith(demo);
        assert.equal(command(dir, "fix", "--bump").status, 1);
        assert.equal(contentsOf(dir)["package.json"], demo["package.json"]);
        assert.match(contentsOf(dir)["index.ts"], /enableFlowLogs: true/);
        const answers = ["--decide", `${ID}=new`, "--decide", "*.enableFlowLogs=defaults"];
        assert.equal(command(dir, "fix", "--bump", ...answers).status, 0);
        assert.match(contentsOf(dir)["package.json"], /10\.1\.0/);
        const { findings } = JSON.parse(command(dir, "check", "--from", "8.41.1", "--format", "json").stdout);
        assert.deepEqual(
            findings.filter(({ action }) => action === "fix"),
            [],
        );
    });
});

describe("the questions at a terminal", () => {
    const [DOWN, ENTER] = ["\x1b[B", "\r"];
    before(function () {
        // util-linux's `script` gives the command a terminal.
        if (spawnSync("script", ["--version"]).status !== 0) this.skip();
    });

    /** Presses the keys for each question when it appears. */
    async function answer(dir, presses) {
        const main = path.join(ROOT, "dist/src/cli/main.js");
        const child = spawn("script", ["-qec", 'stty cols 200; "$NODE" "$MAIN" fix --to 10.1.0 --bump', "/dev/null"], {
            cwd: dir,
            env: { ...process.env, NODE: process.execPath, MAIN: main, NO_COLOR: "1" },
        });
        let screen = "";
        child.stdout.on("data", (chunk) => {
            screen += chunk;
            const [question, keys] = presses[0] ?? [];
            if (question?.test(screen) && presses.shift()) child.stdin.write(keys);
        });
        const [status] = await once(child, "close");
        return { status, screen };
    }

    it("come once for each decision, and end with the command that repeats the answers", async () => {
        const dir = folderWith(ts(api() + api() + job()));
        const { status, screen } = await answer(dir, [
            [/all 2 places get/, DOWN + ENTER],
            [/the one place get/, ENTER],
        ]);
        assert.deepEqual(
            [status, contentsOf(dir)],
            [0, ts(api("{ disableOnDestroy: true }").repeat(2) + job(), "10.1.0")],
        );
        assert.ok(screen.includes(`gcp-upgrade fix --to 10.1.0 --bump --decide ${ID}=old\r\n`), screen);
    });

    it("edit nothing when they are cancelled", async () => {
        const before = ts(`${api()}new gcp.compute.BackendService("b", {});`);
        const dir = folderWith(before);
        const { status, screen } = await answer(dir, [[/the one place get/, "\x03"]]);
        assert.deepEqual([status, contentsOf(dir)], [2, before]);
        assert.match(screen, /Cancelled/);
    });
});
