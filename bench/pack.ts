import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CustomResource } from "@pulumi/pulumi";
import { type CheckedResource, RunningPack, requestsFor } from "../tools/analyzer-client";
import { Sandbox } from "../tools/cli/sandbox";
import { ROOT } from "../tools/paths";
import { compare, millisecondsFor, type Pair } from "./measure";
import { FROM, mixedResources } from "./workload";

export type Packs = Record<keyof Pair, string>;

class AnyResource extends CustomResource {}

const EMPTY_PACK = `
    const { PolicyPack } = require("@pulumi/policy");
    new PolicyPack("empty", { policies: [{ name: "empty", description: "Nothing.", validateResource() {} }] });`;

/** This pack, and one with a single empty policy on the same libraries. */
export function packsIn(scratch: string): Packs {
    const baseline = path.join(scratch, "empty-pack");
    mkdirSync(baseline);
    writeFileSync(path.join(baseline, "package.json"), JSON.stringify({ name: "empty", version: "1.0.0" }));
    writeFileSync(path.join(baseline, "PulumiPolicy.yaml"), readFileSync(path.join(ROOT, "PulumiPolicy.yaml")));
    writeFileSync(path.join(baseline, "index.js"), EMPTY_PACK);
    symlinkSync(path.join(ROOT, "node_modules"), path.join(baseline, "node_modules"));
    return { ours: ROOT, baseline };
}

async function started(dir: string): Promise<RunningPack> {
    const pack = await RunningPack.start(dir);
    await pack.configure({});
    return pack;
}

export function measureStartUp(packs: Packs, rounds: number): Promise<Record<"ms", Pair>> {
    return compare(rounds, async (side) => ({
        ms: await millisecondsFor(async () => (await started(packs[side])).stop()),
    }));
}

/** On a pack that has just started, so the time includes loading the analysis and the data. */
export function measureProtocol(
    packs: Packs,
    resources: CheckedResource[],
    rounds: number,
): Promise<Record<"ms" | "megabytes", Pair>> {
    const requests = resources.map(requestsFor);
    return compare(rounds, async (side) => {
        const pack = await started(packs[side]);
        let violations = 0;
        const ms = await millisecondsFor(async () => {
            for (const request of requests) violations += (await pack.check(request)).diagnostics.length;
        });
        const peakKilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pack.child.pid}/status`, "utf8"))?.[1];
        pack.stop();
        if (side === "ours" && violations === 0) throw new Error("The pack found nothing, so this measures nothing.");
        return { ms, megabytes: Number(peakKilobytes) / 1024 };
    });
}

export async function measurePreview(
    packs: Packs,
    count: number,
    rounds: number,
): Promise<Record<"ms" | "violations", Pair>> {
    const resources = mixedResources(count);
    const program = async (): Promise<void> => {
        for (const [index, { type, inputs }] of resources.entries()) {
            new AnyResource(type, `r${index}`, typedPart(inputs), { version: FROM });
        }
    };
    const sandbox = await Sandbox.create();
    const preview = async (side: keyof Pair, run: typeof program): Promise<number> => {
        const { ok, output, violations } = await sandbox.preview({ program: run, pack: packs[side] });
        if (!ok) throw new Error(output.slice(-2000));
        return violations.length;
    };
    // The first command also creates the stack.
    await preview("baseline", async () => {});
    const result = await compare(rounds, async (side) => {
        let violations = 0;
        const ms = await millisecondsFor(async () => {
            violations = await preview(side, program);
        });
        return { ms, violations };
    });
    sandbox.close();
    return result;
}

/** What the user wrote: the stand-in provider fills the defaults in again. */
function typedPart(inputs: object): Record<string, unknown> {
    return JSON.parse(
        JSON.stringify(inputs, function (this: { __defaults?: string[] }, key, value) {
            return key === "__defaults" || this.__defaults?.includes(key) ? undefined : value;
        }),
    );
}
