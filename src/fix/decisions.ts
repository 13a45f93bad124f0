// The answers that `--decide` gives, and the decisions that they answer.
import { actionOf } from "../../rules/classify";
import { noteEditsOf } from "../../rules/edits";
import { listed } from "../../rules/phrases";
import type { Change } from "../model/change";
import { InputError } from "../model/errors";
import type { Scalar } from "../model/facts";
import { idOf, parseId } from "../model/ids";
import type { Decision } from "../model/repair";
import { isEmpty } from "../model/values";
import type { Context } from "../source/checks/context";
import type { ProjectCheck } from "../source/checks/project";
import { matchesPattern } from "../verdict/patterns";

const TYPES = { bool: "true or false", int: "a whole number", number: "a number", string: "text" };
const NUMBERS = { int: /^-?\d{1,15}$/, number: /^-?\d{1,15}(\.\d+)?$/ };

/** The answer that lets an input give way to a block of default settings. */
export const USE_DEFAULTS = "defaults";

/** Set where the fix spells out a block of defaults, which would reset settings that were made outside Pulumi. */
export function decisionOnDefaults(change: Change): Decision | undefined {
    const writesBlock = noteEditsOf(change).some(
        (edit) => edit.do === "move" && edit.values?.some(([, to]) => !isEmpty(to)),
    );
    if (!writesBlock) return undefined;
    return {
        id: idOf(change),
        type: "string",
        allowed: [USE_DEFAULTS],
        old: undefined,
        new: undefined,
        needsBump: false,
    };
}

/** Undefined for a change that no single value settles. */
export function decisionOn(change: Change, { facts, dataset, running, to }: Context): Decision | undefined {
    const { resource, path } = change;
    const type = facts.pathsOf(resource, to).get(path)?.input;
    if (actionOf(change) !== "decide" || !type || !Object.hasOwn(TYPES, type)) return undefined;
    const { before, after } = change.kind === "default-changed" ? change : {};
    return {
        id: idOf(change),
        type: type as Decision["type"],
        allowed: dataset.provider.state(resource, path, to)?.allowed?.filter((value) => value !== "") ?? undefined,
        // A flag that did not exist, or had no default, was off.
        old: before ?? (after === true ? false : undefined),
        new: after ?? undefined,
        needsBump: !facts.pathsOf(resource, running).get(path)?.input,
    };
}

/** Undefined where there is nothing to write: for `new` without a new default, and for `old` without an old one. */
export function valueFor(answer: string, { id, type, allowed, ...defaults }: Decision): Scalar | undefined {
    if (answer === "old" || answer === "new") return defaults[answer];
    const isTyped = type === "string" || (type === "bool" ? /^(true|false)$/ : NUMBERS[type]).test(answer);
    const value: Scalar = type === "string" || !isTyped ? answer : type === "bool" ? answer === "true" : Number(answer);
    if (isTyped && (!allowed || allowed.includes(value))) return value;
    const values = allowed?.map(String) ?? [TYPES[type]];
    throw new InputError(
        `--decide cannot set ${id} to ${JSON.stringify(answer)}. It takes old, new, ${listed(values, "or")}.`,
    );
}

export class Answers {
    private readonly given: { pattern: string; answer: string; isMatched: boolean; hasValue: boolean }[];

    /** Each flag is `ID=VALUE`. Where several match, the last counts. */
    constructor(flags: readonly string[] = []) {
        this.given = flags.map((flag) => {
            const [, pattern, answer] = /^([^=]+)=(.+)$/s.exec(flag) ?? [];
            if (!pattern || !answer)
                throw new InputError(`--decide takes ID=VALUE, such as '*.disableOnDestroy=old', and not "${flag}".`);
            return { pattern, answer, isMatched: false, hasValue: false };
        });
    }

    to(id: string): string | undefined {
        return this.given.findLast(({ pattern }) => matchesPattern(pattern, id))?.answer;
    }

    /** Tries each answer on the decisions of the types that the program uses, whether or not they are still open. */
    validate({ checked, resources }: ProjectCheck): void {
        if (!checked || this.given.length === 0) return;
        const { context } = checked;
        // The printed command serves other repositories too, so a whole id need not occur in this one.
        const named = this.given.flatMap(({ pattern }) => parseId(pattern)?.resource ?? []);
        for (const resource of new Set([...resources, ...named])) {
            for (const change of context.changesOf(resource, context.from, context.to)) {
                const decision = decisionOn(change, context) ?? decisionOnDefaults(change);
                const matching = decision
                    ? this.given.filter(({ pattern }) => matchesPattern(pattern, decision.id))
                    : [];
                for (const each of matching) {
                    each.isMatched = true;
                    each.hasValue ||= each.answer !== "old" || decision?.old !== undefined;
                }
                const last = matching.at(-1);
                if (decision && last) valueFor(last.answer, decision);
            }
        }
    }

    /** After `validate` has seen every program. */
    assertAllUsed(): void {
        for (const { pattern, isMatched, hasValue } of this.given) {
            if (!isMatched)
                throw new InputError(
                    `--decide ${pattern} matches no decision that a value can answer in this upgrade. \`gcp-upgrade check\` lists their ids.`,
                );
            if (!hasValue) throw new InputError(`--decide ${pattern} has no old default. Give new, or a value.`);
        }
    }
}

/** Follows "because". */
export function howToDecide({ id, old, new: target, needsBump }: Decision): string {
    const flag = (answer: string): string => `\`fix ${needsBump ? "--bump " : ""}--decide ${id}=${answer}\``;
    if (old === undefined && target === undefined) return `its value is your decision. Give it with ${flag("VALUE")}`;
    if (old === undefined)
        return `it is your decision. ${flag("new")} writes ${JSON.stringify(target)}, or give a value of your own`;
    const other = target === undefined ? "accepts the change" : `writes ${JSON.stringify(target)}`;
    return `it is your decision. ${flag("old")} keeps today's behavior with ${JSON.stringify(old)}, and \`=new\` ${other}`;
}
