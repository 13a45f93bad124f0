// Runs before `npm pack`. A bare `pulumi policy publish` would pack this folder with its devDependencies,
// which every stack would then install. The CLI leaves no mark in the environment, so look for it among
// the ancestors: this process, a shell, npm, and perhaps a version manager's wrapper.
import { spawnSync } from "node:child_process";

const GENERATIONS = 4;

function startedByPublish(pid: string, generations: number): boolean {
    const { stdout } = spawnSync("ps", ["-o", "ppid=", "-o", "args=", "-p", pid], { encoding: "utf8" });
    const [, parent, command = ""] = /^\s*(\d+)\s+(.*)/.exec(stdout ?? "") ?? [];
    if (/^(\S*\/)?pulumi\s.*\bpolicy\s+publish\b/.test(command)) return true;
    return parent !== undefined && generations > 1 && startedByPublish(parent, generations - 1);
}

if (startedByPublish(String(process.ppid), GENERATIONS)) {
    console.error("This folder holds development dependencies. Publish with `npm run publish-pack -- <organization>`.");
    process.exitCode = 1;
}
