// Replays saved resources through the target release's plugin, and through the deployed one's where that matters.

import { InputError } from "../model/errors";
import type { Outcome, Question } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import type { Fields } from "../model/values";
import { fieldOf, isFields, keysOf, reveal, UNKNOWN } from "../model/values";
import { offlineConfig } from "./isolation";
import { type Failure, Plugin } from "./plugin";
import type { LaunchOptions } from "./process";
import type { Saved, Verdict } from "./replay";
import { replay } from "./replay";

export interface RehearsalOptions extends LaunchOptions {
    /** Gives a release's plugin, or throws an InputError. */
    locate(version: string): string;
    /** Gets the plugin's own text, which can quote values. */
    onPluginError?: ((urn: string, text: string) => void) | undefined;
}

/** Each takes a few hundred megabytes, and serves one provider config. */
const MOST_RUNNING = 4;

export class Rehearser {
    /** Least recently used first. */
    private readonly running = new Map<string, Plugin>();
    private readonly controls = new Map<string, string | undefined>();

    constructor(
        private readonly targetFile: string,
        private readonly options: RehearsalOptions,
    ) {}

    /** Rejects only if the target's file is no plugin. */
    async ask({ resource, from, targetType }: Question): Promise<Outcome> {
        const { urn, id, inputs, outputs, ignoreChanges } = resource;
        if (!id || !isFields(outputs) || keysOf(outputs).length === 0)
            return { kind: "inconclusive", cause: "no-state" };
        const saved: Saved = {
            urn,
            id,
            inputs: isFields(inputs) ? inputs : {},
            outputs,
            ignoreChanges: ignoreChanges?.slice(),
        };
        const config = configOf(resource);
        const verdict = await this.replayOn(this.targetFile, config, {
            ...saved,
            urn: urn.replace(`${resource.type}::`, `${targetType}::`),
        });
        for (const text of textsOf(verdict)) this.options.onPluginError?.(urn, text);
        if (verdict.kind === "inconclusive") return { kind: verdict.kind, cause: verdict.cause };
        if (verdict.kind !== "replace" && verdict.kind !== "refused") return { kind: verdict.kind };

        const control = await this.askControl(from, config, saved);
        const places = placesOf(verdict, control);
        if (!places) return { kind: "inconclusive", cause: "also-on-deployed" };
        return {
            kind: verdict.kind,
            places,
            isControlled: !!control && control.kind !== "inconclusive" && control.kind !== "refused",
        };
    }

    async stop(): Promise<void> {
        await Promise.all([...this.running.values()].map((plugin) => plugin.stop()));
    }

    /** Undefined where that release's plugin cannot be had. It is looked for once. */
    private async askControl(version: string, config: Fields, saved: Saved): Promise<Verdict | undefined> {
        try {
            const file = this.controls.has(version) ? this.controls.get(version) : this.options.locate(version);
            this.controls.set(version, file);
            return file ? await this.replayOn(file, config, saved) : undefined;
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            this.controls.set(version, undefined);
            return undefined;
        }
    }

    private async replayOn(file: string, config: Fields, saved: Saved): Promise<Verdict> {
        if (Object.values(config).some((value) => reveal(value) === UNKNOWN))
            return { kind: "inconclusive", cause: "hidden-value", detail: "" };
        const key = JSON.stringify([file, config]);
        const plugin = this.running.get(key) ?? new Plugin(file, config, this.options);
        this.running.delete(key);
        for (const [oldKey, oldest] of this.running) {
            if (this.running.size < MOST_RUNNING) break;
            this.running.delete(oldKey);
            await oldest.stop();
        }
        this.running.set(key, plugin);
        return replay(plugin, saved);
    }
}

/** A project that came from the environment is not in the provider's saved config, but is in the resource's outputs. */
function configOf({ providerConfig, outputs }: SavedResource): Fields {
    const config = offlineConfig(isFields(providerConfig) ? providerConfig : {});
    const project = config.project ?? fieldOf(outputs, "project");
    return project ? { ...config, project } : config;
}

function textsOf(verdict: Verdict): string[] {
    if (verdict.kind === "refused") return verdict.failures.map(({ reason }) => reason);
    return verdict.kind === "inconclusive" && verdict.detail ? [verdict.detail] : [];
}

/** Where the target objects and the control does not. Undefined if that is nowhere. */
function placesOf(verdict: Verdict, control: Verdict | undefined): string[] | undefined {
    const objectionsOf = (one: Verdict | undefined): string[][] => {
        if (one?.kind !== verdict.kind) return [];
        if (one.kind === "refused") return one.failures.map(namesIn);
        return one.kind === "replace" ? one.paths.map((path) => [path]) : [];
    };
    const old = new Set(objectionsOf(control).map(String));
    const added = objectionsOf(verdict).filter((names) => !old.has(String(names)));
    return added.length > 0 ? added.flat() : undefined;
}

/** A failure seldom has a path, so this takes whatever its text quotes that could be one. Terraform's are in snake case. */
function namesIn({ path, reason }: Failure): string[] {
    const quoted = [...reason.matchAll(/["'`]([\w.[\]-]+)["'`,]/g)].map(([, name = ""]) => name);
    return [path, ...quoted]
        .filter(Boolean)
        .map((name) => name.replace(/_([a-z\d])/g, (_, letter) => letter.toUpperCase()));
}
