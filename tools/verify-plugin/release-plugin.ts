// One release's plugin, with its answers cached outside the project under the file's hash.
import { readFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../src/model/digest";
import type { Fields } from "../../src/model/values";
import type { CheckedInputs, Saved } from "../../src/plugin/plugin";
import { PluginFault } from "../../src/plugin/process";
import { cacheDir } from "../generate/cache";
import { Journal } from "../generate/provider/journal";
import { serve } from "./api-server";
import { Deployer } from "./deployer";
import { FakeApi, type Habits, type Live } from "./fake-api";
import { type Preview, replay } from "./preview";
import { CONFIG } from "./samples";

export interface Deployed {
    saved: Saved;
    live: Live;
}

/** A process with a fake API of its own. It takes one call at a time, so that a crash has one suspect. */
interface Lane {
    plugin: Deployer;
    api: FakeApi;
}

/** Garbage collection would otherwise take most of the time. */
const QUICK = { GOGC: "300", GOMAXPROCS: "1" };
/** Some Creates sleep for minutes, or wait for a service that is not faked. */
const PATIENCE_MS = 40_000;
/** The provider keeps what it read of these by name, so one process would give a config the state of the one before. */
const CACHED_BY_THE_PROVIDER = /::gcp:container\/nodePool:/;

export class ReleasePlugin {
    readonly sha256: string;
    private readonly idle: Lane[] = [];
    private readonly journals = new Map<string, Journal<unknown>>();

    constructor(
        readonly version: string,
        private readonly file: string,
    ) {
        this.sha256 = sha256(readFileSync(file));
    }

    /** An error, such as that for an unknown type, is a failure too. */
    check(urn: string, program: Fields): Promise<CheckedInputs> {
        return this.ask("check-1", [urn, program], ({ plugin }) =>
            plugin.check(urn, {}, program).catch((error: unknown) => {
                if (!(error instanceof PluginFault) || error.kind === "hang") throw error;
                return { inputs: {}, failures: [{ path: "", reason: reasonOf(error) }] };
            }),
        );
    }

    /** The state that a real Create writes, or else why the Create cannot be faked. */
    create(
        urn: string,
        inputs: Fields,
        habits: Habits,
    ): Promise<Deployed | { fault: PluginFault["kind"]; reason: string }> {
        return this.ask("create-1", [urn, inputs, habits], async ({ plugin, api }) => {
            if (CACHED_BY_THE_PROVIDER.test(urn)) await plugin.stop();
            api.hold(habits);
            try {
                const saved = await plugin.create(urn, inputs);
                return saved.id
                    ? { saved, live: api.live }
                    : { fault: "error", reason: "It was created, then not found." };
            } catch (error) {
                if (!(error instanceof PluginFault)) throw error;
                return { fault: error.kind, reason: reasonOf(error) };
            }
        });
    }

    /** Null if the refresh fails, or takes the resource for deleted. */
    refresh(deployed: Deployed): Promise<Saved | null> {
        return this.ask("refresh-2", deployed, async ({ plugin, api }) => {
            if (CACHED_BY_THE_PROVIDER.test(deployed.saved.urn)) await plugin.stop();
            api.hold(deployed.live);
            const saved = await plugin.refresh(deployed.saved).catch((error: unknown) => {
                if (!(error instanceof PluginFault)) throw error;
            });
            return saved?.id ? saved : null;
        });
    }

    /** Null if the update fails. */
    update({ saved, live }: Deployed, program: Fields): Promise<Deployed | null> {
        return this.ask("update-2", [saved, live, program], async ({ plugin, api }) => {
            api.hold(live);
            try {
                const { inputs } = await plugin.check(saved.urn, saved.inputs, program);
                return { saved: { ...saved, ...(await plugin.update(saved, inputs)) }, live: api.live };
            } catch (error) {
                if (!(error instanceof PluginFault)) throw error;
                return null;
            }
        });
    }

    replay({ saved, live }: Deployed, program: Fields): Promise<Preview> {
        return this.ask("replay-1", [saved, program], ({ plugin, api }) => {
            api.hold(live);
            return replay(plugin, saved, program);
        });
    }

    /** Ends its processes. A later call starts one again. */
    async stop(): Promise<void> {
        await Promise.all(this.idle.splice(0).map(({ plugin }) => plugin.stop()));
    }

    /** Raise the number in `name` after a change to what is asked or to the fake API, so that it is asked again. */
    private async ask<Answer>(name: string, question: unknown, ask: (lane: Lane) => Promise<Answer>): Promise<Answer> {
        const journal =
            this.journals.get(name) ?? new Journal(path.join(cacheDir("plugin", this.sha256), `${name}.jsonl`));
        this.journals.set(name, journal);
        const key = sha256(JSON.stringify(question)).slice(0, 24);
        if (!journal.entries.has(key)) {
            const lane = this.idle.pop() ?? this.newLane();
            journal.add(key, await ask(lane).finally(() => this.idle.push(lane)));
        }
        return journal.entries.get(key) as Answer;
    }

    private newLane(): Lane {
        const api = new FakeApi();
        const { apiSocket, environment } = serve(api);
        const options = {
            apiSocket,
            environment: { ...QUICK, ...environment },
            timeoutMs: PATIENCE_MS,
            version: this.version,
        };
        return { api, plugin: new Deployer(this.file, CONFIG, { ...options, needsNamespace: true }) };
    }
}

function reasonOf({ kind, message, detail }: PluginFault): string {
    return kind === "error" ? detail : message;
}
