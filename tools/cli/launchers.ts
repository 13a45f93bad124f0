import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Writes an executable `name` in `dir` that runs a Node script with its own arguments. */
export function writeLauncher(dir: string, name: string, script: string): void {
    mkdirSync(dir, { recursive: true });
    const command = [process.execPath, script].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
    writeFileSync(path.join(dir, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
}

/**
 * The plugins through which a CLI starts a Node pack: the first in old CLIs, the second in current ones that
 * have no Node language host. conda-forge's build of the CLI comes with neither.
 */
export const PACK_LAUNCHERS = ["policy", "policy-nodejs"];

export function writePackLaunchers(dir: string): void {
    for (const name of PACK_LAUNCHERS) {
        writeLauncher(dir, `pulumi-analyzer-${name}`, path.join(__dirname, "run-pack.js"));
    }
}
