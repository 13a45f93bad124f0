// What a large organization adds: a baseline of thousands of exemptions, and a page of thousands of stacks.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Exemption } from "../src/model/settings";
import { RunningPack, requestsFor } from "../tools/analyzer-client";
import { launchBrowser } from "../tools/browser";
import { ROOT } from "../tools/paths";
import { compare, millisecondsFor, type Pair } from "./measure";
import { writeFleet } from "./scan";
import { mixedResources } from "./workload";

export const EXEMPTIONS = 5000;
export const PAGE_STACKS = 5000;
const COMMAND = path.join(ROOT, "dist", "src", "cli", "main.js");

/** A scan and the pack, each with the first 5,000 entries of a real baseline, beside the same with none. */
export async function measureExemptions(scratch: string, rounds: number): Promise<Record<"scan" | "pack", Pair>> {
    const [dir, config] = [path.join(scratch, "exempted"), path.join(scratch, "baseline.json")];
    writeFleet(dir, 300, 500);
    scan(scratch, [dir, "--write-baseline", config]);
    const exemptions: Exemption[] = JSON.parse(readFileSync(config, "utf8")).settings.exemptions.slice(0, EXEMPTIONS);
    if (exemptions.length < EXEMPTIONS) throw new Error(`The fleet has only ${exemptions.length} failing findings.`);
    writeFileSync(config, JSON.stringify({ settings: { exemptions } }));
    const requests = mixedResources(2000).map(requestsFor);

    return compare(rounds, async (side) => {
        const scanMs = await millisecondsFor(async () =>
            scan(scratch, side === "ours" ? [dir, "--config", config] : [dir]),
        );
        const pack = await RunningPack.start(ROOT);
        const packMs = await millisecondsFor(async () => {
            await pack.configure({ exemptions: side === "ours" ? exemptions : [] });
            for (const request of requests) await pack.check(request);
        });
        pack.stop();
        return { scan: scanMs, pack: packMs };
    });
}

/** Writing the page beside writing JSON; opening and filtering it beside a page of a tenth of the stacks. */
export async function measurePage(
    scratch: string,
    rounds: number,
): Promise<Record<"write" | "open" | "filter" | "megabytes", Pair>> {
    const dirs = { ours: path.join(scratch, "all-stacks"), baseline: path.join(scratch, "tenth-of-stacks") };
    writeFleet(dirs.ours, PAGE_STACKS, 20);
    writeFleet(dirs.baseline, PAGE_STACKS / 10, 20);
    const { write } = await compare(rounds, async (side) => ({
        write: await millisecondsFor(async () =>
            scan(scratch, [dirs.ours, "--format", side === "ours" ? "html" : "json"]),
        ),
    }));
    for (const [side, dir] of Object.entries(dirs)) scan(scratch, [dir, "--format", "html"], `${side}.html`);

    const browser = await launchBrowser();
    try {
        const inBrowser = await compare(rounds, async (side) => {
            const [file, page] = [path.join(scratch, `${side}.html`), await browser.newPage()];
            const open = await millisecondsFor(async () => {
                await page.goto(pathToFileURL(file).href);
                await page.locator("#rows tr").first().waitFor();
            });
            const filter = await page.evaluate(() => {
                const start = performance.now();
                Object.assign(document.getElementById("search") as HTMLElement, { value: "1" }).dispatchEvent(
                    new Event("input"),
                );
                // Reading a size waits for the layout.
                return document.body.offsetHeight && performance.now() - start;
            });
            await page.close();
            return { open, filter, megabytes: statSync(file).size / 1e6 };
        });
        return { write, ...inBrowser };
    } finally {
        await browser.close();
    }
}

/** The fleet has breaking changes, so any other exit code than 1 means that the scan did not do its work. */
function scan(scratch: string, args: string[], report = "report"): void {
    const output = openSync(path.join(scratch, report), "w");
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, "scan", ...args, "--to", "latest"], {
        stdio: ["ignore", output, "pipe"],
    });
    closeSync(output);
    if (status !== 1) throw new Error(`Exit code ${status}, not 1: ${stderr}`);
}
