// `gcp-upgrade scan` on a generated fleet, beside a process that only reads and parses the same files.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { compare, type Pair } from "./measure";
import { stackExport } from "./scan-fleet";

const COMMAND = path.join(__dirname, "..", "src", "cli", "main.js");
const BASELINE = `
    const fs = require("node:fs"), dir = process.argv[1];
    for (const name of fs.readdirSync(dir)) JSON.parse(fs.readFileSync(dir + "/" + name, "utf8"));`;

const STACKS = 200;
const RESOURCES_EACH = 500;

/** Of whole processes, start-up included. The baseline of `growth` is a scan with a tenth of the resources in each stack. */
export async function measureScan(
    scratch: string,
    rounds: number,
): Promise<{ megabytes: number; ms: Pair; growth: Pair }> {
    const [full, tenth] = [path.join(scratch, "full"), path.join(scratch, "tenth")];
    const megabytes = writeFleet(full, STACKS, RESOURCES_EACH) / 1e6;
    writeFleet(tenth, STACKS, RESOURCES_EACH / 10);
    const scan = (dir: string): number => time([COMMAND, "scan", dir, "--to", "latest"], 1);
    const figures = await compare(rounds, async (side) => {
        if (side === "baseline") return { ms: time(["-e", BASELINE, full], 0), growth: scan(tenth) };
        const ms = scan(full);
        return { ms, growth: ms };
    });
    return { megabytes, ...figures };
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
