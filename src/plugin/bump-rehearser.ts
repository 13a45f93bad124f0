// Asks the new plugin during a bump's preview. It never rejects, and holds up the preview only for a limited time.
import { InputError } from "../model/errors";
import type { BumpOutcome, DeclaredResource, Inconclusive, Question } from "../model/rehearsal";
import { projectOf } from "../model/urns";
import { cachedPlugin, enginePlugin, projectFolders } from "./locate";
import { WrongPlugin } from "./plugin";
import { Rehearser } from "./rehearser";

/** How long the preview may wait for the plugin in all: this, and a little more for each resource. */
const BUDGET_MS = 30_000;
const BUDGET_MS_PER_RESOURCE = 200;
const CONTROL_TIMEOUT_MS = 10_000;
const MOST_CRASHES = 3;
const CALLS_AHEAD = 2;

interface BumpOptions {
    /** Where the CLI runs. A pack itself runs in its own folder. */
    folder?: string | undefined;
    env?: NodeJS.ProcessEnv;
    budgetMs?: number;
}

export class BumpRehearser {
    private rehearser: Rehearser | undefined;
    /** Once set, the plugin is stopped, and this is the answer to every question. */
    private fault: Inconclusive | undefined;
    private crashes = 0;
    private budgetMs: number;
    private readonly asked = new Set<unknown>();

    /** `ahead` are the stack's saved resources. The plugin works through them while the engine does its own part. */
    constructor(
        private readonly version: string,
        private readonly ahead: readonly Question[],
        private readonly options: BumpOptions = {},
    ) {
        this.budgetMs = options.budgetMs ?? BUDGET_MS;
    }

    async ask(question: Question, declared: DeclaredResource): Promise<BumpOutcome> {
        if (this.fault) return { kind: "inconclusive", cause: this.fault };
        this.asked.add(question.resource);
        this.budgetMs += BUDGET_MS_PER_RESOURCE;
        const started = performance.now();
        let timer: NodeJS.Timeout | undefined;
        const timeUp = new Promise<BumpOutcome>((resolve) => {
            timer = setTimeout(() => resolve(this.giveUp("hang")), this.budgetMs);
        });
        try {
            return await Promise.race([timeUp, this.answer(question, declared)]);
        } catch (error) {
            if (error instanceof WrongPlugin) return this.giveUp("other-version");
            return error instanceof InputError ? this.giveUp("no-start") : { kind: "inconclusive", cause: "error" };
        } finally {
            clearTimeout(timer);
            this.budgetMs -= performance.now() - started;
        }
    }

    async stop(): Promise<void> {
        this.fault ??= "hang";
        await this.rehearser?.stop();
    }

    private async answer(question: Question, declared: DeclaredResource): Promise<BumpOutcome> {
        this.rehearser ??= this.start(question.resource.urn);
        if (!this.rehearser) return this.giveUp("missing");
        const outcome = await this.rehearser.askWith(question, declared);
        if (outcome.kind !== "inconclusive") this.crashes = 0;
        else if (outcome.cause === "crash" && ++this.crashes >= MOST_CRASHES) this.giveUp("crash");
        return outcome;
    }

    private start(urn: string): Rehearser | undefined {
        const { version } = this;
        const { env = process.env, folder = env.PWD } = this.options;
        const project = folder ? projectFolders(projectOf(urn), folder) : undefined;
        const file = enginePlugin(version, project, env);
        if (!file) return undefined;
        const rehearser = new Rehearser(file, {
            version,
            cwd: project?.programDir,
            controlTimeoutMs: CONTROL_TIMEOUT_MS,
            locate: (deployed) => cachedPlugin(deployed, env),
        });
        // The workers share one iterator, so each resource is prepared once.
        const queue = this.ahead.values();
        const work = async (): Promise<void> => {
            for (const next of queue) {
                if (this.fault) return;
                if (!this.asked.has(next.resource)) await rehearser.prepare(next);
            }
        };
        for (let worker = 0; worker < CALLS_AHEAD; worker++) work();
        return rehearser;
    }

    private giveUp(cause: Inconclusive): BumpOutcome {
        this.fault ??= cause;
        this.rehearser?.stop().catch(() => {});
        return { kind: "inconclusive", cause: this.fault };
    }
}
