import { RULES } from "../../rules";
import type { Finding } from "../analysis/finding";
import type { Hits } from "../cli/scan/result";
import { POLICIES } from "../dataset/kinds";

/** By policy. Within one: what can destroy, then what breaks, then the rest, and certain before possible. */
function rankOf({ policy, change, doubt, unchecked }: Finding): number {
    const destroys = change?.consequence === "replaces" || change?.kind === "resource-removed" || unchecked;
    const breaks = change && (change.consequence ?? RULES[change.kind].policy).startsWith("break");
    return POLICIES.indexOf(policy) * 6 + (destroys ? 0 : breaks ? 2 : 4) + (doubt ? 1 : 0);
}

export function worstFirst<Item extends Hits>(all: Item[]): Item[] {
    return all
        .map((hits) => ({ hits, rank: rankOf(hits.finding), id: hits.finding.id }))
        .sort((a, b) => a.rank - b.rank || Number(a.id > b.id) - Number(a.id < b.id))
        .map(({ hits }) => hits);
}
