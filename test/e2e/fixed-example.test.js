// The example goes from 8.41.1 to 10.1.0 with `fix` and two decisions, under the enforcing preset.
const assert = require("node:assert/strict");
const path = require("node:path");
const { runtime } = require("@pulumi/pulumi");
const { ModuleKind, ScriptTarget, transpile } = require("typescript");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { preset } = require("../support/programs");
const { contentsOf } = require("../support/scratch");
const { command, folderWith } = require("../support/source-programs");

/** The installed SDK serves both versions. The option `version` tells the engine which provider to use. */
function programOf(source, version) {
    const code = transpile(source, { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 });
    return async () => {
        runtime.registerStackTransformation(({ props, opts }) => ({ props, opts: { ...opts, version } }));
        new Function("require", "exports", code)(require, {});
    };
}

describe("the example's bump to 10.1.0", function () {
    this.timeout(300_000);
    let sandbox;
    before(async () => {
        sandbox = await Sandbox.create({ project: "shop" });
    });
    after(() => sandbox.close());

    it("is stopped as it is, and passes the guarded preview after fix", async () => {
        const example = contentsOf(path.join(ROOT, "examples/demo"));
        const dir = folderWith(example);
        const decisions = ["--decide", "*.disableOnDestroy=new", "--decide", "*.enableFlowLogs=defaults"];
        assert.equal(command(dir, "fix", "--bump", ...decisions).status, 0);
        assert.ok((await sandbox.up({ program: programOf(example["index.ts"], "8.41.1") })).ok);
        const preview = (source) =>
            sandbox.preview({ program: programOf(source, "10.1.0"), pack: ROOT, packConfig: preset("enforcing") });
        assert.equal((await preview(example["index.ts"])).ok, false);
        const { ok, output } = await preview(contentsOf(dir)["index.ts"]);
        assert.ok(ok, output);
    });
});
