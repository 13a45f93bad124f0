// The resource option `replaceOnChanges` turns an update at a matching path into a replacement.
import { wordsUnderReplaceOnChanges } from "../../rules/replace-on-changes";
import { harmlessUpdates } from "../compare/harmless-updates";
import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import type { Versions } from "../model/versions";
import { isBefore } from "../model/versions";

/** Each update that the upgrade plans for an unchanged resource, as the replacement that the option would make of it. */
export function updatesAsReplacements(
    dataset: Dataset,
    resource: string,
    changes: readonly Change[],
    { from, to }: Versions,
): Change[] {
    const gained = harmlessUpdates(dataset, resource, from, to, changes).map((path): Change => {
        const [release = to] =
            dataset.sdk
                .history(resource)
                ?.get(path)
                ?.find(([at]) => isBefore(from, at)) ?? [];
        const after = dataset.provider.state(resource, path, to)?.default;
        return { kind: "default-changed", resource, path, release, evidence: ["provider"], before: null, after };
    });
    // A note can call it a default of false where the provider has none left, and only there is the old one dropped.
    const isLost = (path: string): boolean => dataset.provider.state(resource, path, to)?.default === null;
    return [...changes.filter((change) => plansUpdate(change, isLost(change.path))), ...gained].map((change) => {
        const value = change.kind === "default-changed" && change.after;
        return {
            ...change,
            consequence: "replaces",
            // Narrowing the option works on today's version, even where the input is new.
            ...(change.kind === "default-changed" && { newInput: false }),
            remedy: {},
            note: {
                when: change.note?.when,
                settledBy: change.note?.settledBy,
                ruledOutUnless: value ? { not: { in: "outputs", oneOf: [value] } } : change.note?.ruledOutUnless,
                words: wordsUnderReplaceOnChanges,
                links: change.note?.links ?? [],
            },
        };
    });
}

/** An existing resource keeps a default that merely changes, and the plugin takes false, zero and empty for unset. */
function plansUpdate(change: Change, isLost: boolean): boolean {
    if (change.consequence === "replaces" || change.consequence === "breaks") return false;
    if (change.kind !== "default-changed") return change.kind === "no-longer-computed";
    const { before = null, after = null, computed } = change;
    return before === null ? !!after : !!before && (after === null || isLost) && !computed;
}
