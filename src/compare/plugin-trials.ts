// The real plugin was tried on a few upgrades only. This carries what it did there over to any other upgrade.

import type { History, Table } from "../dataset/table";
import { stateAt } from "../dataset/timeline";
import type { Doubt } from "../model/doubt";
import type { Observation, PluginState } from "../model/facts";
import { joinPath, leafOf, parentOf } from "../model/paths";
import { compareVersions, isBefore, type Versions } from "../model/versions";
import type { Upgrade } from "./comparison";

interface MeasuredUpgrade extends Versions {
    /** The facts that it could have shown. */
    asked: (keyof Observation)[];
}

export interface Seen<Fact> {
    fact: Fact;
    release: string;
    /** Whether another source gave `release`. If not, it is the first plugin that showed the fact. */
    isDated: boolean;
    doubt?: Doubt | undefined;
}

const INPUTS_BEHIND: Record<string, string> = { effectiveLabels: "labels", effectiveAnnotations: "annotations" };

/** The input that decides a property. That is the property itself, but for the outputs that merge in the provider's. */
export function inputBehind(path: string): string {
    const input = INPUTS_BEHIND[leafOf(path)];
    return input ? joinPath(parentOf(path), input) : path;
}

function askedIn({ replayed, livedIn }: Observation): MeasuredUpgrade["asked"] {
    const asked: MeasuredUpgrade["asked"] = replayed === undefined ? [] : ["refuses"];
    if (replayed) asked.push("replaces", "updates");
    return livedIn ? [...asked, "replacesLivedIn"] : asked;
}

export class PluginTrials {
    private readonly history: History<PluginState>;
    private listed: MeasuredUpgrade[] | undefined;

    constructor(
        private readonly table: Table<PluginState>,
        private readonly upgrade: Upgrade,
    ) {
        // A resource that changed its name is filed under the one that it had before each trial.
        const [first, second] = [...new Set([upgrade.oldName, upgrade.newName])].map((name) => table.history(name));
        this.history = first ?? second ?? new Map();
    }

    /** By target, oldest first. */
    private get trials(): MeasuredUpgrade[] {
        this.listed ??= this.table.versions.flatMap((to) =>
            Object.entries(stateAt(this.history.get(""), to) ?? {}).map(([from, seen]) => ({
                from,
                to,
                asked: askedIn(seen),
            })),
        );
        return this.listed;
    }

    paths(): string[] {
        return [...this.history.keys()].filter((path) => path !== "");
    }

    /** `dates` are releases in which other sources saw the path change. One within the trials' bounds dates the fact. */
    seen<Key extends "refuses" | "replaces" | "replacesLivedIn" | "updates">(
        path: string,
        key: Key,
        dates: () => string[],
    ): Seen<NonNullable<Observation[Key]>> | undefined {
        const { from, to } = this.upgrade;
        const factIn = (trial: MeasuredUpgrade): Observation[Key] | undefined => this.observation(path, trial)?.[key];
        const trials = this.trials.filter((trial) => trial.asked.includes(key));
        const showing = trials.filter(factIn);
        const firstTo = showing[0]?.to;
        const lastFrom = showing
            .map((trial) => trial.from)
            .sort(compareVersions)
            .at(-1);
        if (!firstTo || !lastFrom) return undefined;

        const date = dates().find((release) => isBefore(lastFrom, release) && !isBefore(firstTo, release));
        const release = date ?? firstTo;
        if (!isBefore(from, release) || (date ? isBefore(to, date) : !isBefore(lastFrom, to))) return undefined;
        // These crossed the change from a later start, and did not show the fact: newer state can be safe from it.
        const sparing = trials.filter(
            (trial) => isBefore(lastFrom, trial.from) && isBefore(trial.from, release) && !isBefore(trial.to, firstTo),
        );
        if (sparing.some((trial) => !isBefore(from, trial.from))) return undefined;

        // The nearest plugin of the target's major line speaks for it.
        const fitting = trials.filter((trial) => !isBefore(lastFrom, trial.from));
        const nearest = this.table.enclosing(to) ?? to;
        const target = (fitting.find((trial) => !isBefore(trial.to, nearest)) ?? fitting.at(-1))?.to;
        const fact = fitting
            .filter((trial) => trial.to === target)
            .map(factIn)
            .find(Boolean);
        if (!fact) return undefined;
        let doubt: Doubt | undefined;
        if (isBefore(to, firstTo)) doubt = { kind: "undated", end: "to", version: to };
        else if ((!date || sparing.length > 0) && isBefore(lastFrom, from))
            doubt = { kind: "undated", end: "from", version: from };
        return { fact, release, isDated: !!date, doubt };
    }

    /** Whether a plugin up to `last` took state from before `release` without a replacement over the path. */
    spared(path: string, release: string, last: string): boolean {
        const spanning = this.trials.filter(
            ({ from, to, asked }) =>
                asked.includes("replaces") && isBefore(from, release) && !isBefore(to, release) && !isBefore(last, to),
        );
        const latest = spanning.filter(({ to }) => to === spanning.at(-1)?.to);
        return latest.length > 0 && latest.every((trial) => !this.observation(path, trial)?.replaces);
    }

    private observation(path: string, { from, to }: MeasuredUpgrade): Observation | undefined {
        return stateAt(this.history.get(path), to)?.[from];
    }
}
