// What the replays of lived-in state saw, as data/plugin stores it, with the steps that were seen to prevent each replacement.
import { joinPath } from "../../src/model/paths";
import type { Observation, Replacement } from "../../src/model/plugin-facts";
import { pathOfPlace } from "../../src/model/rehearsal";
import type { Fields } from "../../src/model/values";
import type { Saved } from "../../src/plugin/plugin";
import { inPlainText } from "../../src/plugin/wire";
import type { Asked } from "./cures";
import { isCalm } from "./deploy";
import { valueAt, withValue } from "./fields";
import type { LivedIn } from "./lived-in";
import { curesInCommon, heldIn } from "./observations";

/** For one type, by path. */
export async function observeLivedIn(replays: LivedIn[], newer: Asked): Promise<Map<string, Observation>> {
    const seen = new Map<string, Observation>([["", { livedIn: true }]]);
    const known = [...new Set(replays.flatMap((replay) => replay.causes))];
    for (const replay of replays) {
        if (replay.preview.kind !== "replace") continue;
        const listed = replay.preview.paths.map(pathOfPlace);
        const causes = known.filter((path) => listed.includes(path));
        for (const path of replay.causes) {
            const situation = situationOf(replay, path);
            if (!situation) continue;
            const own: Replacement = {
                ...situation,
                ...(await curesOf({ ...replay, causes }, path, situation, newer)),
            };
            const facts = seen.get(path)?.replacesLivedIn ?? [];
            const at = facts.findIndex((one) => keyOf(one) === keyOf(own));
            facts[at < 0 ? facts.length : at] = curesInCommon(facts[at] ?? own, own);
            seen.set(path, { replacesLivedIn: facts });
        }
    }
    return seen;
}

type Situation = Pick<Replacement, "when" | "state" | "leftOut">;

const keyOf = ({ when, state, leftOut }: Situation): string => `${when} ${state} ${leftOut}`;

/** Undefined where the replacement depends on a made-up value, and so says nothing of real programs. */
function situationOf({ history, deployment: { program, saved } }: LivedIn, path: string): Situation | undefined {
    const value = valueAt(program, path);
    const use = value === undefined ? "unset" : heldIn(value) === "empty" || value === "" ? "empty" : "set";
    const prefixes = path.split(".").map((_, at, keys) => keys.slice(0, at + 1).join("."));
    const leftOut = prefixes.slice(0, -1).find((block) => valueAt(program, block) === undefined);
    if (history === "reordered list") return { when: [use], state: "reordered" };
    if (history === "longer list") return { when: [use], state: "longer", leftOut };
    const output = valueAt(inPlainText(saved.outputs), path);
    const state = output === "" ? "empty" : heldIn(output);
    return use !== "set" && (state === "empty" || state === "nothing") ? { when: [use], state, leftOut } : undefined;
}

/** Each step is tried for one cause, with the others ignored. */
async function curesOf(
    { deployment: { saved, live, program }, causes }: LivedIn,
    path: string,
    { when: [use], state, leftOut }: Situation,
    newer: Asked,
): Promise<Pick<Replacement, "cures" | "refresh">> {
    const ignoring = (from: Saved, paths: string[]): Saved => ({
        ...from,
        ignoreChanges: [...(saved.ignoreChanges ?? []), ...paths.map((one) => firstPlaceOf(one, program))],
    });
    const others = causes.filter((other) => other !== path);
    const keeps = async (one: Saved, edited: Fields = program, ignored: string[] = []): Promise<boolean> =>
        isCalm(await newer.replay({ saved: ignoring(one, [...others, ...ignored]), live }, edited));
    const { __pulumi_raw_state_delta, ...outputs } = inPlainText(saved.outputs);

    const cures: Replacement["cures"] = [];
    const pinned = withValue(program, path, use === "empty" ? undefined : valueAt(outputs, path));
    if (!leftOut && (await keeps(saved, pinned))) cures.push("pin");
    if (await keeps(saved, program, [leftOut ?? path])) cures.push("ignore-changes");
    if (state === "empty" && (await keeps({ ...saved, outputs: withValue(outputs, path, null) })))
        cures.push("edit-state");
    // Only the real API knows in which order it gives a list back.
    const refreshed = state !== "reordered" && (await newer.refresh({ saved, live }));
    return { cures, refresh: refreshed ? ((await keeps(refreshed)) ? "cures" : "fails") : undefined };
}

/** The path as `ignoreChanges` takes it, in the first item of each list on the way. */
function firstPlaceOf(path: string, program: Fields): string {
    const keys = path.split(".");
    const isInList = (at: number): boolean =>
        at < keys.length - 1 && Array.isArray(valueAt(program, keys.slice(0, at + 1).join(".")));
    return keys.reduce((place, key, at) => joinPath(place, isInList(at) ? `${key}[0]` : key), "");
}
