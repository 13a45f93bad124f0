// State as years of use leave it: refreshed, deployed again, with empty values, and with lists that the API has changed.
import { isDeepStrictEqual } from "node:util";
import type { Dataset } from "../../src/dataset/dataset";
import type { MeasuredState } from "../../src/model/facts";
import { isUnder, parentOf } from "../../src/model/paths";
import { type Fields, isFields } from "../../src/model/values";
import { inPlainText } from "../../src/plugin/wire";
import { type Deployment, deploy, isCalm } from "./deploy";
import { HABITS, type Habits } from "./fake-api";
import { valueAt, withValue } from "./fields";
import { datasetPath } from "./inputs";
import type { Preview } from "./preview";
import { failedPath, type Prober } from "./probes";
import type { ReleasePlugin } from "./release-plugin";
import { differences, type Replayed } from "./replays";
import { proberFor, type Type, urnOf } from "./sweep";

export const HISTORIES = ["refreshed", "deployed again", "empty values", "reordered list", "longer list"] as const;
export type History = (typeof HISTORIES)[number];

export interface LivedIn extends Replayed {
    history: History;
    /** Where the new plugin objects: the properties in which this differs from a twin that it keeps. */
    causes: string[];
}

export type LivedInPlugin = Pick<ReleasePlugin, "version" | "check" | "create" | "refresh" | "update" | "replay">;

/** Inputs whose edit is an update on most types. */
const EDITABLE = ["description", "displayName", "labels"];
const MOST_CHECKS = 8;
const MOST_SUSPECTS = 12;

/** The replays of one type, or why it has none. */
export function replayLivedIn(
    dataset: Dataset,
    type: Type,
    older: LivedInPlugin,
    newer: LivedInPlugin,
): Promise<LivedIn[] | string> {
    return new Histories(dataset, type, older, newer).replayAll();
}

class Histories {
    private readonly prober: Prober;
    private readonly measured: Map<string, MeasuredState>[];
    private readonly replayed: LivedIn[] = [];
    private habits: Habits[] = HABITS;

    constructor(
        dataset: Dataset,
        private readonly type: Type,
        private readonly older: LivedInPlugin,
        private readonly newer: LivedInPlugin,
    ) {
        this.prober = proberFor(dataset, type, older);
        this.measured = [older, newer].map(({ version }) => dataset.provider.at(type.resource, version));
    }

    async replayAll(): Promise<LivedIn[] | string> {
        const least = await this.deployTwin("");
        if (typeof least === "string") return least;
        const refreshed = await this.refresh(least, least);
        if (refreshed) await this.deployAgain(refreshed, least);
        await this.withEmptyValues("", least);
        for (const path of this.type.oldInputs.paths()) {
            const isList = this.typeOf(path).startsWith("list<") && this.canReplace(path);
            const hasEmptyValues = this.emptiable(path).some((one) => this.canReplace(one) && this.isChanged(one));
            const twin = (isList || hasEmptyValues) && (await this.deployTwin(isList ? this.firstWithin(path) : path));
            if (!twin || typeof twin === "string") continue;
            if (hasEmptyValues) await this.withEmptyValues(path, twin);
            if (isList) await this.withChangedList(path, twin, least.program);
        }
        return this.replayed;
    }

    /** Fresh state that both plugins keep. What the upgrade does to fresh state is measured apart, and ignored here. */
    private async deployTwin(path: string): Promise<Deployment | string> {
        const probe = await this.prober.probe(path);
        return probe ? this.deployKept(probe.program) : `${this.older.version} accepts no config that was tried.`;
    }

    private async deployKept(program: Fields): Promise<Deployment | string> {
        const made = await this.deploy(program);
        if (typeof made === "string") return made;
        const preview = await this.preview(made);
        if (isCalm(preview)) return made;
        const ignoring = preview.kind === "replace" && withIgnored(made, preview.paths);
        const isKept = ignoring && isCalm(await this.preview(ignoring));
        return isKept ? ignoring : `${this.newer.version} does not keep even fresh state.`;
    }

    private async deploy(program: Fields, twin?: Deployment): Promise<Deployment | string> {
        const made = await deploy(this.older, urnOf(this.type.oldToken), program, this.habits);
        if (typeof made === "string") return made;
        this.habits = [{ startsPresent: made.live.startsPresent, expandsName: made.live.expandsName }];
        return withIgnored(made, twin?.saved.ignoreChanges ?? []);
    }

    private async refresh(deployed: Deployment, twin: Deployment): Promise<Deployment | undefined> {
        const refreshed = await this.refreshed(deployed);
        if (refreshed) await this.record("refreshed", refreshed, (preview) => this.changedIn(refreshed, twin, preview));
        return refreshed;
    }

    private async refreshed(deployed: Deployment): Promise<Deployment | undefined> {
        const saved = await this.older.refresh({ saved: deployed.saved, live: deployed.live });
        return saved ? { ...deployed, saved: { ...deployed.saved, ...saved } } : undefined;
    }

    /** A deploy with no edit leaves the outputs as they are, so this one updates an input. */
    private async deployAgain(refreshed: Deployment, twin: Deployment): Promise<void> {
        const path = EDITABLE.find((one) => this.typeOf(one) && !this.canReplace(one) && !(one in refreshed.program));
        if (!path) return;
        const program = { ...refreshed.program, [path]: path === "labels" ? { edited: "yes" } : "edited" };
        if ((await this.older.replay(refreshed, program)).kind !== "update") return;
        const updated = await this.older.update({ saved: refreshed.saved, live: refreshed.live }, program);
        const again = updated && { ...refreshed, ...updated, program };
        if (again) await this.record("deployed again", again, (preview) => this.changedIn(again, twin, preview));
    }

    /** All of a block's optional inputs are emptied at once, and one by one only if the new plugin objects. */
    private async withEmptyValues(block: string, twin: Deployment): Promise<void> {
        const emptied = (paths: string[]): Fields =>
            paths.reduce((program, path) => withValue(program, path, emptyOf(this.typeOf(path))), twin.program);
        let paths = this.emptiable(block).filter((path) => valueAt(twin.program, path) === undefined);
        for (let checks = 0; checks < MOST_CHECKS && paths.length > 0; checks++) {
            const { failures } = await this.older.check(urnOf(this.type.oldToken), emptied(paths));
            if (failures.length === 0) break;
            const refused = failures.map((failure) => failedPath(failure, this.type.oldInputs));
            paths = paths.filter((path) => !refused.includes(path));
        }
        const statesOf = async (some: string[]): Promise<Deployment[]> => {
            const fresh = some.length > 0 && (await this.deploy(emptied(some), twin));
            if (!fresh || typeof fresh === "string") return [];
            return [fresh, (await this.refreshed(fresh)) ?? []].flat();
        };
        let states = await statesOf(paths);
        if (states.length === 0) {
            paths = paths.filter((path) => this.canReplace(path));
            states = await statesOf(paths);
        }
        const suspects = new Set<string>();
        for (const state of states) {
            const preview = await this.preview(state);
            if (isCalm(preview)) await this.record("empty values", state, () => []);
            else for (const path of narrowed(paths, this.pathsIn(preview))) suspects.add(path);
        }
        for (const path of [...suspects].slice(0, MOST_SUSPECTS)) {
            for (const state of await statesOf([path])) {
                await this.record("empty values", state, (preview) => {
                    const listed = this.pathsIn(preview);
                    return listed.includes(path) || !listed.some((one) => paths.includes(one)) ? [path] : [];
                });
            }
        }
    }

    /** A program with fewer items than its state, or another order, is what an API that changes the list leaves behind. */
    private async withChangedList(path: string, twin: Deployment, least: Fields): Promise<void> {
        const record = async (history: History, state: Deployment, program: Fields): Promise<void> => {
            const { inputs, failures } = await this.older.check(urnOf(this.type.oldToken), program);
            const saved = { ...state.saved, inputs: { ...inputs, ...namesIn(state) } };
            if (failures.length === 0) await this.record(history, { ...state, saved, program }, () => [path]);
        };
        await this.refresh(twin, twin);
        for (let left = path; left && valueAt(least, left) === undefined; left = parentOf(left))
            await record("longer list", twin, withValue(twin.program, left, undefined));

        const [item, second] = [valueAt(twin.program, path)].flat();
        for (const other of unlike(item, this.measured[0]?.get(path)?.allowed ?? [])) {
            const pair = await this.deployKept(withValue(twin.program, path, [item, other]));
            if (typeof pair === "string") continue;
            if (second === undefined) await record("longer list", pair, twin.program);
            for (const order of [
                [item, other],
                [other, item],
            ]) {
                const isSaved = isDeepStrictEqual(valueAt(inPlainText(pair.saved.outputs), path), order);
                if (!isSaved) await record("reordered list", pair, withValue(twin.program, path, order));
            }
            return;
        }
    }

    /** What the old plugin objects to as well is no fault of the upgrade, and is left out. */
    private async record(history: History, state: Deployment, causesIn: (preview: Preview) => string[]): Promise<void> {
        const preview = await this.preview(state);
        const causes = isCalm(preview) ? [] : causesIn(preview);
        if (!isCalm(preview)) {
            const control = await this.older.replay(state, state.program);
            // A difference that the old plugin updates would not have outlasted a deploy.
            const isUpdated = this.pathsIn(control).some((path) =>
                causes.some((one) => one === path || isUnder(one, path)),
            );
            if (!isCalm(control) || isUpdated) return;
        }
        const { program, saved } = state;
        const probe = { type: this.type, path: causes[0] ?? "", program, savedInputs: saved.inputs };
        const deployment = { ...state, saved: { ...saved, urn: urnOf(this.type.newToken) } };
        this.replayed.push({ probe: { ...probe, failures: [], newInputs: {} }, deployment, preview, history, causes });
    }

    private preview({ saved, live, program }: Deployment): Promise<Preview> {
        return this.newer.replay({ saved: { ...saved, urn: urnOf(this.type.newToken) }, live }, program);
    }

    private changedIn(state: Deployment, twin: Deployment, preview: Preview): string[] {
        const changed = differences(inPlainText(state.saved.outputs), inPlainText(twin.saved.outputs));
        return this.pathsIn(preview).filter((path) => changed.includes(path));
    }

    private pathsIn(preview: Preview): string[] {
        const { newInputs } = this.type;
        if (preview.kind === "refused") return preview.failures.map((failure) => failedPath(failure, newInputs));
        return "paths" in preview ? [...new Set(preview.paths.map((one) => datasetPath(one, newInputs.states)))] : [];
    }

    /** The inputs of a block that both releases have, and that can be empty. */
    private emptiable(block: string): string[] {
        const { oldInputs, newInputs } = this.type;
        return oldInputs
            .within(block)
            .filter((path) => emptyOf(this.typeOf(path)) !== undefined && newInputs.typeOf(path) === this.typeOf(path));
    }

    /** An item with no field at all is seldom sent to the API. */
    private firstWithin(path: string): string {
        return this.type.oldInputs.within(path).find((one) => this.typeOf(one) === "string") ?? path;
    }

    private canReplace(path: string): boolean {
        const entries = [...(this.measured[1] ?? [])];
        return entries.some(([other, { replaces }]) => replaces && (other === path || parentOf(other) === path));
    }

    private isChanged(path: string): boolean {
        return !isDeepStrictEqual(this.measured[0]?.get(path), this.measured[1]?.get(path));
    }

    private typeOf(path: string): string {
        return this.type.oldInputs.typeOf(path);
    }
}

function emptyOf(type: string): unknown {
    if (type === "string") return "";
    return type.startsWith("list<") ? [] : type.startsWith("map<") ? {} : undefined;
}

function withIgnored(state: Deployment, places: readonly string[]): Deployment {
    const ignoreChanges = [...new Set([...(state.saved.ignoreChanges ?? []), ...places])];
    return ignoreChanges.length > 0 ? { ...state, saved: { ...state.saved, ignoreChanges } } : state;
}

/** An automatic name must stay the deployed one. */
function namesIn({ saved: { inputs } }: Deployment): Fields {
    return "name" in inputs ? { name: inputs.name } : {};
}

/** Those of the paths that the plugin lists, or all if it lists none of them. */
function narrowed(paths: string[], listed: string[]): string[] {
    const named = paths.filter((path) => listed.some((one) => one === path || isUnder(one, path)));
    return named.length > 0 ? named : paths;
}

/** Second items to try for a list. */
function unlike(item: unknown, allowed: unknown[]): unknown[] {
    if (typeof item === "number") return [item + 1];
    if (typeof item === "string") {
        const choice = allowed.find((value) => value !== item && value !== "");
        return [choice ?? item.replace(/^10\.0\./, "10.1.").replace(/probe|^1$/, "$&2")].filter((one) => one !== item);
    }
    if (!isFields(item)) return [];
    const edits = Object.entries(item).flatMap(([key, value]) =>
        unlike(value, []).map((one) => ({ ...item, [key]: one })),
    );
    return edits.slice(0, 2);
}
