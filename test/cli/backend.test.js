const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { secret } = require("@pulumi/pulumi");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { runIn } = require("../support/backends");
const { CloudMock } = require("../support/cloud-mock");
const { folderWith, run, stackOf, subnet } = require("../support/command");
const { resource } = require("../support/programs");
const { contentsOf } = require("../support/scratch");

const SCAN = ["scan", "--to", "9.0.0", "--format", "json", "--backend"];

describe("scan --backend", function () {
    this.timeout(600_000);
    let sandbox;
    before(async () => {
        sandbox = await Sandbox.create();
    });
    after(() => sandbox?.close());

    it("names a stack that Pulumi Cloud refuses, scans the rest, and saves no state", async () => {
        const cloud = await CloudMock.start();
        for (const name of ["a", "b", "c"])
            cloud.stacks.set(`shop/${name}`, { state: stackOf("8.41.1", [subnet()], name) });
        cloud.refusals.set("GET /api/stacks/acme/shop/a/export", [429]);
        cloud.refusals.set("GET /api/stacks/acme/shop/b/export", [403]);
        const env = { PULUMI_ACCESS_TOKEN: cloud.env.PULUMI_ACCESS_TOKEN, TMPDIR: sandbox.workDir };
        const { status, stdout, stderr } = await runIn(sandbox, [...SCAN, cloud.url, "--org", "acme"], env).finally(
            () => cloud.close(),
        );
        const { stacks, unreadable } = JSON.parse(stdout);
        assert.equal(status, 2);
        assert.deepEqual(
            stacks.map(({ name, file }) => `${name} ${file}`),
            ["shop/a acme/shop/a", "shop/c acme/shop/c"],
        );
        assert.deepEqual(
            unreadable.map(({ file }) => file),
            ["acme/shop/b"],
        );
        assert.match(stderr, /Scanning stack 1 of 3.*Could not check acme\/shop\/b: pulumi said: .*403/s);
        assert.doesNotMatch(JSON.stringify(contentsOf(sandbox.dir)), /enableFlowLogs/);
    });

    it("uses the saved login, leaves it as it was, and keeps no token from the environment", async () => {
        const cloud = await CloudMock.start();
        cloud.stacks.set("shop/a", { state: stackOf("8.41.1", [], "a") });
        const account = { accessToken: "pul-saved" };
        const logins = [
            [{ current: "file://~" }, { PULUMI_ACCESS_TOKEN: "pul-from-env" }],
            [{ current: "file://~", accessTokens: { [cloud.url]: "pul-saved" }, accounts: { [cloud.url]: account } }],
        ];
        try {
            for (const [login, env] of logins) {
                const [home, temporary] = [folderWith({ "credentials.json": JSON.stringify(login) }), folderWith({})];
                const folders = { PULUMI_HOME: home, TMPDIR: temporary };
                const { stdout, stderr } = await runIn(sandbox, [...SCAN, cloud.url], { ...folders, ...env });
                assert.match(stdout, /"shop\/a"/, stderr);
                assert.equal(readFileSync(path.join(home, "credentials.json"), "utf8"), JSON.stringify(login));
                assert.doesNotMatch(JSON.stringify([contentsOf(home), contentsOf(temporary)]), /pul-from-env/);
            }
        } finally {
            cloud.close();
        }
    });

    it("does not pass an empty backend as clean", async () => {
        const { status, stderr } = await runIn(sandbox, SCAN);
        assert.deepEqual([status, stderr], [2, "The backend has no stack.\n"]);
    });

    it("decrypts secrets only on request, and prints none", async () => {
        const program = async () => void resource("storage.Notification", "n", { topic: secret("hunter2") });
        assert.ok((await sandbox.up({ program })).ok);
        const certainty = async (...args) => {
            const { stdout, stderr } = await runIn(sandbox, [...SCAN, ...args]);
            assert.doesNotMatch(stdout + stderr, /hunter2/);
            const { findings } = JSON.parse(stdout);
            return {
                stderr,
                isCertain: findings.some(
                    ({ id, certain }) => certain && id === "validation:storage.Notification.topic",
                ),
            };
        };
        const hidden = await certainty("--write-baseline", "base.json");
        assert.equal(hidden.isCertain, false);
        assert.match(hidden.stderr, /1 possible finding that a secret decides/);
        assert.equal((await certainty("--show-secrets")).isCertain, true);
    });

    for (const [args, message] of [
        [[], /Give a stack export, a folder of them, or --backend/],
        [["a.json", "--org", "acme"], /need --backend/],
        [["--backend", "exports/"], /takes a URL/],
        [["--backend", "--tag", ""], /each need a name/],
        [["--backend", "--parallel", "0"], /whole number from 1 to 32/],
    ]) {
        it(`refuses \`scan ${args.join(" ")}\``, () => {
            const { status, stderr } = run(["scan", ...args], { env: sandbox.env });
            assert.equal(status, 2);
            assert.match(stderr, message);
        });
    }
});
