import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CustomResource } from "@pulumi/pulumi";
import { RunningPack, requestsFor } from "../tools/analyzer-client";
import { Sandbox } from "../tools/cli/sandbox";
import { ROOT } from "../tools/paths";
import { compare, millisecondsFor, type Pair } from "./measure";
import { cleanResources, FROM, mixedResources } from "./workload";

export type Packs = Record<keyof Pair, string>;

const TARGET = "9.35.0";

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

/** On a pack that has just started, so the time includes loading the analysis and the data. */
export function measureProtocol(packs: Packs, count: number, rounds: number): Promise<Record<"ms", Pair>> {
    const requests = mixedResources(count).map(requestsFor);
    return compare(rounds, async (side) => {
        const pack = await RunningPack.start(packs[side]);
        await pack.configure({ fromVersion: "program" });
        let violations = 0;
        const ms = await millisecondsFor(async () => {
            for (const request of requests) violations += (await pack.check(request)).diagnostics.length;
        });
        pack.stop();
        if (side === "ours" && violations === 0) throw new Error("The pack found nothing, so this measures nothing.");
        return { ms: ms / count };
    });
}

/** Of a deployed stack that has no findings. The pack's time includes exporting that stack. */
export async function measurePreview(packs: Packs, count: number, rounds: number): Promise<Record<"ms", Pair>> {
    const resources = cleanResources(count, TARGET);
    const program = async (): Promise<void> => {
        for (const [index, { type, inputs }] of resources.entries()) {
            new AnyResource(type, `r${index}`, typedPart(inputs), { version: FROM });
        }
    };
    const sandbox = await Sandbox.create();
    const env = { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" };
    const deployed = await sandbox.up({ program, env });
    if (!deployed.ok) throw new Error(deployed.output.slice(-2000));
    const result = await compare(rounds, async (side) => ({
        ms: await millisecondsFor(async () => {
            const { ok, output } = await sandbox.preview({
                program,
                pack: packs[side],
                // The provider itself has notices that ask for nothing.
                packConfig: side === "ours" ? { settings: { targetVersion: TARGET, noAction: "hide" } } : undefined,
            });
            if (!ok || output.includes("[advisory]")) throw new Error(output.slice(-2000));
        }),
    }));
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
