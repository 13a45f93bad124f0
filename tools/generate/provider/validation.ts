// The provider reports one broken rule per input, and does not look inside a block that breaks one. So each question
// is asked again, around the rules learnt so far, until nothing stands in its way.
import type { CrossFieldRules, MeasuredState, Scalar } from "../../../src/model/facts";
import { parentOf } from "../../../src/model/paths";
import { readComplaint } from "./diagnostics";
import { type Batch, type Demand, pack, separatingGroups } from "./packing";
import type { Oracle } from "./plugin";
import { MARKER } from "./samples";
import { type Field, inputsOf, type ResourceSchema, routeTo } from "./schema";
import { buildConfig, withAncestors } from "./values";

export type ValidationFacts = Pick<MeasuredState, "allowed" | "rules" | "minItems" | "maxItems">;

interface Question {
    /** Answered once the provider gets past this input and its ancestors. "" is the resource. */
    through: string;
    /** The inputs whose facts depend on the answer. */
    about: string[];
    present: string[];
    absent: string[];
}

/** Item limits up to one less than this are found. */
const LONG_LIST = 65;
const FIRST_BOGUS_NUMBER = 70_000;

export function measureValidation(oracle: Oracle, type: string, schema: ResourceSchema) {
    return new Inquiry(oracle, type, schema).run();
}

class Inquiry {
    private readonly inputs: Map<string, Field>;
    private readonly children = new Map<string, Field[]>();
    /** Each input has its own bogus value, which tells whose error a message is. */
    private readonly bogus = new Map<string, Scalar>();
    private readonly rules = new Map<string, CrossFieldRules>();
    private readonly limits = new Map<string, ValidationFacts>();
    private readonly choices = new Map<string, string[]>();
    private lessons = 0;

    constructor(
        private readonly oracle: Oracle,
        private readonly type: string,
        private readonly schema: ResourceSchema,
    ) {
        this.inputs = new Map([...inputsOf(schema.fields)].filter(([, field]) => field.type !== "other"));
        for (const [path, field] of this.inputs) {
            this.children.set(parentOf(path), [...(this.children.get(parentOf(path)) ?? []), field]);
            const number = FIRST_BOGUS_NUMBER + this.bogus.size;
            this.bogus.set(path, field.type === "bool" || (field.type === "number" ? number : `${MARKER}${number}`));
        }
    }

    async run(): Promise<Record<string, ValidationFacts>> {
        const each = [...this.inputs.keys()].map((path) => ({ through: path, about: [path], present: [], absent: [] }));
        const unreached = await this.settle(each, true);
        const unsettled = await this.settle(this.sparseQuestions(), false);
        const facts: Record<string, ValidationFacts> = {};
        for (const [path, field] of this.inputs) {
            const fact = { ...this.limits.get(path) };
            if (!unreached.has(path)) {
                if (field.type === "string" || field.type === "number") fact.allowed = this.allowed(field);
                if (!unsettled.has(path)) fact.rules = this.rules.get(path) ?? {};
            }
            facts[path] = fact;
        }
        return facts;
    }

    private allowed({ path, type }: Field): Scalar[] | null {
        const choices = this.choices.get(String(this.bogus.get(path)));
        return (type === "number" ? choices?.map(Number).sort((a, b) => a - b) : choices) ?? null;
    }

    /** An empty block shows its one-of groups; an input without a sibling shows that it needs it. */
    private sparseQuestions(): Question[] {
        return [...this.children].flatMap(([parent, fields]) => {
            const optional = fields.filter((field) => !field.required).map(({ path }) => path);
            const only = (present: string[]): Question => {
                const absent = optional.filter((path) => !present.includes(path));
                return { through: parent, about: present.length > 0 ? present : optional, present, absent };
            };
            const exclusive = optional.filter((path) => this.rules.get(path)?.exactlyOneOf);
            const groups = separatingGroups(optional.filter((path) => !exclusive.includes(path)));
            const lists = fields
                .filter(isPlainList)
                .map(({ path }) => ({ through: path, about: [], present: [], absent: [] }));
            return [
                ...(optional.length > 0 ? [[], ...groups, ...exclusive.map((path) => [path])] : []).map(only),
                ...lists,
            ];
        });
    }

    /** Returns the inputs that some question about them was never answered for. */
    private async settle(questions: Question[], crowded: boolean): Promise<Set<string>> {
        const open = new Set(questions);
        for (let known = -1; known < this.lessons && open.size > 0; ) {
            known = this.lessons;
            for (const batch of pack([...open], (question) => this.demandOf(question, crowded))) {
                const stopped = await this.ask(batch, crowded);
                for (const question of batch.items) {
                    if (!routeTo(question.through).some((path) => stopped.has(path))) open.delete(question);
                }
            }
        }
        return new Set([...open].flatMap(({ about }) => about));
    }

    private demandOf(question: Question, crowded: boolean): Demand {
        const route = routeTo(question.through);
        const needed = route.flatMap((path) => this.rules.get(path)?.requiredWith ?? []);
        const present = withAncestors([question.through, ...question.present, ...needed]);
        const absent = new Set(question.absent);
        for (const path of route) {
            const { conflictsWith = [], exactlyOneOf = [] } = this.rules.get(path) ?? {};
            for (const other of [...conflictsWith, ...exactlyOneOf]) if (other !== path) absent.add(other);
        }
        if (crowded) {
            // A conflict shows only while both sides are set, so no other question may remove a near relative.
            for (const path of route) {
                for (const { path: sibling } of this.children.get(parentOf(path)) ?? []) {
                    if (!absent.has(sibling)) present.add(sibling);
                }
            }
        }
        return { present, absent };
    }

    /** Validates one config, learns from the errors, and returns the inputs that broke a rule. */
    private async ask({ items, present, absent }: Batch<Question>, crowded: boolean): Promise<Set<string>> {
        const long = new Set(crowded ? [] : items.map(({ through }) => through));
        const config = buildConfig(
            this.schema.fields,
            ({ path }) => (crowded ? !absent.has(path) : present.has(path)),
            ({ path }) => this.bogusItems(path, long.has(path) ? LONG_LIST : (this.limits.get(path)?.minItems ?? 1)),
        );
        const stopped = new Set<string>();
        for (const error of await this.oracle.validate(this.type, config)) {
            const complaint = readComplaint(error);
            if (complaint?.kind === "choices") this.choices.set(complaint.got, complaint.choices);
            if (complaint?.kind === "rule") {
                stopped.add(complaint.path);
                this.learn(complaint.path, complaint.rule, complaint.paths);
            }
            if (complaint?.kind === "limit" && !long.has(complaint.path)) stopped.add(complaint.path);
            if (complaint?.kind === "limit" && this.limits.get(complaint.path)?.[complaint.limit] === undefined) {
                this.limits.set(complaint.path, {
                    ...this.limits.get(complaint.path),
                    [complaint.limit]: complaint.count,
                });
                this.lessons++;
            }
        }
        return stopped;
    }

    private bogusItems(path: string, count: number): Scalar[] {
        const first = this.bogus.get(path) ?? true;
        return Array.from({ length: count }, (_, at) => {
            if (at === 0 || typeof first === "boolean") return first;
            return typeof first === "number" ? at : `${first}-${at}`;
        });
    }

    private learn(path: string, rule: keyof CrossFieldRules, paths: string[]): void {
        const rules = this.rules.get(path) ?? {};
        const isGroup = rule === "exactlyOneOf" || rule === "atLeastOneOf";
        const merged = [...new Set([...(rules[rule] ?? []), ...paths])].filter((other) => isGroup || other !== path);
        if (merged.length === (rules[rule]?.length ?? 0)) return;
        this.rules.set(path, { ...rules, [rule]: merged.sort() });
        this.lessons++;
    }
}

/** The schema has no item limits for a list of plain values. */
function isPlainList(field: Field): boolean {
    return !field.fields && (field.shape === "list" || field.shape === "set");
}
