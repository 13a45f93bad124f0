// `gcp-upgrade scan` on a generated fleet, beside a process that only reads and parses the same files.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { median } from "./measure";
import { stackExport } from "./scan-fleet";

const COMMAND = path.join(__dirname, "..", "src", "cli", "main.js");
const BASELINE = `
    const fs = require("node:fs"), dir = process.argv[1];
    for (const name of fs.readdirSync(dir)) JSON.parse(fs.readFileSync(dir + "/" + name, "utf8"));`;

export interface ScanFigures {
    stacks: number;
    resourcesPerStack: number;
    megabytes: number;
    /** Medians of whole processes, start-up included. */
    baselineMs: number;
    scanMs: number;
    ratio: number;
    /** The same scan with `--format json`, which writes out every finding. */
    jsonMs: number;
    /** The scan's time over that for a tenth of the resources in each stack. */
    tenfoldGrowth: number;
}

export function benchScan({ stacks = 200, resourcesPerStack = 500, runs = 5 } = {}): ScanFigures {
    const dir = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-bench-"));
    try {
        const [full, tenth] = [path.join(dir, "full"), path.join(dir, "tenth")];
        const bytes = writeFleet(full, stacks, resourcesPerStack);
        writeFleet(tenth, stacks, resourcesPerStack / 10);
        // Runs alternate, so that a busy moment costs both sides alike.
        const rounds = Array.from({ length: runs }, () => ({
            baseline: time(["-e", BASELINE, full], 0),
            scan: time([COMMAND, "scan", full, "--to", "latest"], 1),
            json: time([COMMAND, "scan", full, "--to", "latest", "--format", "json"], 1),
            tenth: time([COMMAND, "scan", tenth, "--to", "latest"], 1),
        }));
        const middle = (key: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[key]));
        return {
            stacks,
            resourcesPerStack,
            megabytes: bytes / 1e6,
            baselineMs: middle("baseline"),
            scanMs: middle("scan"),
            ratio: middle("scan") / middle("baseline"),
            jsonMs: middle("json"),
            tenfoldGrowth: middle("scan") / middle("tenth"),
        };
    } finally {
        rmSync(dir, { recursive: true, force: true });
    }
}

/** Returns the number of bytes written. */
export function writeFleet(dir: string, stacks: number, resourcesPerStack: number): number {
    mkdirSync(dir, { recursive: true });
    let bytes = 0;
    for (let index = 0; index < stacks; index++) {
        // Indented as `pulumi stack export` does.
        const text = JSON.stringify(stackExport(index, resourcesPerStack), null, 4);
        writeFileSync(path.join(dir, `stack-${index}.json`), text);
        bytes += text.length;
    }
    return bytes;
}

/** The fleet has breaking changes, so any other exit code means that the scan did not do its work. */
function time(args: string[], expectedStatus: number): number {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== expectedStatus) throw new Error(`Exit code ${status}, not ${expectedStatus}: ${stderr}`);
    return performance.now() - start;
}

if (require.main === module) console.log(benchScan());
