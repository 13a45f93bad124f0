// Which input a replacement comes from, and which steps were seen to prevent it.
import type { Cure } from "../../src/model/facts";
import { leafOf } from "../../src/model/paths";
import { type Fields, fieldOf, isFields } from "../../src/model/values";
import type { Saved } from "../../src/plugin/replay";
import { inPlainText } from "../../src/plugin/wire";
import { deploy } from "./deploy";
import { datasetPath } from "./inputs";
import { differences, type Replayed } from "./replays";
import type { Subject } from "./subject";

export interface Cause {
    /** The property that the plugin replaces on. It can be an output, as `effectiveLabels` is. */
    path: string;
    /** With list indices. */
    place: string;
}

/** Once one input forces a replacement, computed ones are planned afresh and listed too. Those are left out. */
export function causesOf({ probe, verdict }: Replayed): Cause[] {
    if (verdict.kind !== "replace") return [];
    const { oldInputs, newInputs } = probe.type;
    const all = verdict.paths.map((place) => ({ place, path: datasetPath(place, newInputs.states) }));
    const refilled = differences(probe.savedInputs, probe.newInputs);
    const rounds = [
        all.filter(({ path }) => refilled.includes(path) || /^effective[A-Z]/.test(leafOf(path))),
        all.filter(({ path }) => path === probe.path),
        all.filter(({ path }) => !oldInputs.states.has(path) && !newInputs.states.get(path)?.computed),
    ];
    return rounds.find((causes) => causes.length > 0) ?? all;
}

/** The value at a dataset path, in the first item of each list. */
export function valueAt(fields: unknown, path: string): unknown {
    return path.split(".").reduce((holder, key) => fieldOf([holder].flat()[0], key), fields);
}

function withValue(fields: Fields, path: string, value: unknown): Fields {
    const [key = "", ...rest] = path.split(".");
    const within = (inner: unknown): unknown => (isFields(inner) ? withValue(inner, rest.join("."), value) : inner);
    const old = fields[key];
    return { ...fields, [key]: rest.length === 0 ? (value ?? null) : Array.isArray(old) ? old.map(within) : within(old) };
}

export async function curesOf(replayed: Replayed, newer: Pick<Subject, "check" | "create" | "refresh" | "replay">): Promise<Cure[]> {
    const { saved, live, program } = replayed.deployment;
    const causes = causesOf(replayed);
    const spares = async (state: Saved | null, code: Fields = program): Promise<boolean> =>
        !!state && ["same", "update"].includes((await newer.replay({ saved: state, live }, code)).kind);
    const refreshed = async (held: typeof live): Promise<Saved | null> => {
        const state = await newer.refresh({ saved, live: held });
        return state && { ...state, ignoreChanges: saved.ignoreChanges };
    };
    const copied = (into: Fields, source: Fields): Fields =>
        causes.reduce((fields, { path }) => withValue(fields, path, valueAt(inPlainText(source), path)), into);

    const cures: Cure[] = [];
    if (await spares(saved, copied(program, saved.outputs))) cures.push("pin");
    // The fake API knows only what it was sent. One that the new plugin wrote to also reports the new values.
    const anew = await deploy(newer, saved.urn, program, [{ startsPresent: live.startsPresent, expandsName: live.expandsName }]);
    if (await spares(await refreshed(live))) cures.push("refresh");
    else if (typeof anew !== "string" && (await spares(await refreshed(anew.live)))) cures.push("refresh-if-reported");
    const ignoreChanges = [...(saved.ignoreChanges ?? []), ...causes.map(({ place }) => place)];
    // The engine first puts the saved input back, or takes the input out where none was saved.
    if (await spares({ ...saved, ignoreChanges }, copied(program, saved.inputs))) cures.push("ignore-changes");
    if (typeof anew !== "string" && (await spares({ ...saved, outputs: copied(saved.outputs, anew.saved.outputs) }))) {
        cures.push("edit-state");
    }
    return cures;
}
