const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: delay } = require("node:timers/promises");
const { existsSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { namespacePrefix } = require("../../dist/src/plugin/isolation");
const { Plugin } = require("../../dist/src/plugin/plugin");
const { replay } = require("../../dist/tools/verify-plugin/preview");
const { scratchDir } = require("../support/scratch");
const { writeScriptedPlugin } = require("../support/scripted-plugin");

const URN = "urn:pulumi:dev::app::gcp:networkservices/mesh:Mesh::mesh";
const secret = (fields) => ({ "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ...fields });
const saved = (inputs, outputs = {}, more = {}) => ({ urn: URN, id: "mesh", inputs, outputs, ...more });

describe("replaying a saved resource", () => {
    const file = writeScriptedPlugin(scratchDir());
    const config = { project: "acme", credentials: secret({ ciphertext: "x" }), computeCustomEndpoint: "custom" };
    const plugin = new Plugin(file, config);
    const look = async (at = plugin) => (await at.check(URN, {}, { act: "look" })).inputs;
    after(() => plugin.stop());

    it("tells same, update and replace apart", async () => {
        assert.deepEqual(await replay(plugin, saved({ a: 1 }, { a: 1, location: "global" })), { kind: "same" });
        const update = await replay(plugin, saved({ a: 1 }, { location: "global" }));
        assert.deepEqual(update, { kind: "update", paths: ["a"] });
        assert.deepEqual(await replay(plugin, saved({ a: 1 })), { kind: "replace", paths: ["location"] });
    });

    it("leaves out what the old provider filled in, at each level", async () => {
        const inputs = { __defaults: ["location"], location: "us", rules: [{ __defaults: ["b"], a: 1, b: 2 }] };
        const verdict = await replay(plugin, saved(inputs, { location: "us", rules: [{ a: 1 }] }));
        assert.deepEqual(verdict, { kind: "replace", paths: ["location"] });
        const same = await replay(plugin, saved(inputs, { location: "global", rules: [{ a: 1 }] }));
        assert.deepEqual(same, { kind: "same" });
    });

    it("passes ignoreChanges on", async () => {
        assert.deepEqual(await replay(plugin, saved({}, {}, { ignoreChanges: ["location"] })), { kind: "same" });
    });

    it("sends a shown secret as plain text, and gives no verdict on an encrypted one", async () => {
        const shown = await replay(plugin, saved({}, { location: secret({ plaintext: '"global"' }) }));
        assert.deepEqual(shown, { kind: "same" });
        const hidden = await replay(plugin, saved({}, { location: secret({ ciphertext: "x" }) }));
        assert.deepEqual(hidden, { kind: "inconclusive", cause: "hidden-value", detail: "" });
    });

    it("reports a refusal and an error", async () => {
        const failures = [{ path: "value", reason: "no good" }];
        assert.deepEqual(await replay(plugin, saved({ act: "refuse" })), { kind: "refused", failures });
        const error = await replay(plugin, saved({ act: "error", value: "v" }));
        assert.deepEqual(error, { kind: "inconclusive", cause: "error", detail: "bad value v" });
    });

    it("goes on after a crash, and keeps the plugin's log", async () => {
        const crash = await replay(plugin, saved({ act: "crash" }));
        assert.deepEqual(crash, { kind: "inconclusive", cause: "crash", detail: "last words\n" });
        assert.equal((await replay(plugin, saved({}))).kind, "replace");
    });

    it("ends a plugin that hangs", async () => {
        const impatient = new Plugin(file, {}, { timeoutMs: 8000 });
        const { env } = await look(impatient);
        assert.ok(existsSync(env.HOME));
        assert.equal((await replay(impatient, saved({ act: "hang" }))).cause, "hang");
        assert.ok(!existsSync(env.HOME));
    });

    it("gives the plugin no credential or address of the user's", async () => {
        process.env.GOOGLE_OAUTH_ACCESS_TOKEN = "the user's";
        const fresh = new Plugin(file, config);
        const { config: seen, env, stubStatus } = await look(fresh);
        delete process.env.GOOGLE_OAUTH_ACCESS_TOKEN;
        await fresh.stop();
        assert.deepEqual(seen, { project: "acme", accessToken: "made-up" });
        assert.equal(env.GOOGLE_OAUTH_ACCESS_TOKEN, undefined);
        assert.notEqual(env.HOME, process.env.HOME);
        assert.match(env.GCE_METADATA_HOST, /^127\.0\.0\.1:\d+$/);
        assert.deepEqual([env.HTTP_PROXY, env.HTTPS_PROXY], Array(2).fill(`http://${env.GCE_METADATA_HOST}`));
        assert.equal(stubStatus, 404);
    });

    it("runs it with only loopback, or refuses where that is required and cannot be had", async () => {
        const strict = new Plugin(file, {}, { needsNamespace: true });
        if (namespacePrefix().length > 0) assert.deepEqual((await look(strict)).interfaces, ["lo"]);
        else await assert.rejects(look(strict), /must run in a network namespace/);
        await strict.stop();
    });

    it("names a file that is no plugin", async () => {
        const other = path.join(scratchDir(), "other");
        writeFileSync(other, "#!/bin/sh\necho hello\nexec sleep 60\n", { mode: 0o755 });
        await assert.rejects(replay(new Plugin(other, {}), saved({})), /other did not start .* other than a port/);
    });
});

describe("a plugin's lifetime", () => {
    it("ends with the command, even if its whole process group is killed, and leaves no folder", async () => {
        const file = writeScriptedPlugin(scratchDir());
        const script = `
            const { Plugin } = require(${JSON.stringify(require.resolve("../../dist/src/plugin/plugin"))});
            new Plugin(process.env.PLUGIN, {}).check("urn", {}, { act: "look" }).then(({ inputs }) => console.log(inputs.env.HOME));`;
        const command = spawn(process.execPath, ["-e", script], {
            env: { ...process.env, PLUGIN: file },
            detached: true,
        });
        const isRunning = () => execFileSync("ps", ["-eo", "args", "-ww"], { encoding: "utf8" }).includes(file);
        const home = String(await once(command.stdout, "data")).trim();
        assert.ok(isRunning() && existsSync(home));
        process.kill(-command.pid, "SIGKILL");
        // The test's own time limit fails it if this never ends.
        while (isRunning() || existsSync(home)) await delay(100);
    });
});
