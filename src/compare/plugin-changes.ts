// The real plugin has the last word: it adds refusals and replacements, confirms those of other sources, and clears them.

import type { Dataset } from "../dataset/dataset";
import { type Change, familyOf } from "../model/change";
import { isSetButEmpty } from "../model/conditions";
import type { Doubt } from "../model/doubt";
import type { Replacement } from "../model/facts";
import type { Condition } from "../model/note-schema";
import { parentOf } from "../model/paths";
import { isBefore } from "../model/versions";
import type { Sdk, Upgrade } from "./comparison";
import { withLivedInFacts } from "./plugin-lived-in";
import { inputBehind, PluginTrials, type Seen } from "./plugin-trials";
import { FIRST_TO_VALIDATE_WITHOUT_DEFAULTS } from "./required-groups";

export function withPluginFacts(changes: Change[], dataset: Dataset, upgrade: Upgrade, sdk: Sdk): Change[] {
    const trials = new PluginTrials(dataset.plugin, upgrade);
    // The provider may have been measured only on a release after the target. Then plugins up to that release can clear its guesses.
    const measured = dataset.provider.enclosing(upgrade.to) ?? upgrade.to;
    const last = isBefore(upgrade.to, measured) ? measured : upgrade.to;
    const result = changes.filter((change) => !isCleared(change, trials, last));
    for (const path of trials.paths()) {
        const refusal = refusalAt(path, trials, dataset, upgrade);
        if (
            refusal &&
            !result.some((other) => other.path === path && familyOf(other.kind) === familyOf(refusal.kind))
        ) {
            result.push(refusal);
        }
        const seen = trials.seen(path, "replaces", () => datesOf(path, dataset, upgrade));
        if (!seen) continue;
        const input = inputBehind(path);
        const twin = result.findIndex(
            (other) => other.path === input && (other.consequence === "replaces" || other.kind === "default-changed"),
        );
        const change = replacement(path, seen, result[twin], upgrade.resource, sdk);
        if (change) result[twin < 0 ? result.length : twin] = change;
    }
    return withLivedInFacts(result, trials, dataset, upgrade);
}

/** Pulumi's build can fill in what old state lacks. Only the least config is sure to have been replayed. */
function isCleared(change: Change, trials: PluginTrials, last: string): boolean {
    const isGuess = change.doubt?.kind === "state-may-have-it" && !change.note;
    return isGuess && parentOf(change.path) === "" && trials.spared(change.path, change.release, last);
}

/** The releases in which the SDK gains the property, then those in which its measured default or its presence changes. */
export function datesOf(path: string, { sdk, provider }: Dataset, { newName }: Upgrade): string[] {
    const declared = sdk.history(newName)?.get(path) ?? [];
    const measured = provider.history(newName)?.get(path) ?? [];
    return [
        ...declared.filter(([, state], at) => state && !declared[at - 1]?.[1]).reverse(),
        ...measured.filter(([, state], at) => at > 0 && (!state || state.default !== measured[at - 1]?.[1]?.default)),
    ].map(([release]) => release);
}

function refusalAt(path: string, trials: PluginTrials, dataset: Dataset, upgrade: Upgrade): Change | undefined {
    // A rule that the provider always had can bind only since the bridge stopped filling in defaults first.
    const rules = (): unknown =>
        dataset.provider.state(upgrade.oldName, path, dataset.provider.versions[0] ?? upgrade.from)?.rules;
    const hadRule = (): boolean => ["atLeastOneOf", "exactlyOneOf"].some((rule) => rule in Object(rules()));
    const seen = trials.seen(path, "refuses", () => [
        ...(hadRule() ? [FIRST_TO_VALIDATE_WITHOUT_DEFAULTS] : []),
        ...datesOf(path, dataset, upgrade),
    ]);
    if (!seen) return undefined;
    const { fact, release, isDated, doubt } = seen;
    const base = {
        resource: upgrade.resource,
        path,
        release,
        evidence: ["plugin" as const],
        doubt: isDated ? undefined : doubt,
    };
    return "oneOf" in fact
        ? { ...base, kind: "validation", constraints: [{ rule: "atLeastOneOf", paths: fact.oneOf }] }
        : { ...base, kind: "input-read-only" };
}

/** `known` is what other sources have on the same input. Its id and its words stay. */
function replacement(
    path: string,
    { fact, release, doubt }: Seen<Replacement>,
    known: Change | undefined,
    resource: string,
    sdk: Sdk,
): Change | undefined {
    const isKnown = known?.consequence === "replaces";
    const when = conditionOf(fact, path);
    if (!when && !isKnown) return undefined;
    const own = { resource, path: inputBehind(path), release, evidence: [] };
    const base: Change =
        known ??
        (fact.default === undefined
            ? { ...own, kind: "behavior" }
            : { ...own, kind: "default-changed", before: null, after: fact.default });
    const remedy = { ...base.remedy, tried: { ...fact, property: path } };
    const confirmed: Change = { ...base, consequence: "replaces", evidence: [...base.evidence, "plugin"], remedy };
    if (!when) return confirmed;

    const settledBy = stateTest(fact, path, sdk);
    // A property that the old release had too holds what the real API gave it, which only state shows.
    const dependsOnState: Doubt | undefined = sdk.before(path) && { kind: "live-state", settledBy };
    const { note = { words: {}, links: [] } } = base;
    return {
        ...confirmed,
        doubt: (doubt && isKnown ? known.doubt : doubt) ?? dependsOnState,
        remedy: { since: fact.when.includes("empty") ? undefined : release, ...remedy },
        note: { ...note, when: note.when ? { any: [note.when, when] } : when, settledBy: note.settledBy ?? settledBy },
    };
}

function stateTest({ state }: Replacement, path: string, sdk: Sdk): Condition {
    const saved = { in: "outputs" as const, path };
    const isBlank: Condition = { not: { ...saved, hasValue: true } };
    if (state === "link") return { ...saved, matches: "^https://" };
    if (state === "empty") return isSetButEmpty(saved);
    // State gives empty text for a property that the release has and does not fill in.
    return sdk.before(path)?.output === "string" ? isBlank : { ...saved, is: "unset" };
}

/** Undefined where the replacement may hang on a made-up value, and so says nothing of real programs. */
function conditionOf({ when, state, default: value }: Replacement, path: string): Condition | undefined {
    const tests: Condition[] = [];
    if (when.includes("unset")) tests.push({ is: "unset" }, ...(value === undefined ? [] : [{ oneOf: [value] }]));
    if (when.includes("empty")) tests.push(isSetButEmpty());
    if (when.includes("set") && state === "link") tests.push({ matches: "^[^/]+$" });
    if (when.includes("set") && inputBehind(path) !== path)
        tests.push(when.includes("unset") ? { is: "set" } : { hasValue: true });
    return state && tests.length > 0 ? { any: tests } : undefined;
}
