import { spawnSync } from "node:child_process";
import path from "node:path";
import { writeMonorepo } from "./check-monorepo";
import { RESOURCES_EACH, writePrograms } from "./check-programs";
import { compare, millisecondsFor, type Pair } from "./measure";

const COMMAND = path.join(__dirname, "../src/cli/main.js");
const BASELINE = path.join(__dirname, "parse-only.js");

export function measureCheck(scratch: string, programs: number, rounds: number): Promise<Record<"ms", Pair>> {
    const dir = path.join(scratch, "programs");
    writePrograms(dir, programs);
    return measure(dir, programs * RESOURCES_EACH, rounds);
}

/** `files` is a multiple of six. */
export function measureMonorepo(scratch: string, files: number, rounds: number): Promise<Record<"ms", Pair>> {
    const dir = path.join(scratch, "monorepo");
    writeMonorepo(dir, files / 6);
    return measure(dir, (files / 2) * (RESOURCES_EACH + 1), rounds);
}

/** Both sides are whole processes, so `check` pays for its start, the dataset and its report. */
function measure(dir: string, calls: number, rounds: number): Promise<Record<"ms", Pair>> {
    return compare(rounds, async (side) => ({
        ms: await millisecondsFor(async () => {
            const args = side === "ours" ? [COMMAND, "check", dir, "--to", "10.1.0"] : [BASELINE, dir];
            const { status, stdout, stderr } = spawnSync(process.execPath, args, {
                encoding: "utf8",
                maxBuffer: 2 ** 28,
            });
            const isWhole = side === "ours" ? status === 1 && stdout.includes(` ${calls} gcp calls`) : status === 0;
            if (!isWhole) throw new Error(`The ${side} side did not read every program. ${stderr}`);
        }),
    }));
}
