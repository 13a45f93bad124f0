// The real Pulumi CLI, against a file backend and the Cloud mock.
const assert = require("node:assert/strict");
const { chmodSync, readdirSync } = require("node:fs");
const path = require("node:path");
const { fetchStacks, listStacks } = require("../../dist/src/state/backend/backend");
const { PulumiCli } = require("../../dist/src/state/backend/pulumi-cli");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { saveStack } = require("../support/backends");
const { CloudMock } = require("../support/cloud-mock");
const { folderWith, stackOf, subnet } = require("../support/command");
const { contentsOf } = require("../support/scratch");

/** For each stack, its own name or the cause of its failure. */
async function outcomes(cli, names, parallel = 3) {
    const all = {};
    for (const { name, read } of fetchStacks(cli, names, { parallel })) {
        all[name] = await read().then(
            (stack) => stack.name,
            (error) => error.message,
        );
    }
    return all;
}

describe("reading a backend", () => {
    const original = process.env;
    let sandbox;
    const opened = [];
    const openCli = (options) => opened[opened.push(new PulumiCli(options)) - 1];
    const useEnvironment = (more) => {
        process.env = { ...original, ...sandbox.env, ...more };
    };

    before(async function () {
        this.timeout(600_000);
        sandbox = await Sandbox.create();
    });
    afterEach(() => {
        process.env = original;
        for (const cli of opened.splice(0)) cli.close();
    });
    after(() => sandbox?.close());

    it("lists and exports a file backend's stacks, and changes none of its files", async () => {
        useEnvironment();
        saveStack(sandbox, "shop/dev", stackOf("8.41.1", [subnet()]));
        saveStack(sandbox, "new/empty", {});
        const store = path.join(sandbox.dir, "state");
        const before = contentsOf(store);
        const cli = openCli();
        assert.deepEqual(await outcomes(cli, await listStacks(cli, {})), {
            "organization/new/empty": "new/empty",
            "organization/shop/dev": "shop/dev",
        });
        assert.deepEqual(await listStacks(cli, { project: "new" }), ["organization/new/empty"]);
        assert.deepEqual(await listStacks(cli, { org: "acme" }), []);
        assert.deepEqual(contentsOf(store), before);
    });

    it("never lists an untagged stack under a tag: it applies the filter, or refuses", async () => {
        useEnvironment();
        saveStack(sandbox, "shop/dev", stackOf("8.41.1", [subnet()]));
        const outcome = await listStacks(openCli(), { tag: "tier=prod" }).then(JSON.stringify, String);
        assert.match(outcome, /^\[\]$|ignores --tag/);
    });

    it("writes nothing into an empty bucket", async () => {
        useEnvironment();
        const bucket = folderWith({});
        assert.deepEqual(await listStacks(openCli({ url: `file://${bucket}` }), {}), []);
        assert.deepEqual(readdirSync(bucket), []);
    });

    describe("on the Cloud mock", () => {
        let cloud;
        const exportOf = (stack) => `GET /api/stacks/acme/shop/${stack}/export`;
        const timesAsked = (line) => cloud.requests.filter((request) => request === line).length;

        beforeEach(async () => {
            cloud = await CloudMock.start();
            useEnvironment(cloud.env);
            for (const stack of ["a", "b", "c", "d", "e"]) {
                const tags = { tier: stack < "d" ? "prod" : "test" };
                cloud.stacks.set(`shop/${stack}`, { state: stackOf("8.41.1", [subnet()], stack), tags });
            }
        });
        afterEach(() => cloud.close());

        it("follows pages and passes on filters", async () => {
            const cli = openCli();
            assert.equal((await listStacks(cli, {})).length, 5);
            assert.equal(timesAsked("GET /api/user/stacks"), 3);
            assert.deepEqual(await listStacks(cli, { org: "acme", project: "shop", tag: "tier=test" }), [
                "acme/shop/d",
                "acme/shop/e",
            ]);
        });

        it("tries a 429 again, names a 403 at once, goes on with the rest, and only reads", async () => {
            cloud.refusals.set("GET /api/user/stacks", [429]);
            cloud.refusals.set(exportOf("a"), [429, 429]);
            cloud.refusals.set(exportOf("b"), [403, 403]);
            cloud.refusals.set(exportOf("c"), Array(100).fill(429));
            const cli = openCli({ pauses: [1, 1] });
            const all = await outcomes(cli, await listStacks(cli, {}));
            assert.deepEqual(
                [all["acme/shop/a"], all["acme/shop/d"], all["acme/shop/e"]],
                ["shop/a", "shop/d", "shop/e"],
            );
            assert.match(all["acme/shop/b"], /^pulumi said: .*403/);
            assert.match(all["acme/shop/c"], /^pulumi said: .*(429|rate.limit)/);
            assert.equal(timesAsked(exportOf("b")), 1);
            assert.deepEqual(
                cloud.requests.filter((line) => !line.startsWith("GET ")),
                [],
            );
        });
    });

    describe("with a CLI that misbehaves", () => {
        function cliThatRuns(script, options) {
            const dir = folderWith({ pulumi: `#!/bin/sh\n${script}\n` });
            chmodSync(path.join(dir, "pulumi"), 0o755);
            useEnvironment({ PATH: `${dir}${path.delimiter}${original.PATH}` });
            return openCli(options);
        }
        const failure = (script, options) => listStacks(cliThatRuns(script, options), {});

        it("hides the variables that would make the CLI sign up for an account", async () => {
            const cli = cliThatRuns("env");
            Object.assign(process.env, { CURSOR_TRACE_ID: "1", AI_AGENT: "x", CODEX_CI: "1", AWS_PROFILE: "kept" });
            const names = (await cli.run([])).match(/^(CURSOR_TRACE_ID|AI_AGENT|CODEX_CI|AWS_PROFILE)(?==)/gm);
            assert.deepEqual(names, ["AWS_PROFILE"]);
        });

        it("names the cause, and prints no credential and nothing of a crash", async () => {
            await assert.rejects(
                failure("echo 'error: open postgres://me:hunter2@db/x?key=hunter2 failed' >&2; exit 1"),
                {
                    message: "pulumi said: open postgres://db/x failed",
                },
            );
            await assert.rejects(failure("echo 'panic: hunter2' >&2; exit 2"), { message: "pulumi ended with 2" });
            await assert.rejects(failure("echo '{}'"), /did not print a list of stacks/);
            await assert.rejects(failure("exec sleep 30", { timeout: 50 }), /no answer in 0.05 seconds/);
            useEnvironment({ PATH: folderWith({}) });
            await assert.rejects(listStacks(openCli(), {}), /no `pulumi` command on PATH/);
        });
    });

    it("runs only a few exports ahead of the one that is read", async () => {
        const started = [];
        const cli = { run: async (args) => started.push(args[2]) && JSON.stringify(stackOf("8.41.1", [])) };
        const ahead = [];
        for (const source of fetchStacks(cli, [..."abcde"], { parallel: 3 })) {
            ahead.push(started.length);
            await source.read();
        }
        assert.deepEqual(ahead, [3, 4, 5, 5, 5]);
        assert.equal(started.join(" "), "--stack=a --stack=b --stack=c --stack=d --stack=e");
    });
});
