// Inputs that an upgrade adds to every resource of a type, so that its first preview shows an update that does nothing.

import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import { parentOf } from "../model/paths";
import { changesBetween } from "./changes";
import { Comparison } from "./comparison";
import { datesOf } from "./plugin-changes";
import { PluginTrials } from "./plugin-trials";
import { followResource } from "./resource-life";

/** Top-level inputs, sorted. One that has a finding of its own is not harmless, and is left out. `known` saves working those out again. */
export function harmlessUpdates(
    dataset: Dataset,
    resource: string,
    from: string,
    to: string,
    known?: readonly Change[],
): string[] {
    const followed = followResource(dataset.sdk, resource, from, to);
    if (!followed || followed.removal) return [];
    const { upgrade } = followed;
    const sdk = new Comparison(dataset.sdk, upgrade);
    const measured = new Comparison(dataset.provider, upgrade);
    const trials = new PluginTrials(dataset.plugin, upgrade);
    const isNew = (path: string): boolean => parentOf(path) === "" && !sdk.before(path) && !!sdk.after(path)?.input;
    // The plugin plans an update for a new default unless that is false, zero or empty, and wherever it was seen to.
    const isPlanned = (path: string): boolean =>
        !!measured.after(path)?.default || !!trials.seen(path, "updates", () => datesOf(path, dataset, upgrade));
    const planned = sdk.changedPaths().filter((path) => isNew(path) && isPlanned(path));
    const changes = planned.length > 0 ? (known ?? changesBetween(dataset, resource, from, to) ?? []) : [];
    return planned.filter((path) => !changes.some((change) => change.path === path));
}
