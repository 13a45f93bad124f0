// Puts saved resources to the target release's plugin, and to the deployed release's where the target objects.

import { InputError } from "../model/errors";
import type { BumpOutcome, DeclaredResource, Outcome, Question } from "../model/rehearsal";
import { type Fields, isFields, keysOf } from "../model/values";
import { type Case, isCausedByEdit, isNewProperty, isRespelt, mayBeRewritten, replacement, unchangedOf } from "./blame";
import { causeOf, namesIn } from "./faults";
import { placeOfKeys } from "./places";
import type { Failure } from "./plugin";
import { type LaunchOptions, PluginFault } from "./process";
import { SharedPlugin } from "./shared-plugin";
import { readableConfig, readableState } from "./stand-ins";
import { type EnginePlan, type Proposal, Trial } from "./trial";
import { HiddenValue, inPlainText, plainValueAt, withoutDefaults } from "./wire";

interface RehearsalOptions extends LaunchOptions {
    /** Gives a deployed release's plugin. Without one, it gives nothing or throws an InputError. */
    locate(version: string): string | undefined;
    controlTimeoutMs?: number;
    /** Gets the plugin's own text, which can quote values. */
    onPluginError?: ((urn: string, text: string) => void) | undefined;
}

export class Rehearser {
    private readonly target: SharedPlugin;
    private readonly controls = new Map<string, SharedPlugin | undefined>();
    /** So that the program's question finds the answers that were fetched ahead of it. */
    private readonly trials = new WeakMap<object, { state: string; trial: Trial }>();
    private isStopped = false;

    constructor(
        targetFile: string,
        private readonly options: RehearsalOptions,
    ) {
        this.target = new SharedPlugin(targetFile, options);
    }

    /** For a program that has not changed. Rejects, with an InputError, only if the target's file is not its plugin. */
    ask(question: Question): Promise<Outcome> {
        return this.attempt(question, undefined, async (one) => {
            const unchanged = await unchangedOf(one);
            if (unchanged.failures.length > 0) return this.refusal(one, unchanged.failures);
            const plan = await one.trial.plan(unchanged);
            if (plan.kind !== "replace") return { kind: plan.kind, unseen: one.guessed };
            const causes = await one.trial.causesOf(unchanged, plan.paths);
            return replacement(plan, causes, one.guessed, await this.controlPlan(one, one.program, unchanged));
        });
    }

    /** Makes the calls that `askWith` needs if the program has not changed. Never rejects. */
    async prepare(question: Question): Promise<void> {
        await this.attempt(question, undefined, async (one) => one.trial.plan(await unchangedOf(one))).catch(() => {});
    }

    /** For the program's real inputs. Rejects as `ask` does. */
    askWith(question: Question, declared: DeclaredResource): Promise<BumpOutcome> {
        return this.attempt(question, declared, async (one): Promise<BumpOutcome> => {
            const unseen = [...one.guessed];
            // An unknown value comes from another resource, whose replacement is reported there.
            const inputs = inPlainText(declared.inputs, (keys) => {
                unseen.push(placeOfKeys(keys));
                return plainValueAt(one.saved.inputs, keys);
            });
            const config = readableConfig(declared.providerConfig, question.resource.outputs);
            const proposal = { inputs, config, ignoreChanges: declared.ignoreChanges ?? [] };
            const plan = await one.trial.plan(proposal);
            if (plan.kind !== "replace") return { kind: plan.kind, unseen };

            const causes = await one.trial.causesOf(proposal, plan.paths);
            if (await isCausedByEdit(one, inputs, causes)) {
                // It is the upgrade's doing after all if the deployed release takes these very inputs calmly.
                const isKnownInput = !causes.places.some((place) => isNewProperty(place, one));
                const control = isKnownInput
                    ? await this.controlPlan(one, withoutDefaults(inputs), proposal)
                    : undefined;
                // Without that plugin, a value that a refresh only spelled differently is not taken for an edit.
                const isEdit = control
                    ? control.kind === "replace"
                    : !causes.places.every((place) => isRespelt(one, inputs, place));
                if (isEdit) return { kind: "edited", places: causes.places };
            }
            const control = await this.controlPlan(one, one.program, await unchangedOf(one));
            return replacement(plan, causes, one.guessed, control);
        });
    }

    async stop(): Promise<void> {
        this.isStopped = true;
        await Promise.all([this.target, ...this.controls.values()].map((plugin) => plugin?.close()));
    }

    private async attempt<Answer>(
        question: Question,
        declared: DeclaredResource | undefined,
        ask: (one: Case) => Promise<Answer>,
    ): Promise<Answer | Outcome> {
        const { urn, id, outputs } = question.resource;
        if (!id || !isFields(outputs) || keysOf(outputs).length === 0)
            return { kind: "inconclusive", cause: "no-state" };
        try {
            return await ask(this.caseOf(question, declared));
        } catch (error) {
            if (error instanceof HiddenValue) return { kind: "inconclusive", cause: "hidden-value" };
            if (!(error instanceof PluginFault)) throw error;
            if (error.detail) this.options.onPluginError?.(urn, error.detail);
            return { kind: "inconclusive", cause: causeOf(error) };
        }
    }

    private caseOf(question: Question, declared: DeclaredResource | undefined): Case {
        const { resource, targetType } = question;
        const readable = readableState(question, declared);
        const saved = { ...readable.saved, urn: resource.urn.replace(`${resource.type}::`, `${targetType}::`) };
        const state = JSON.stringify([saved.urn, saved.inputs]);
        const known = this.trials.get(resource);
        const trial = known?.state === state ? known.trial : new Trial(this.target, saved, resource.replaceOnChanges);
        this.trials.set(resource, { state, trial });
        return { ...readable, question, trial, config: readableConfig(resource.providerConfig, resource.outputs) };
    }

    private async refusal(one: Case, failures: Failure[]): Promise<Outcome> {
        for (const { reason } of failures) this.options.onPluginError?.(one.saved.urn, reason);
        const control = await this.onControl(one, (trial) => trial.check(one.program, one.config));
        const old = new Set(control?.failures.map((failure) => `${namesIn(failure)}`));
        const added = failures.filter((failure) => !old.has(`${namesIn(failure)}`));
        if (added.length === 0) return { kind: "inconclusive", cause: "also-on-deployed" };
        return {
            kind: "refused",
            places: added.flatMap(namesIn),
            isControlled: control?.failures.length === 0,
            mayBeRewritten: added.every((failure) => mayBeRewritten(one, failure)),
        };
    }

    /** What the deployed release plans for this program, if it takes it. */
    private controlPlan(one: Case, program: Fields, proposal: Proposal): Promise<EnginePlan | undefined> {
        return this.onControl(one, async (trial) => {
            const { inputs, failures } = await trial.check(program, proposal.config);
            return failures.length > 0 ? undefined : trial.plan({ ...proposal, inputs });
        });
    }

    /** Undefined where the deployed release's plugin cannot be had, or fails. It is looked for once. */
    private async onControl<Answer>(one: Case, ask: (trial: Trial) => Promise<Answer>): Promise<Answer | undefined> {
        const { from: version, resource } = one.question;
        const { locate, controlTimeoutMs, timeoutMs } = this.options;
        try {
            if (!this.controls.has(version) && !this.isStopped) {
                const file = locate(version);
                const options = { ...this.options, version, timeoutMs: controlTimeoutMs ?? timeoutMs };
                this.controls.set(version, file ? new SharedPlugin(file, options) : undefined);
            }
            const plugin = this.controls.get(version);
            return plugin && (await ask(new Trial(plugin, one.saved, resource.replaceOnChanges)));
        } catch (error) {
            if (error instanceof PluginFault && error.kind !== "hang") return undefined;
            if (!(error instanceof InputError || error instanceof PluginFault)) throw error;
            await this.controls.get(version)?.close();
            this.controls.set(version, undefined);
            return undefined;
        }
    }
}
