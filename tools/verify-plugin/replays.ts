// The Diff test: which configs of a type to deploy on the old plugin, and what the new one plans over their state.
import { isDeepStrictEqual } from "node:util";
import type { Dataset } from "../../src/dataset/dataset";
import { joinPath, parentOf } from "../../src/model/paths";
import { isFields, keysOf } from "../../src/model/values";
import { type Deployment, type Deploys, deploy, FAILED_CONTROL } from "./deploy";
import { HABITS, type Habits } from "./fake-api";
import type { Preview } from "./preview";
import { type Swept, type Type, urnOf } from "./sweep";

export interface Replayed {
    probe: Swept;
    /** Under the new plugin's token. */
    deployment: Deployment;
    preview: Preview;
    /** After a replacement: the same config, deployed on the new plugin. */
    anew?: Deployment;
}

/** What some releases list when they cannot name the property that forces a replacement. */
export const UNNAMED = "__meta";

/** A type is given up after this many configs without one success. */
const MOST_FAILURES = 2;

/** The paths at which two sets of checked inputs differ. */
export function differences(a: unknown, b: unknown, path = ""): string[] {
    if (Array.isArray(a) && Array.isArray(b)) return differences(a[0], b[0], path);
    if (!isFields(a) || !isFields(b)) return isDeepStrictEqual(a, b) ? [] : [path];
    return [...new Set([...keysOf(a), ...keysOf(b)])]
        .sort()
        .flatMap((key) => differences(a[key], b[key], joinPath(path, key)));
}

/**
 * A Create costs as much as fifty Checks, so only these are deployed: the least config, a labelled one, each input
 * and block that changes or holds or lies beside a change, and each config that `isAccused` or that the plugins
 * fill in differently.
 */
export function worthDeploying(
    { provider }: Dataset,
    { resource, oldInputs, newInputs }: Type,
    swept: Swept[],
    versions: string[],
    isAccused: (probe: Swept) => boolean,
): Swept[] {
    const measured = versions.map((version) => provider.at(resource, version));
    const traitsOf = (path: string, side: number): unknown[] => {
        const declared = [oldInputs, newInputs][side]?.states.get(path);
        const state = measured.every((states) => states.has(path)) ? measured[side]?.get(path) : undefined;
        return [
            declared?.input,
            declared?.computed,
            state?.default,
            state?.computed,
            state?.replaces,
            state?.unordered,
        ];
    };
    const paths = [...new Set([...oldInputs.paths(), ...newInputs.paths()])];
    const changed = new Set(paths.filter((path) => !isDeepStrictEqual(traitsOf(path, 0), traitsOf(path, 1))));
    const holders = new Set([...changed].map(parentOf));
    const besideOld = new Set([...changed].filter((path) => oldInputs.typeOf(path)).map(parentOf));
    const isNearChange = (block: string): boolean =>
        oldInputs.isBlock(block) && (holders.has(block) || (parentOf(block) !== "" && besideOld.has(parentOf(block))));
    const fillings = new Set<string>();
    return swept.filter((probe) => {
        const { path } = probe;
        if (probe.failures.length > 0) return false;
        const filling = `${differences(probe.savedInputs, probe.newInputs)}`;
        const isNewFilling = !fillings.has(filling);
        fillings.add(filling);
        // An empty block is often not sent, so its first plain input goes too.
        const isFirstWithin = oldInputs.within(parentOf(path)).find((other) => !oldInputs.isBlock(other)) === path;
        const isNear = isNearChange(path) || (isFirstWithin && isNearChange(parentOf(path)));
        return isNewFilling || /^(labels|annotations)$/.test(path) || changed.has(path) || isNear || isAccused(probe);
    });
}

/** `undeployed` says why, for each config that gave no state. */
export async function replayAll(
    probes: Swept[],
    older: Deploys,
    newer: Deploys,
): Promise<{ replayed: Replayed[]; undeployed: string[] }> {
    const replayed: Replayed[] = [];
    const undeployed: string[] = [];
    // What suits one config of a type suits the others.
    let habits = HABITS;
    for (const probe of probes) {
        const made = await deploy(older, urnOf(probe.type.oldToken), probe.program, habits);
        if (typeof made === "string") {
            undeployed.push(made);
            if (replayed.length === 0 && undeployed.length >= MOST_FAILURES) break;
            continue;
        }
        habits = [{ startsPresent: made.live.startsPresent, expandsName: made.live.expandsName }];
        const deployment = { ...made, saved: { ...made.saved, urn: urnOf(probe.type.newToken) } };
        const result = await replayFairly(deployment, newer, habits);
        if (result) replayed.push({ probe, ...result });
        else undeployed.push(FAILED_CONTROL);
    }
    return { replayed, undeployed };
}

/** A second control: what the new plugin also replaces in state of its own is the fake API's fault, and is ignored. */
async function replayFairly(
    old: Deployment,
    newer: Deploys,
    habits: Habits[],
): Promise<Omit<Replayed, "probe"> | undefined> {
    const { saved, program } = old;
    const preview = await newer.replay(old, program);
    if (preview.kind !== "replace") return { deployment: old, preview };
    const anew = await deploy(newer, saved.urn, program, habits);
    if (typeof anew === "string") return anew === FAILED_CONTROL ? undefined : { deployment: old, preview };
    const ignoreChanges = anew.saved.ignoreChanges && [...(saved.ignoreChanges ?? []), ...anew.saved.ignoreChanges];
    const deployment = ignoreChanges ? { ...old, saved: { ...saved, ignoreChanges } } : old;
    const fair = await newer.replay(deployment, program);
    // An ignored input can still force a replacement, and one without a name may be just that.
    const isUnclear = ignoreChanges && fair.kind === "replace" && `${fair.paths}` === UNNAMED;
    return isUnclear ? undefined : { deployment, anew, preview: fair };
}
