// One config for every input of a resource type, and each block left empty. The old plugin's refusals guide them.

import type { Scalar } from "../../src/model/facts";
import { parentOf } from "../../src/model/paths";
import type { Fields } from "../../src/model/values";
import type { CheckedInputs, Failure } from "../../src/plugin/plugin";
import { datasetPath, type Inputs } from "./inputs";
import { samplesFor } from "./samples";

export interface Probe {
    /** The input that it is about. "" is the least config that the type takes. */
    path: string;
    program: Fields;
    /** From the old plugin's Check. */
    savedInputs: Fields;
}

/** Where `trigger` is present and none of `group` is, the first of the group has to be added. */
interface Need {
    trigger: string;
    group: string[];
}

const MOST_TRIES = 24;

/** What it learns from one refusal serves every later config of the type. */
export class Prober {
    private readonly needs: Need[] = [];
    private readonly lengths = new Map<string, number>();
    private readonly samples = new Map<string, unknown[]>();

    constructor(
        private readonly inputs: Inputs,
        private readonly check: (program: Fields) => Promise<CheckedInputs>,
        private readonly allowed: (path: string) => Scalar[] | null | undefined,
        needed: string[] = [],
    ) {
        for (const path of needed) this.need(parentOf(path), [path]);
    }

    /** Undefined if the old plugin accepts no config that was tried. */
    async probe(path: string, value?: Scalar): Promise<Probe | undefined> {
        for (let tries = 0; tries < MOST_TRIES; tries++) {
            const present = this.presentWith(path);
            const isSpent = (at: string): boolean => !this.inputs.isBlock(at) && this.samplesAt(at).length === 0;
            if ([...present].some(isSpent)) return undefined;
            const valueAt = (at: string): unknown => (at === path ? value : undefined) ?? this.samplesAt(at)[0];
            const program = this.inputs.config(present, valueAt, this.lengths);
            const { inputs, failures } = await this.check(program);
            if (failures.length === 0) return { path, program, savedInputs: inputs };
            if (value !== undefined) return undefined;
            if (!failures.map((failure) => this.learn(failure, path, present)).includes(true)) return undefined;
        }
        return undefined;
    }

    private presentWith(path: string): Set<string> {
        const wanted = [path];
        for (;;) {
            const present = this.inputs.closure(wanted);
            const unmet = this.needs.find(
                ({ trigger, group }) => (!trigger || present.has(trigger)) && !group.some((one) => present.has(one)),
            );
            if (!unmet) return present;
            wanted.push(unmet.group[0] ?? "");
        }
    }

    private samplesAt(path: string): unknown[] {
        const allowed = this.allowed(path)?.filter((value) => value !== "") ?? [];
        return this.samples.get(path) ?? (allowed.length > 0 ? allowed : samplesFor(path, this.inputs.typeOf(path)));
    }

    /** Whether the failure told something that changes the next try. */
    private learn(failure: Failure, probed: string, present: ReadonlySet<string>): boolean {
        const { reason } = failure;
        const path = failedPath(failure, this.inputs);
        const [, quantity, names] = /(only one|one|all) of `(.*?)` (?:must|can) be specified/.exec(reason) ?? [];
        const group = (names?.split(",") ?? []).flatMap((name) => this.inputs.fromTerraform(name) ?? []);
        if (quantity === "one") return this.need(parentOf(path), group);
        if (quantity === "all") return group.map((other) => this.need(path, [other])).includes(true);
        if (quantity || reason.includes("conflicts with")) return false;
        if (!present.has(path)) return path !== probed && this.need(parentOf(path), [path]);
        const least = Number(/requires (\d+) item minimum/.exec(reason)?.[1] ?? 0);
        if (least > (this.lengths.get(path) ?? 1)) return !!this.lengths.set(path, least);
        if (this.inputs.isBlock(path)) return false;

        const choices = /to be one of \[(.*?)\]/.exec(reason)?.[1]?.match(/[^\s"]+/g);
        const isFirstHint = choices && !this.samples.has(path) && this.inputs.typeOf(path).includes("string");
        this.samples.set(path, isFirstHint ? choices : this.samplesAt(path).slice(1));
        return true;
    }

    private need(trigger: string, paths: string[]): boolean {
        const group = paths.filter(
            (path) => this.inputs.typeOf(path) && !/asset|archive/.test(this.inputs.typeOf(path)),
        );
        const isKnown = this.needs.some((need) => need.trigger === trigger && `${need.group}` === `${group}`);
        if (group.length === 0 || isKnown) return false;
        this.needs.push({ trigger, group });
        return true;
    }
}

/** The input that a failure is about, which the plugin mostly names only in its text. */
export function failedPath({ path, reason }: Failure, inputs: Inputs): string {
    const place = /Examine values at '[^.']*\.(.*?)'/.exec(reason) ?? /Missing required property '(.*?)'/.exec(reason);
    return datasetPath(path || (place?.[1] ?? ""), inputs.states);
}
