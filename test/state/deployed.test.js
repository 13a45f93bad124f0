const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { StateReader } = require("../../dist/src/state/deployed");
const { findRunningCli, fromLsof } = require("../../dist/src/state/running-cli");
const { folderWith, stackOf, topic, urnOf } = require("../support/command");
const { scratchDir } = require("../support/scratch");

const URN = urnOf("pubsub.Topic", "events");
const QUICK = { pauses: [0, 1, 1], limit: 30_000 };

function script(dir, name, source) {
    writeFileSync(path.join(dir, name), `#!${process.execPath}\n${source}`, { mode: 0o755 });
}

/** A reader whose `pulumi` runs `source`, in which `calls` counts the runs so far. */
function readerWith(source, { env, cli, patience = QUICK } = {}) {
    const dir = scratchDir();
    const log = path.join(dir, "log");
    const prelude = `const fs = require("node:fs"), args = process.argv.slice(2).join(" ");
        fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify({ args, cwd: process.cwd(), env: process.env }) + "\\n");
        const calls = fs.readFileSync(${JSON.stringify(log)}, "utf8").split("\\n").length - 1;`;
    script(dir, "pulumi", prelude + source);
    const running = cli && { file: path.join(dir, "pulumi"), ...cli };
    const reader = new StateReader(URN, running, { PATH: cli ? "" : dir, ...env }, patience);
    return { reader, calls: () => readFileSync(log, "utf8").trim().split("\n").map(JSON.parse) };
}
const printing = (value) => `console.log(${JSON.stringify(JSON.stringify(value))});`;
const STATE = printing(stackOf("8.41.1", [topic()]));

describe("reading the deployed state", () => {
    it("exports this stack of the engine's organization, and never its secrets", async () => {
        const env = { PULUMI_ORGANIZATION: "own", PULUMI_NODEJS_ORGANIZATION: "acme", PULUMI_OPTION_SHOW_SECRETS: "1" };
        const { reader, calls } = readerWith(STATE, { env });
        assert.equal((await reader.exportStack()).resources[1].version, "8.41.1");
        assert.equal(calls()[0].args, "stack export --stack=acme/shop/dev --non-interactive");
        assert.equal(calls()[0].env.PULUMI_OPTION_SHOW_SECRETS, undefined);
    });

    it("tries again after a failure", async () => {
        const { reader } = readerWith(`if (calls < 3) process.exit(255); ${STATE}`);
        assert.equal((await reader.exportStack()).name, "shop/dev");
    });

    it("takes the stack's own name in the project's folder, for a backend in the old layout", async () => {
        const cli = { folder: scratchDir() };
        const { reader, calls } = readerWith(`if (!args.includes("--stack=dev")) process.exit(255); ${STATE}`, { cli });
        assert.equal((await reader.exportStack()).name, "shop/dev");
        assert.equal(calls()[1].cwd, cli.folder);
    });

    it("names what went wrong, and none of the CLI's words", async () => {
        const faultOf = (source, options) => readerWith(source, options).reader.exportStack();
        assert.deepEqual(await faultOf("", { env: { PATH: scratchDir() } }), { cause: "no-cli" });
        const hurried = { patience: { ...QUICK, limit: 300 } };
        assert.deepEqual(await faultOf("setInterval(() => {}, 1000)", hurried), { cause: "timeout" });
        const outage = 'console.error("error: [503] s3://key:hunter2@bucket"); process.exit(255)';
        assert.deepEqual(await faultOf(outage), { cause: "failed", httpStatus: "503" });
        assert.deepEqual(await faultOf('console.log("{}")'), { cause: "failed" });
        assert.deepEqual(await faultOf(printing(stackOf("8.41.1", [], "prod"))), { cause: "other-stack" });
    });

    it("knows the backend only from the project's folder or from PULUMI_BACKEND_URL", () => {
        const knows = (env) => readerWith("", { env: { PULUMI_NODEJS_STACK: "dev", ...env } }).reader.knowsBackend;
        const project = (name) => folderWith({ "Pulumi.yaml": `\uFEFFname: "${name}"\r\nruntime: go\r\n` });
        assert.deepEqual([knows({ PWD: project("shop") }), knows({ PULUMI_BACKEND_URL: "gs://b" })], [true, true]);
        assert.deepEqual([knows({ PWD: project("another") }), knows({})], [false, false]);
        assert.equal(knows({ PWD: scratchDir() }), false);
    });

    it("dates the last deploy that succeeded, and takes no refresh or failure for one", () => {
        const entry = (kind, result, day) => ({ kind, result, endTime: `2026-01-0${day}T00:00:00.000Z` });
        const history = [
            entry("update", "failed", 3),
            entry("refresh", "succeeded", 2),
            entry("update", "succeeded", 1),
        ];
        assert.equal(readerWith(printing(history)).reader.lastSuccess(), Date.UTC(2026, 0, 1));
        assert.equal(readerWith("process.exit(255)").reader.lastSuccess(), 0);
    });
});

describe("finding the CLI that runs the pack", () => {
    const among = (...files) =>
        findRunningCli((pid) => {
            const file = files.shift();
            return { file, folder: "/shop", args: [], parent: files.length > 0 ? pid + 1 : 0 };
        })?.file;

    it("goes past a language host and a shell", () => {
        assert.equal(
            among("/bin/sh", "/opt/pulumi-language-nodejs", "/opt/pulumi-3.200", "/bin/pulumi"),
            "/opt/pulumi-3.200",
        );
        assert.equal(among("/bin/node", "/bin/bash"), undefined);
    });

    it("reads `ps` and `lsof` where there is no /proc", () => {
        const dir = scratchDir();
        script(dir, "ps", 'console.log("  812 pulumi preview -C my infra")');
        script(dir, "lsof", 'console.log("p7\\nfcwd\\nn/my infra\\nftxt\\nn/opt/pulumi\\nftxt\\nn/usr/lib/dyld")');
        const { PATH } = process.env;
        process.env.PATH = dir;
        try {
            const { parent, file, folder } = fromLsof(7);
            assert.deepEqual([parent, file, folder], [812, "/opt/pulumi", "/my infra"]);
        } finally {
            process.env.PATH = PATH;
        }
    });
});
