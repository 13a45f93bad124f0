// Turns a finding on a call's input into an edit, under every guard.
import { ruleFor } from "../../rules";
import { applicableEdit } from "../../rules/edits";
import { programRuleFor } from "../../rules/program/index";
import { spelt } from "../../rules/spelling";
import type { Change } from "../model/change";
import type { Edit, EditSite } from "../model/edit";
import type { Scalar } from "../model/facts";
import type { ChangeFinding, ProgramFinding } from "../model/finding";
import { joinPath, leafOf, parentOf } from "../model/paths";
import { type Decision, Refusal, type Repair } from "../model/repair";
import type { SavedResource } from "../model/use";
import { isFields } from "../model/values";
import { isBefore } from "../model/versions";
import type { Context } from "../source/checks/context";
import type { CallInputs, InputSite } from "../source/checks/inputs";
import { mayBeAbsent } from "../source/syntax/values";
import { decisionOn, decisionOnDefaults, howToDecide, USE_DEFAULTS, valueFor } from "./decisions";
import { namesThatNeedAUse } from "./effects";
import { misfitOf, rivalsOf, valueAfter, whyDestructive, whyNotPinned, whyReplacing } from "./guards";
import { ResourceOptions } from "./options";
import { ownLiterals } from "./ownership";
import { patchFor, pathAfter } from "./patch";
import type { ProgramText } from "./program-text";
import { savedValuesAt, settledValue } from "./saved-values";

/** The answer `new` to a change that leaves no default to write. */
export const ACCEPTED = new Refusal("you accepted the change, which needs no edit");
const NOT_CERTAIN = new Refusal("the finding is not certain");
/** To try whether an answer could be written, before there is one. */
const ANY_VALUE = { bool: false, int: 0, number: 0, string: "" };

/** The edits of one call's inputs. */
export class InputRepairs {
    private own: ReturnType<typeof ownLiterals> | undefined;
    private readonly options;

    /** `timesFound` counts the program's findings on inputs of a name. */
    constructor(
        private readonly inputs: CallInputs,
        private readonly saved: SavedResource[],
        private readonly context: Context,
        private readonly text: ProgramText,
        private readonly timesFound: (wireName: string) => number,
    ) {
        this.options = new ResourceOptions(inputs.call, context.evaluator, text);
    }

    /** `answer` is the user's, from `--decide`. */
    ofChange(finding: ChangeFinding, site: InputSite | undefined, answer: string | undefined): Repair | Refusal {
        const decision = site && !site.field ? decisionOn(finding.change, this.context) : undefined;
        if (!site || !decision) return this.byRule(finding, site, answer);
        if (answer !== undefined) {
            const value = valueFor(answer, decision);
            if (value !== undefined) return this.byAnswer(finding, site, decision, value);
            if (answer === "new") return ACCEPTED;
        }
        const repair = this.byRule(finding, site);
        if (!(repair instanceof Refusal)) return repair;
        const values = [decision.old, decision.new].filter((value) => value !== undefined);
        const [
            first = this.byAnswer(finding, site, decision, decision.allowed?.[0] ?? ANY_VALUE[decision.type]),
            second,
        ] = values.map((value) => this.byAnswer(finding, site, decision, value));
        if (first instanceof Refusal && (!second || second instanceof Refusal))
            return values.length > 0 ? first : repair;
        if (first instanceof Refusal) return new Refusal(first.reason, decision);
        return new Refusal(howToDecide(decision), decision);
    }

    ofArgument({ change, doubt }: ProgramFinding, site: InputSite | undefined): Repair | Refusal {
        if (doubt) return NOT_CERTAIN;
        const edits = programRuleFor(change).fix?.(change, site && this.inputs.plainAt(site)) ?? [];
        if (!Array.isArray(edits)) return new Refusal(edits.leave);
        if (!site || edits.length === 0) return new Refusal("the call has no arguments written in place");
        if (site.at.file.language.writer.hasTypedLiterals && edits.some(({ kind }) => kind !== "rename"))
            return new Refusal("the value's type differs between the two forms of the function");
        return this.write(edits, change.path, change.fixSince, site);
    }

    private byRule({ change, doubt }: ChangeFinding, site: InputSite | undefined, answer?: string): Repair | Refusal {
        const { inputs, saved, context } = this;
        const value = site && inputs.plainAt(site);
        const settled = site && settledValue(saved, site.place, change, context);
        const facts = this.editSite(site, value, settled);
        const edits = ruleFor(change).fix?.(change, facts) ?? { leave: "the plugin's answer names no input to edit" };
        if (!Array.isArray(edits)) return new Refusal(spelt(edits.leave, context.dialect.spellerFor(inputs.subject)));
        if (doubt?.kind === "live-state" && doubt.settledBy && saved.length === 0)
            return new Refusal("it needs saved state (`--state`) to be sure");
        if (doubt) return NOT_CERTAIN;
        if (change.fixedIn) return new Refusal(`${change.fixedIn} needs no edit, so that target may be the better fix`);
        if (!site) return new Refusal("the call has no inputs written in place");

        const sibling = edits.find((edit) => edit.kind === "set")?.sibling;
        const path = sibling ? joinPath(parentOf(change.path), sibling) : change.path;
        const place = joinPath(parentOf(site.place), leafOf(path));
        const target = sibling ? inputs.sitesOf(path).find((each) => each.place === place) : site;
        if (!target || (sibling && target.field)) return NOT_CERTAIN;
        const noted = applicableEdit(change, facts);
        const isPin = value === undefined && settled === undefined;
        // Only a note can know that two values mean the same to the provider.
        const isNewValue = value !== undefined && !noted?.values;
        const refusal =
            whyDestructive(path, edits, value) ??
            (isPin ? whyNotPinned(change, savedValuesAt(saved, site.place), context) : undefined) ??
            (isNewValue ? whyReplacing(change, edits, value, context) : undefined) ??
            this.whyResetting(change, edits, site, answer);
        return refusal ?? this.writeInput(edits, path, noted?.withBump ? change.release : change.remedy?.since, target);
    }

    private byAnswer({ change }: ChangeFinding, site: InputSite, decision: Decision, value: Scalar): Repair | Refusal {
        const { saved, context } = this;
        const edits: Edit[] = [{ kind: "set", value }];
        const settled = settledValue(saved, site.place, change, context);
        // An input that is new gets its default on every resource.
        const today = settled ?? (decision.needsBump ? decision.new : decision.old);
        const isPin = settled === undefined && !decision.needsBump && value === decision.old;
        const refusal =
            whyReplacing(change, edits, today, context) ??
            (isPin ? whyNotPinned(change, savedValuesAt(saved, site.place), context) : undefined);
        return refusal ?? this.writeInput(edits, change.path, change.remedy?.since, site);
    }

    private editSite(site: InputSite | undefined, value: unknown, saved: Scalar | undefined): EditSite {
        const { inputs } = this;
        return {
            value,
            saved,
            hasSibling(key) {
                const place = site && joinPath(parentOf(site.place), key);
                const path = joinPath(site?.parent.path ?? "", key);
                const field = inputs.sitesOf(path).find((each) => each.place === place)?.field;
                if (field) return mayBeAbsent(field.value) ? undefined : true;
                return site?.object.open ? undefined : false;
            },
            input: (key) => inputs.sitesOf(key).map((each) => inputs.plainAt(each))[0],
        };
    }

    /** A new block that spells out today's settings must agree with what is deployed. Without state, the user must say so. */
    private whyResetting(change: Change, edits: Edit[], site: InputSite, answer?: string): Refusal | undefined {
        const block = edits.find((edit) => edit.kind === "set")?.value;
        const decision = isFields(block) && this.saved.length === 0 && decisionOnDefaults(change);
        if (decision && answer !== USE_DEFAULTS && answer !== "new") {
            const ways = `Give \`--state\`, or \`--decide ${decision.id}=${USE_DEFAULTS}\` if there are none`;
            return new Refusal(
                `the new block would reset any settings that were made outside Pulumi. ${ways}`,
                decision,
            );
        }
        const place = pathAfter(site.place, edits);
        const differs = ([key, wanted]: [string, unknown]): boolean =>
            savedValuesAt(this.saved, joinPath(place, key)).some((value) => value !== wanted);
        return isFields(block) && Object.entries(block).some(differs)
            ? new Refusal("saved state holds other settings, which the new block would reset")
            : undefined;
    }

    /** As `write`, with the guards that only a resource has. */
    private writeInput(edits: Edit[], path: string, since: string | undefined, site: InputSite): Repair | Refusal {
        const { saved, options } = this;
        if (options.mayBeTransformed() && (!site.field || this.isNamedElsewhere(path, edits)))
            return new Refusal("a transform may read or set it, and would see the edit");
        const setup = !site.field && saved.length === 0 && this.text.unseenSetup;
        if (setup)
            return new Refusal(`\`${setup}\` may register a transform that sets it. \`--state\` shows whether it does`);
        const places = [site.place, pathAfter(site.place, edits)];
        const refusal = options.whyNotEdited(places, (option) => saved.flatMap((resource) => resource[option] ?? []));
        return refusal ?? this.write(edits, path, since, site);
    }

    private isNamedElsewhere(path: string, edits: Edit[]): boolean {
        const [name, successor] = [leafOf(path), edits.find((edit) => edit.kind === "rename")?.to[0]];
        return (
            this.text.timesNamed(name) > this.timesFound(name) || (!!successor && this.text.timesNamed(successor) > 0)
        );
    }

    /** `since` is the first release on which the edit is safe, where that is known to be later than it compiles. */
    private write(edits: Edit[], path: string, since: string | undefined, site: InputSite): Repair | Refusal {
        const { inputs } = this;
        const { facts, dialect, evaluator, running, to } = this.context;
        const { object, field } = site;
        if (since && isBefore(to, since)) return new Refusal(`the edit needs ${since}, which is past the target`);
        const [successor] = edits.find((edit) => edit.kind === "rename")?.to ?? [];
        if (successor && inputs.hasSibling(site, successor)) return new Refusal("its successor is set as well");

        const rivals = field ? [] : rivalsOf(inputs.subject, path, this.context);
        if (rivals.some((rival) => inputs.sitesOf(rival).some((other) => other.field)))
            return new Refusal("the provider refuses it beside another input that is set");

        const newPath = pathAfter(path, edits);
        const value = valueAfter(edits, inputs.plainAt(site));
        const misfit = misfitOf(value, newPath, facts.pathsOf(inputs.subject, to));
        if (misfit)
            return new Refusal(`\`${dialect.spellerFor(inputs.subject)(misfit)}\` would not fit the target either`);
        const today = facts.pathsOf(inputs.subject, running);
        const isLeftOut = newPath !== path || value === undefined;
        const needsBump =
            isBefore(running, since ?? running) ||
            !!misfitOf(value, newPath, today) ||
            (isLeftOut && !!today.get(path)?.required);

        const version = needsBump ? to : running;
        const names = {
            keyFor: (wireName: string): string => dialect.spell(wireName),
            typeAt: (at: string): string | undefined => facts.pathsOf(inputs.subject, version).get(at)?.input,
            classAt: (at: string): string | undefined => dialect.typeNameAt(inputs.subject, at, version),
        };
        const isNamedElsewhere = (): boolean => this.isNamedElsewhere(path, edits);
        this.own ??= ownLiterals(inputs.call, evaluator);
        const splices = patchFor(edits, {
            object,
            field,
            path,
            names,
            evaluator,
            own: this.own,
            rivals,
            isNamedElsewhere,
        });
        if (splices instanceof Refusal) return splices;
        const removed = value === undefined && field?.written ? namesThatNeedAUse(field.written.entry) : [];
        const frees = removed.flatMap(({ binding }) =>
            binding && binding.values[0]?.kind !== "import" ? binding : [],
        );
        const { file } = field?.at ?? object.node;
        return { file: file.path, splices, needsBump, frees, adds: field ? undefined : value };
    }
}
