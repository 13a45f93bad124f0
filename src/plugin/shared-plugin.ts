// One plugin process for all of a stack's providers. A start takes a second or two and hundreds of megabytes.
import type { Fields } from "../model/values";
import { Plugin } from "./plugin";
import { type LaunchOptions, PluginFault } from "./process";
import { canonicalText } from "./wire";

/** Garbage collection would otherwise take most of the plugin's time. */
const ENVIRONMENT = { GOGC: "200" };

export class SharedPlugin {
    private readonly plugin: Plugin;
    /** The calls that have one config, and so can run together once all earlier calls have ended. */
    private turn: { key?: string; begun: Promise<unknown>; ended: Promise<unknown> } = {
        begun: Promise.resolve(),
        ended: Promise.resolve(),
    };

    constructor(file: string, options: LaunchOptions) {
        this.plugin = new Plugin(file, {}, { environment: ENVIRONMENT, ...options });
    }

    /** A crash fails every call that is under way, so each is made once more, alone. */
    async under<Result>(config: Fields, call: (plugin: Plugin) => Promise<Result>): Promise<Result> {
        try {
            return await this.inTurn(config, call, canonicalText(config));
        } catch (error) {
            if (!(error instanceof PluginFault) || error.kind !== "crash") throw error;
            return this.inTurn(config, call);
        }
    }

    close(): Promise<void> {
        return this.plugin.close();
    }

    private inTurn<Result>(config: Fields, call: (plugin: Plugin) => Promise<Result>, key?: string): Promise<Result> {
        if (!key || key !== this.turn.key) {
            const begun = this.turn.ended.then(() => {
                this.plugin.config = config;
            });
            this.turn = { key, begun, ended: begun };
        }
        const result = this.turn.begun.then(() => call(this.plugin));
        this.turn.ended = Promise.allSettled([this.turn.ended, result]).then(() => {});
        return result;
    }
}
