// `fix` at a terminal, which util-linux's `script` provides.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { ROOT } = require("../../dist/tools/paths");
const { contentsOf } = require("../support/scratch");
const { folderWith, ts } = require("../support/source-programs");

const [DOWN, ENTER] = ["\x1b[B", "\r"];

/** Types `keys` at the first question. */
async function fixWith(body, keys) {
    const dir = folderWith(ts(body, "8.41.1"));
    const command = `'${process.execPath}' '${path.join(ROOT, "dist/src/cli/main.js")}' fix --to 9`;
    const child = spawn("script", ["--quiet", "--command", command, "/dev/null"], { cwd: dir });
    let screen = "";
    child.stdout.on("data", (chunk) => {
        const wasAsked = screen.includes("decide later");
        screen += chunk;
        if (!wasAsked && screen.includes("decide later")) child.stdin.write(keys);
    });
    await once(child, "close");
    return { screen, source: contentsOf(dir)["index.ts"] };
}

(process.platform === "linux" ? describe : describe.skip)("the questions of fix", function () {
    this.timeout(60_000);
    const SUBNET = 'new gcp.compute.Subnetwork("s", { network: "n", enableFlowLogs: true });\n';

    it("change nothing on Enter alone", async () => {
        const { screen, source } = await fixWith(SUBNET, ENTER);
        assert.match(screen, /Write Google's defaults/);
        assert.ok(source.includes(SUBNET));
    });

    it("write a block of defaults when told to, and give the flag that repeats the answer", async () => {
        const { screen, source } = await fixWith(SUBNET, DOWN + ENTER);
        assert.match(source, /logConfig: \{/);
        assert.match(screen, /--decide input-removed:compute\.Subnetwork\.enableFlowLogs=defaults/);
    });
});
