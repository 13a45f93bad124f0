// Asks both plugins everything about one upgrade.
import pLimit from "p-limit";
import type { Dataset } from "../../src/dataset/dataset";
import type { ReleasePlugin } from "./release-plugin";
import { type Replayed, replayAll, worthDeploying } from "./replays";
import { type Comparing, scan } from "./scan";
import { type Swept, sweep, type Type } from "./sweep";

export interface Run extends Comparing {
    types: Type[];
    swept: Swept[];
    /** Inputs for which the old plugin accepted no config. */
    unprobed: number;
    replayed: Replayed[];
    /** Why each of these types has no replay. */
    unfaked: Map<string, string>;
}

/** Checks keep a core busy. Creates mostly sleep. */
const CHECKS_AT_ONCE = 2;
export const CREATES_AT_ONCE = 10;

/** Keeps the order, and tells of its progress. */
export function forEachType<Result>(
    what: string,
    types: Type[],
    atOnce: number,
    work: (type: Type, index: number) => Promise<Result>,
): Promise<Result[]> {
    const limit = pLimit(atOnce);
    const counted = (type: Type, index: number): Promise<Result> => {
        if (index % 100 === 0) console.error(`${what}: ${index} of ${types.length} types`);
        return work(type, index);
    };
    return Promise.all(types.map((type, index) => limit(counted, type, index)));
}

export async function ask(
    dataset: Dataset,
    types: Type[],
    older: ReleasePlugin,
    newer: ReleasePlugin,
    comparing: Comparing,
): Promise<Run> {
    const { from, to } = comparing;
    const sweeps = await forEachType("Check", types, CHECKS_AT_ONCE, (type) => sweep(dataset, type, older, newer));
    const swept = sweeps.flatMap((one) => one.swept);
    const accused = firstAccused(swept, comparing);
    const unfaked = new Map<string, string>();
    const replayType = async (type: Type, index: number): Promise<Replayed[]> => {
        const probes = sweeps[index]?.swept ?? [];
        const chosen = worthDeploying(dataset, type, probes, [from, to], (probe) => accused.has(probe));
        const { replayed, undeployed } = await replayAll(chosen, older, newer);
        const refuser = probes.length > 0 ? to : from;
        if (replayed.length === 0)
            unfaked.set(type.resource, undeployed[0] ?? `${refuser} accepts no config that was tried.`);
        return replayed;
    };
    const replayed = (await forEachType("Diff", types, CREATES_AT_ONCE, replayType)).flat();
    const unprobed = sweeps.reduce((sum, one) => sum + one.unprobed.length, 0);
    return { ...comparing, types, swept, unprobed, replayed, unfaked };
}

/** For each finding that would fail a scan, the first config that has it although the new plugin's Check passes. */
function firstAccused(swept: Swept[], comparing: Comparing): Set<Swept> {
    const passed = swept.filter(({ failures }) => failures.length === 0);
    const findings = scan(
        passed.map(({ type, savedInputs }) => ({ token: type.oldToken, inputs: savedInputs })),
        comparing,
    );
    const first = new Map<string, Swept>();
    for (const [index, probe] of passed.entries()) {
        for (const { id, policy, certain } of findings[index] ?? []) {
            const isGrave = policy.startsWith("breaking-change") || policy === "replacement-risk" || !certain;
            if (isGrave && !first.has(id)) first.set(id, probe);
        }
    }
    return new Set(first.values());
}
