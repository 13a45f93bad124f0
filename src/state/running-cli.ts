// Finds the Pulumi CLI that started the pack, and the folder that it runs in. The policy protocol gives neither.
import { spawnSync } from "node:child_process";
import { readFileSync, readlinkSync } from "node:fs";
import path from "node:path";

export interface RunningCli {
    file: string;
    folder: string | undefined;
    args: string[];
}

export interface ProcessInfo extends RunningCli {
    parent: number;
}

/** A language host, and a shell or two, can stand between the CLI and the pack. */
const MOST_ANCESTORS = 6;
const CLI_NAME = /^pulumi(?!-(language|analyzer|resource)-)/;

/** Undefined on Windows, and where the system hides other processes. */
export function findRunningCli(
    inspect: (pid: number) => ProcessInfo = process.platform === "linux" ? fromProc : fromLsof,
): RunningCli | undefined {
    try {
        for (let pid = process.ppid, depth = 0; pid > 0 && depth < MOST_ANCESTORS; depth++) {
            const { parent, ...found } = inspect(pid);
            if (CLI_NAME.test(path.basename(found.file))) return found;
            pid = parent;
        }
    } catch {
        // The caller falls back to PATH and PWD.
    }
    return undefined;
}

function fromProc(pid: number): ProcessInfo {
    const entry = (name: string): string => `/proc/${pid}/${name}`;
    return {
        parent: Number(/^PPid:\s*(\d+)/m.exec(readFileSync(entry("status"), "utf8"))?.[1]),
        file: readlinkSync(entry("exe")),
        folder: readlinkSync(entry("cwd")),
        args: readFileSync(entry("cmdline"), "utf8").split("\0").slice(1),
    };
}

/** For macOS. A process's first `txt` file is its executable. */
export function fromLsof(pid: number): ProcessInfo {
    const run = (file: string, ...args: string[]): string =>
        spawnSync(file, [...args, "-p", String(pid)], { encoding: "utf8", timeout: 5000 }).stdout;
    const [parent, , ...args] = run("ps", "-ww", "-o", "ppid=,args=").trim().split(/\s+/);
    const files = run("lsof", "-a", "-d", "cwd,txt", "-Ffn");
    const named = (kind: string): string | undefined => new RegExp(`^f${kind}\\nn(.*)`, "m").exec(files)?.[1];
    return { parent: Number(parent), file: named("txt") ?? "", folder: named("cwd"), args };
}
