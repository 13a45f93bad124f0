import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../src/model/errors";
import { runMain } from "../tools/main";
import { measureCheck } from "./check";
import { EXEMPTIONS, measureExemptions, measurePage, PAGE_STACKS } from "./fleet";
import type { Pair } from "./measure";
import { measurePreview, measureProtocol, measureStartUp, packsIn } from "./pack";
import { measureRehearsal } from "./rehearse";
import { measureScan } from "./scan";
import { measureWheel } from "./wheel";
import { distinctResources, mixedResources } from "./workload";

const RESOURCES = 2000;
const REHEARSED = 1000;
const PROGRAMS = 1000;

const scratch = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
const packs = packsIn(scratch);
let allMet = true;

function row(what: string, { ours, baseline }: Pair, unit: string, result: string, limit: string, met: boolean): void {
    const shown = (value: number): string => `${value.toFixed(value < 10 ? 2 : 0)} ${unit}`;
    console.log(`| ${what} | ${shown(ours)} | ${shown(baseline)} | ${result} | ${limit}${met ? "" : ", MISSED"} |`);
    allMet &&= met;
}

function ratio(what: string, pair: Pair, limit: number): void {
    const result = pair.ours / pair.baseline;
    row(what, pair, "ms", `${result.toFixed(2)}×`, `${limit}×`, result <= limit);
}

const PARTS: Record<string, () => Promise<void>> = {
    async start() {
        ratio("Pack start-up", (await measureStartUp(packs, 21)).ms, 1.1);
    },
    async protocol() {
        const { ms, megabytes } = await measureProtocol(packs, mixedResources(RESOURCES), 5);
        ratio("Time per resource", { ours: ms.ours / RESOURCES, baseline: ms.baseline / RESOURCES }, 1.25);
        const extra = megabytes.ours - megabytes.baseline;
        row(
            "The pack's peak memory",
            megabytes,
            "MB",
            `${extra < 0 ? "" : "+"}${extra.toFixed(0)} MB`,
            "+30 MB",
            extra <= 30,
        );
        const tenfold = await measureProtocol(packs, mixedResources(RESOURCES * 10), 1);
        ratio("The pack, at ten times the resources", { ours: tenfold.ms.ours, baseline: ms.ours }, 10);
    },
    async types() {
        const resources = distinctResources();
        const { ms } = await measureProtocol(packs, resources, 21);
        const each = { ours: ms.ours / resources.length, baseline: ms.baseline / resources.length };
        ratio(`Time per resource, over ${resources.length} types`, each, 1.2);
    },
    async preview() {
        const { ms, violations } = await measurePreview(packs, RESOURCES, 3);
        ratio(`A real preview, with ${violations.ours} violations`, ms, 1.05);
    },
    async scan() {
        const { megabytes, ms, growth } = await measureScan(scratch, 11);
        ratio(`\`scan\` of ${megabytes.toFixed(0)} MB`, ms, 2);
        ratio("`scan`, at ten times the resources", growth, 10);
    },
    async exemptions() {
        const { scan, pack } = await measureExemptions(scratch, 5);
        ratio(`\`scan\` with ${EXEMPTIONS} exemptions`, scan, 1.2);
        ratio(`The pack with ${EXEMPTIONS} exemptions`, pack, 1.2);
    },
    async page() {
        const { write, open, filter } = await measurePage(scratch, 5);
        ratio(`Writing the page of ${PAGE_STACKS} stacks`, write, 2);
        ratio("Opening it", open, 10);
        ratio("Filtering it", filter, 10);
    },
    async check() {
        ratio(`\`check\` of ${PROGRAMS} programs`, (await measureCheck(scratch, PROGRAMS, 11)).ms, 2);
    },
    async rehearse() {
        ratio(`A rehearsal of ${REHEARSED} resources`, (await measureRehearsal(scratch, REHEARSED, 3)).ms, 1.25);
    },
    async wheel() {
        ratio("Indexing one wheel", (await measureWheel(scratch, 11)).ms, 1.25);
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
