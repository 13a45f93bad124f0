import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { runtime } from "@pulumi/pulumi";
import { ModuleKind, ScriptTarget, transpile } from "typescript";
import { Sandbox } from "./cli/sandbox";
import { runMain } from "./main";
import { ROOT } from "./paths";

const TARGET = "9.35.0";
const PRESET = "examples/enforcing.json";

/** Without a type check: the typings of @pulumi/gcp take longer to read than the whole demo takes to run. */
function compileExample(): string {
    const source = readFileSync(path.join(ROOT, "examples", "demo", "index.ts"), "utf8");
    const compiled = path.join(ROOT, "dist", "examples", "demo.js");
    mkdirSync(path.dirname(compiled), { recursive: true });
    writeFileSync(compiled, transpile(source, { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 }));
    return compiled;
}

/** Runs the example as if its SDK were at `version`, which is what tells the engine which provider to use. */
function runExample(compiled: string, version: string): Record<string, unknown> {
    runtime.registerStackTransformation(({ props, opts }) => ({ props, opts: { ...opts, version } }));
    delete require.cache[compiled];
    return { ...require(compiled) };
}

runMain(async () => {
    const compiled = compileExample();
    const sandbox = await Sandbox.create({ project: "shop" });
    const { version } = require("@pulumi/gcp/package.json");
    console.log(`Deploying examples/demo on pulumi-gcp ${version}, with the real Pulumi CLI and a stand-in for gcp.`);
    const deployed = await sandbox.up({ program: async () => runExample(compiled, version) });
    if (!deployed.ok) throw new Error(deployed.output);

    console.log(`Now it is bumped to ${TARGET}, and nothing else changes.\n`);
    console.log(`$ pulumi preview --policy-pack . --policy-pack-config ${PRESET}`);
    const { ok, output, violations } = await sandbox.preview({
        program: async () => runExample(compiled, TARGET),
        pack: ROOT,
        packConfig: path.join(ROOT, PRESET),
        color: process.stdout.isTTY && !process.env.NO_COLOR ? "always" : "never",
    });
    const isStopped = !ok && violations.some(({ level }) => level === "mandatory");
    // The list of resources would push the findings off the screen.
    console.log(isStopped ? policySection(output) : output);
    console.log(isStopped ? "\nThe pack stopped the upgrade." : "\nThe pack did NOT stop the upgrade.");
    return isStopped;
});

function policySection(output: string): string {
    return /^.*Policies:.*(\n.+)*/m.exec(output)?.[0] ?? output;
}
