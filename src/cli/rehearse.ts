// Wires `scan --rehearse` to the plugin.

import type { Outcome, Question } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import { namespacePrefix } from "../plugin/isolation";
import { installedPlugin, pluginAt } from "../plugin/locate";
import { Rehearser } from "../plugin/rehearser";
import { printable } from "../report/escape";
import { Progress, warn } from "./terminal";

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
    return new Rehearser(file, { locate: installedPlugin, onPluginError });
}

export async function rehearse(
    rehearser: Rehearser,
    questions: Question[],
    stack: string,
): Promise<Map<SavedResource, Outcome>> {
    const outcomes = new Map<SavedResource, Outcome>();
    const progress = new Progress(questions.length, `Rehearsing ${printable(stack)}: resource`);
    for (const question of questions) {
        progress.step();
        outcomes.set(question.resource, await rehearser.ask(question));
    }
    progress.end();
    return outcomes;
}
