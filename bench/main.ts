import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../src/model/errors";
import { cachedPlugin } from "../src/plugin/locate";
import { runMain } from "../tools/main";
import { measureBump } from "./bump";
import { measureCheck, measureMonorepo } from "./check";
import type { Pair } from "./measure";
import { measurePreview, measureProtocol, packsIn } from "./pack";
import { measureScan } from "./scan";

const RESOURCES = 2000;
const PROGRAMS = 1000;
const BUMP_PLUGINS = ["8.41.1", "9.35.0"];

const scratch = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
const packs = packsIn(scratch);
let allMet = true;

function row(what: string, { ours, baseline }: Pair, limit: number): void {
    const shown = (ms: number): string => `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
    const isMet = ours / baseline <= limit;
    const cells = [what, shown(ours), shown(baseline), `${(ours / baseline).toFixed(2)}×`, `${limit}×`];
    console.log(`| ${cells.join(" | ")}${isMet ? "" : ", MISSED"} |`);
    allMet &&= isMet;
}

const PARTS: Record<string, () => Promise<void>> = {
    async protocol() {
        row("The pack, per resource", (await measureProtocol(packs, RESOURCES, 5)).ms, 1.5);
    },
    async preview() {
        row(`A preview of ${RESOURCES} deployed resources`, (await measurePreview(packs, RESOURCES, 5)).ms, 1.1);
    },
    async bump() {
        const missing = BUMP_PLUGINS.filter((version) => !cachedPlugin(version));
        if (missing.length > 0)
            console.log(`| A bump's preview | Not run: no gcp plugin ${missing.join(" or ")} | | | 1.5× |`);
        else row("A bump's preview of 500 resources", measureBump(packs, 500, 3).ms, 1.5);
    },
    async scan() {
        const { megabytes, ms, growth } = await measureScan(scratch, 7);
        row(`\`scan\` of ${megabytes.toFixed(0)} MB`, ms, 2);
        row("`scan`, at ten times the resources", growth, 10);
    },
    async check() {
        row(`\`check\` of ${PROGRAMS} programs`, (await measureCheck(scratch, PROGRAMS, 7)).ms, 2.5);
        row("`check` of a monorepo of 3000 files", (await measureMonorepo(scratch, 3000, 5)).ms, 2.5);
    },
};

runMain(async () => {
    const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
    const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
    if (unknown) throw new InputError(`Unknown part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);
    console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}\n`);
    console.log("| What | Measured | Baseline | Result | At most |\n|---|---|---|---|---|");
    for (const name of names) await PARTS[name]?.();
    return allMet;
});
