// Fills a sandbox's file backend, and points this process or the command at it.
const { execFile } = require("node:child_process");
const { mkdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { COMMAND } = require("./command");

/** Saves an export as the CLI would, which is much quicker than `stack init` and `stack import`. */
function saveStack(sandbox, name, { deployment }) {
    const store = path.join(sandbox.dir, "state", ".pulumi");
    const file = path.join(store, "stacks", `${name}.json`);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(path.join(store, "meta.yaml"), "version: 1\n");
    const checkpoint = { stack: `organization/${name}`, latest: deployment };
    writeFileSync(file, JSON.stringify({ version: 3, checkpoint }));
}

/** Does not block, so that a mock in this process can answer. */
function runIn(sandbox, args, env) {
    return new Promise((resolve) => {
        const options = { cwd: sandbox.workDir, env: { ...process.env, ...sandbox.env, ...env }, maxBuffer: 2 ** 28 };
        execFile(process.execPath, [COMMAND, ...args], options, (error, stdout, stderr) =>
            resolve({ status: error?.code ?? 0, stdout, stderr }),
        );
    });
}

module.exports = { runIn, saveStack };
