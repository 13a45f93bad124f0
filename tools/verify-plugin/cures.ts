// Which properties a replacement comes from, and which steps were seen to prevent it.

import { inputBehind } from "../../src/compare/plugin-trials";
import type { Replacement } from "../../src/model/facts";
import { isUnder, leafOf } from "../../src/model/paths";
import { type Fields, isFields } from "../../src/model/values";
import type { Saved } from "../../src/plugin/plugin";
import { inPlainText } from "../../src/plugin/wire";
import type { Live } from "./fake-api";
import { valueAt, withValue } from "./fields";
import { datasetPath } from "./inputs";
import type { ReleasePlugin } from "./release-plugin";
import { differences, type Replayed, UNNAMED } from "./replays";
import { MARKER } from "./samples";

export type Asked = Pick<ReleasePlugin, "refresh" | "replay">;

export interface Cause {
    /** It can be an output, as `effectiveLabels` is. */
    path: string;
    /** With list indices. */
    place: string;
}

function copied(into: Fields, source: Fields, causes: Cause[]): Fields {
    const plain = inPlainText(source);
    return causes.reduce((fields, { path }) => withValue(fields, path, valueAt(plain, path)), into);
}

/** With these properties as the new plugin itself saves them. The bridge's record of the raw state would not fit. */
function edited({ probe, deployment: { saved }, anew }: Replayed, causes: Cause[], into: Saved = saved): Saved {
    const { __pulumi_raw_state_delta, ...outputs } = into.outputs;
    if (causes.length === 0) return into;
    if (anew) return { ...into, outputs: copied(outputs, anew.saved.outputs, causes) };
    const texts = causes.filter(({ path }) => probe.type.newInputs.states.get(path)?.output === "string");
    return { ...into, outputs: texts.reduce((fields, { path }) => withValue(fields, path, MARKER), outputs) };
}

async function spares({ deployment }: Replayed, newer: Asked, saved: Saved | null, program?: Fields): Promise<boolean> {
    const preview = saved && (await newer.replay({ saved, live: deployment.live }, program ?? deployment.program));
    return preview?.kind === "same" || preview?.kind === "update";
}

/** The outputs that the new plugin saves differently. */
function suspectsOf({ probe, deployment, anew }: Replayed): string[] {
    const differing = anew ? differences(inPlainText(deployment.saved.outputs), inPlainText(anew.saved.outputs)) : [];
    const { states } = probe.type.newInputs;
    return [...new Set(differing.map((place) => datasetPath(place, states)))].filter((path) => states.has(path));
}

/**
 * Once one property forces a replacement, the plugin lists others too. A cause is one that still forces it when the
 * state is mended in all the others, and that such mending can reach.
 */
export async function causesOf(replayed: Replayed, newer: Asked): Promise<Cause[]> {
    const { probe, preview } = replayed;
    if (preview.kind !== "replace") return [];
    const places = `${preview.paths}` === UNNAMED ? suspectsOf(replayed) : preview.paths;
    const listed = places.map((place) => ({ place, path: datasetPath(place, probe.type.newInputs.states) }));
    const isLabels = ({ path }: Cause): boolean => inputBehind(path) !== path;
    const labels = listed.filter(isLabels);
    if (
        (listed.length === 1 && places === preview.paths) ||
        (labels.length > 0 && (await spares(replayed, newer, edited(replayed, labels))))
    ) {
        return labels.length > 0 ? labels : listed;
    }
    if (!(await spares(replayed, newer, edited(replayed, listed)))) return labels;
    const causes: Cause[] = [];
    for (const cause of listed) {
        const others = listed.filter(({ path }) => path !== cause.path && !isUnder(cause.path, path));
        if (!(await spares(replayed, newer, edited(replayed, others)))) causes.push(cause);
    }
    return causes;
}

/** Each step is tried for one cause, with the others mended. */
export async function curesOf(
    replayed: Replayed,
    cause: Cause,
    newer: Asked,
): Promise<Pick<Replacement, "cures" | "refresh">> {
    const { program } = replayed.deployment;
    const others = (await causesOf(replayed, newer)).filter(({ path }) => path !== cause.path);
    const saved = edited(replayed, others);
    const cures: Replacement["cures"] = [];
    if (await spares(replayed, newer, saved, copied(program, saved.outputs, [cause]))) cures.push("pin");
    const ignoreChanges = [...(saved.ignoreChanges ?? []), cause.place];
    // The engine first puts the saved input back, or takes the input out where none was saved.
    if (await spares(replayed, newer, { ...saved, ignoreChanges }, copied(program, saved.inputs, [cause])))
        cures.push("ignore-changes");
    if (await spares(replayed, newer, edited(replayed, [cause], saved))) cures.push("edit-state");
    return { cures, refresh: await refreshOutcome(replayed, cause, others, newer) };
}

async function refreshOutcome(
    replayed: Replayed,
    { path }: Cause,
    others: Cause[],
    newer: Asked,
): Promise<Replacement["refresh"]> {
    const { saved, live } = replayed.deployment;
    /** Undefined if the refresh cannot be faked. One that records nothing only puts the replacement off until an edit. */
    const cures = async (held: Live): Promise<boolean | undefined> => {
        const state = await newer.refresh({ saved, live: held });
        if (!state) return undefined;
        const isRecorded = ![saved, state].every(({ outputs }) => (valueAt(outputs, path) ?? null) === null);
        return (
            isRecorded &&
            spares(replayed, newer, edited(replayed, others, { ...state, ignoreChanges: saved.ignoreChanges }))
        );
    };
    const plain = await cures(live);
    if (plain !== false) return plain && "cures";
    // The fake API knows only what it was sent, and the real one also reports its own defaults.
    const planned = valueAt(replayed.anew?.saved.outputs, path);
    if (!planned || typeof planned === "object") return "fails";
    return (await cures({ ...live, object: reporting(live.object, leafOf(path), planned) as Fields }))
        ? "if-reported"
        : "fails";
}

/** With the value in every object, because the provider alone knows where it looks. */
function reporting(held: unknown, key: string, value: unknown): unknown {
    if (Array.isArray(held)) return held.map((item) => reporting(item, key, value));
    if (!isFields(held)) return held;
    return {
        ...Object.fromEntries(Object.entries(held).map(([name, inner]) => [name, reporting(inner, key, value)])),
        [key]: value,
    };
}
