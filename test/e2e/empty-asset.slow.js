const assert = require("node:assert/strict");
const { copyFileSync, mkdirSync, symlinkSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const pulumi = require("@pulumi/pulumi");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { resource } = require("../support/programs");

const PLAIN_PACK = `new (require("@pulumi/policy").PolicyPack)("plain", {
    policies: [{ name: "nothing", description: "Checks nothing.", validateResource() {} }],
});`;

// When this fails, @pulumi/policy has fixed the hang that src/pack works around.
it("an empty StringAsset hangs a plain pack, and the sandbox ends it", async () => {
    const sandbox = await Sandbox.create();
    try {
        const pack = path.join(sandbox.dir, "plain");
        mkdirSync(pack);
        symlinkSync(path.join(ROOT, "node_modules"), path.join(pack, "node_modules"));
        copyFileSync(path.join(ROOT, "PulumiPolicy.yaml"), path.join(pack, "PulumiPolicy.yaml"));
        writeFileSync(path.join(pack, "package.json"), JSON.stringify({ name: "plain", version: "1.0.0" }));
        writeFileSync(path.join(pack, "index.js"), PLAIN_PACK);

        const stop = new AbortController();
        const { ok, interrupted, output } = await sandbox.preview({
            pack,
            program: async () => {
                resource("storage.BucketObject", "empty", { bucket: "b", source: new pulumi.asset.StringAsset("") });
            },
            signal: stop.signal,
            onOutput: (text) => text.includes("Invalid asset") && setTimeout(() => stop.abort(), 5000).unref(),
        });
        assert.deepEqual({ ok, interrupted }, { ok: false, interrupted: true }, output);
    } finally {
        sandbox.close();
    }
});
