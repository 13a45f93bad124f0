// What a run saw, as data/plugin stores it.
import { isDeepStrictEqual } from "node:util";
import { inputBehind } from "../../src/compare/plugin-trials";
import type { Observation, Replacement, Scalar, Snapshot } from "../../src/model/facts";
import { parentOf } from "../../src/model/paths";
import { isFields, keysOf } from "../../src/model/values";
import { type Asked, type Cause, causesOf, curesOf } from "./cures";
import { isCalm } from "./deploy";
import { valueAt } from "./fields";
import { datasetPath } from "./inputs";
import { failedPath } from "./probes";
import type { Replayed } from "./replays";
import type { Run } from "./run";
import type { Swept } from "./sweep";

/** `isUnexplained` picks the refusals that no other source knows. */
export async function observe(
    run: Run,
    newer: Asked,
    isUnexplained: (probe: Swept, path: string) => boolean,
): Promise<Snapshot<Observation>> {
    const seen: Snapshot<Observation> = new Map();
    const at = (resource: string, key: string): Observation => {
        const paths = seen.get(resource) ?? new Map<string, Observation>();
        const observation = paths.get(key) ?? {};
        seen.set(resource, paths.set(key, observation));
        return observation;
    };
    for (const { resource } of run.types) at(resource, "").replayed = !run.unfaked.has(resource);
    for (const probe of run.swept) {
        const [key, refuses] = refusalOf(probe) ?? [];
        if (key && isUnexplained(probe, key)) at(probe.type.resource, key).refuses ??= refuses;
    }
    for (const replayed of run.replayed) {
        const { resource } = replayed.probe.type;
        for (const key of updatesOf(replayed)) at(resource, key).updates = true;
        for (const cause of await causesOf(replayed, newer)) {
            const use = useOf(valueAt(replayed.deployment.program, inputBehind(cause.path)));
            if (use === "unset" && run.replayed.some((other) => disproves(other, replayed, cause))) continue;
            const observation = at(resource, cause.path);
            const own = await replacementOf(replayed, cause, newer);
            observation.replaces = curesInCommon(observation.replaces ?? own, own);
            observation.replaces.when = [...new Set([...observation.replaces.when, use])].sort();
        }
    }
    return seen;
}

/** The advice goes to every config, so it names only what worked for each. */
export function curesInCommon(known: Replacement, other: Replacement): Replacement {
    const outcomes = [known.refresh, other.refresh];
    const refresh = (["fails", "if-reported", "cures"] as const).find((outcome) => outcomes.includes(outcome));
    return { ...known, refresh, cures: known.cures.filter((cure) => other.cures.includes(cure)) };
}

/** An unset input is no cause if another resource of the type leaves it unset, over the same state, and is kept. */
function disproves({ probe, deployment, preview }: Replayed, replaced: Replayed, { path }: Cause): boolean {
    if (probe.type !== replaced.probe.type || !isCalm(preview) || deployment.saved.ignoreChanges) return false;
    const input = inputBehind(path);
    return (
        (parentOf(input) === "" || valueAt(deployment.program, parentOf(input)) !== undefined) &&
        valueAt(deployment.program, input) === undefined &&
        isDeepStrictEqual(valueAt(deployment.saved.outputs, path), valueAt(replaced.deployment.saved.outputs, path))
    );
}

/** Of several "one of" rules, the narrowest stands for the others. */
function refusalOf({ failures, type: { newInputs } }: Swept): [string, Observation["refuses"]] | undefined {
    const read = failures.map((failure) => {
        const names = /: one of `(.*?)` must be specified/.exec(failure.reason)?.[1]?.split(",") ?? [];
        const oneOf = names.flatMap((name) => newInputs.fromTerraform(name) ?? []).sort();
        return {
            key: failedPath(failure, newInputs),
            oneOf,
            readOnly: failure.reason.includes("unconfigurable attribute"),
        };
    });
    const [first] = read.sort((a, b) => a.oneOf.length - b.oneOf.length || a.key.localeCompare(b.key));
    if (first?.readOnly) return [first.key, { readOnly: true }];
    return first?.oneOf.length ? [first.key, { oneOf: first.oneOf }] : undefined;
}

/** The new top-level inputs that the least config is updated on. */
function updatesOf({ probe, preview }: Replayed): string[] {
    if (probe.path !== "" || preview.kind !== "update") return [];
    const { oldInputs, newInputs } = probe.type;
    const paths = preview.paths.map((place) => datasetPath(place, newInputs.states));
    return paths.filter((key) => parentOf(key) === "" && newInputs.typeOf(key) && !oldInputs.states.has(key));
}

function useOf(value: unknown): Replacement["when"][number] {
    const [first] = [value].flat();
    if (value === undefined) return "unset";
    return isFields(first) && keysOf(first).length === 0 ? "empty" : "set";
}

async function replacementOf(replayed: Replayed, cause: Cause, newer: Asked): Promise<Replacement> {
    const { saved, program } = replayed.deployment;
    const tried = await curesOf(replayed, cause, newer);
    const isMendable = tried.cures.includes("edit-state") || tried.refresh === "cures";
    const state = isMendable ? heldIn(valueAt(saved.outputs, cause.path)) : undefined;
    const filledIn = valueAt(replayed.probe.newInputs, cause.path);
    const isDefault =
        filledIn !== undefined && typeof filledIn !== "object" && valueAt(program, cause.path) === undefined;
    return { when: [], ...tried, ...(state && { state }), ...(isDefault && { default: filledIn as Scalar }) };
}

export function heldIn(saved: unknown): Replacement["state"] {
    if ((saved ?? "") === "") return "nothing";
    if (typeof saved === "object") return Object.keys(saved ?? {}).length === 0 ? "empty" : undefined;
    return String(saved).startsWith("https://") ? "link" : undefined;
}
