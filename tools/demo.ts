import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ModuleKind, ScriptTarget, transpile } from "typescript";
import { Sandbox } from "./cli/sandbox";
import { runMain } from "./main";
import { ROOT } from "./paths";

const TARGET = "9.0.0";

/** Without a type check: the typings of @pulumi/gcp take longer to read than the whole demo takes to run. */
function compileExample(): string {
    const source = readFileSync(path.join(ROOT, "examples", "demo", "index.ts"), "utf8");
    const compiled = path.join(ROOT, "dist", "examples", "demo.js");
    mkdirSync(path.dirname(compiled), { recursive: true });
    writeFileSync(compiled, transpile(source, { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 }));
    return compiled;
}

runMain(async () => {
    const compiled = compileExample();
    const sandbox = await Sandbox.create({ project: "shop" });
    const { version } = require("@pulumi/gcp/package.json");
    console.log(`Previewing examples/demo (@pulumi/gcp ${version}) with Pulumi ${await sandbox.version()}.`);
    console.log("The gcp provider is a stand-in: no cloud account is used.\n");
    console.log(`$ GCP_UPGRADE_TARGET=${TARGET} pulumi preview --policy-pack .`);
    const { ok } = await sandbox.preview({
        program: async () => ({ ...require(compiled) }),
        pack: ROOT,
        env: { GCP_UPGRADE_TARGET: TARGET },
        color: process.stdout.isTTY && !process.env.NO_COLOR ? "always" : "never",
        onOutput: (text) => process.stdout.write(text),
    });
    return ok;
});
