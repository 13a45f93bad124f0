// Replacements that the real plugin plans only over lived-in state. The saved outputs tell which resources have such state.

import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import { isSetButEmpty } from "../model/conditions";
import type { Condition } from "../model/note-schema";
import type { Replacement } from "../model/plugin-facts";
import type { Upgrade } from "./comparison";
import type { PluginTrials, Seen } from "./plugin-trials";

export function withLivedInFacts(
    changes: Change[],
    trials: PluginTrials,
    dataset: Dataset,
    upgrade: Upgrade,
): Change[] {
    const result = [...changes];
    for (const property of trials.paths()) {
        const measured = (): string[] =>
            (dataset.provider.history(upgrade.newName)?.get(property) ?? []).slice(1).map(([release]) => release);
        const seen = trials.seen(property, "replacesLivedIn", measured);
        const own = seen && changeFor(property, seen, upgrade.resource);
        if (!own) continue;
        const at = result.findIndex((other) => other.path === own.path && other.consequence === "replaces");
        const known = result[at];
        result[known ? at : result.length] = known ? merged(known, own) : own;
    }
    return result;
}

function changeFor(
    property: string,
    { fact: facts, release, doubt }: Seen<Replacement[]>,
    resource: string,
): Change | undefined {
    const [first] = facts;
    if (!first) return undefined;
    // The advice goes to every resource, so it names only what worked in each case. A pin differs from case to case.
    const isAlike = facts.every(({ when }) => `${when}` === `${first.when}`);
    const cures = first.cures.filter(
        (cure) => (isAlike || cure !== "pin") && facts.every((one) => one.cures.includes(cure)),
    );
    const isCuredToday = cures.includes("pin") || cures.includes("ignore-changes");
    // A refresh on the new release is advised only where nothing works before the bump.
    const isRefreshTold =
        facts.every((one) => one.refresh === first.refresh) && (first.refresh === "fails" || !isCuredToday);
    const refresh = isRefreshTold ? first.refresh : undefined;
    const tried = { ...first, when: [...new Set(facts.flatMap(({ when }) => when))], cures, refresh, property };
    const settledBy = anyOf(facts.map((fact) => ({ all: [programTest(fact, property), stateTest(fact, property)] })));
    return {
        kind: "behavior",
        resource,
        // A change is looked for only inside blocks that the program has.
        path: facts.find(({ leftOut }) => leftOut)?.leftOut ?? property,
        release,
        evidence: ["plugin"],
        consequence: "replaces",
        doubt: doubt ?? { kind: "live-state", settledBy },
        remedy: { since: isCuredToday ? undefined : release, tried },
        note: { words: {}, links: [], when: anyOf(facts.map((fact) => programTest(fact, property))), settledBy },
    };
}

/** One id stands for one input, so the other source's change also takes the cases that the plugin showed. */
function merged(known: Change, own: Change): Change {
    const evidence = [...new Set([...known.evidence, ...own.evidence])];
    const [theirs, ours] = [known.note, own.note];
    if (!theirs?.when || !theirs.settledBy || !ours?.when || !ours.settledBy) return { ...known, evidence };
    const when = anyOf([theirs.when, ours.when]);
    const settledBy = anyOf([{ all: [theirs.when, theirs.settledBy] }, ours.settledBy]);
    return { ...(theirs.words.change ? known : own), evidence, note: { ...theirs, when, settledBy } };
}

function programTest({ when: [use], state, leftOut }: Replacement, path: string): Condition {
    // Few resources have such items, so a program alone raises no suspicion.
    if (state === "longer")
        return {
            all: [
                { path: leftOut ?? path, is: use === "unset" ? use : "set" },
                { path, savedList: state },
            ],
        };
    if (use === "unset") return { path: leftOut ?? path, is: use };
    return use === "empty" ? isSetButEmpty({ path }) : { path, minItems: 2 };
}

function stateTest({ state }: Replacement, path: string): Condition {
    if (state === "reordered" || state === "longer") return { path, savedList: state };
    return state === "empty" ? isSetButEmpty({ in: "outputs", path }) : { in: "outputs", path, is: "unset" };
}

function anyOf(conditions: Condition[]): Condition {
    return conditions.length === 1 && conditions[0] ? conditions[0] : { any: conditions };
}
