// Wires `scan --rehearse` to the plugin.

import pLimit from "p-limit";
import { groupBy } from "../model/collections";
import type { Outcome, Question } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import { namespacePrefix } from "../plugin/isolation";
import { installedPlugin, pluginAt } from "../plugin/locate";
import { Rehearser } from "../plugin/rehearser";
import { printable } from "../report/escape";
import { Progress, warn } from "./terminal";

const CALLS_AT_ONCE = 4;

export interface RehearseFlags {
    rehearse?: boolean;
    plugin?: string;
    showPluginErrors?: boolean;
}

/** Throws an InputError if the target's plugin cannot be had. The caller stops it. */
export function startRehearsal({ plugin, showPluginErrors }: RehearseFlags, target: string): Rehearser {
    const file = plugin === undefined ? installedPlugin(target) : pluginAt(plugin);
    if (namespacePrefix().length === 0) {
        warn(
            "This system gives no network namespace. The plugin runs without credentials, and with its proxies on a stub.",
        );
    }
    const onPluginError = showPluginErrors ? (urn: string, text: string): void => warn(`${urn}: ${text}`) : undefined;
    return new Rehearser(file, { version: target, locate: installedPlugin, onPluginError });
}

export async function rehearse(
    rehearser: Rehearser,
    questions: Question[],
    stack: string,
): Promise<Map<SavedResource, Outcome>> {
    const progress = new Progress(questions.length, `Rehearsing ${printable(stack)}: resource`);
    const limit = pLimit(CALLS_AT_ONCE);
    const ask = async (question: Question): Promise<[SavedResource, Outcome]> => {
        progress.step();
        return [question.resource, await rehearser.ask(question)];
    };
    // The plugin is configured anew at each change of provider.
    const byProvider = [...groupBy(questions, ({ resource }) => resource.providerConfig).values()].flat();
    const outcomes = new Map(await Promise.all(byProvider.map((question) => limit(ask, question))));
    progress.end();
    return outcomes;
}
