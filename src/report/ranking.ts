import { ownPolicyOf } from "../../rules/classify";
import type { Finding, OutputFinding } from "../model/finding";
import { isUnchecked } from "../model/finding";
import { POLICIES } from "../model/policies";
import type { Hits } from "../model/scan-result";

/** By policy. Within one: what can destroy, then what breaks, then the rest, and certain before possible. */
function rankOf(finding: Finding | OutputFinding): number {
    const byPolicy = POLICIES.indexOf(finding.policy) * 6;
    if (finding.type !== "change") return byPolicy + (isUnchecked(finding) ? 0 : 4);
    const { change, doubt } = finding;
    const destroys = change.consequence === "replaces" || change.kind === "resource-removed";
    const breaks = change.consequence === "breaks" || ownPolicyOf(change) === "breaking-change";
    return byPolicy + (destroys ? 0 : breaks ? 2 : 4) + (doubt ? 1 : 0);
}

export function worstFirst<Item extends Hits<Finding | OutputFinding>>(all: Item[]): Item[] {
    return all
        .map((hits) => ({ hits, rank: rankOf(hits.finding), id: hits.finding.id }))
        .sort((a, b) => a.rank - b.rank || Number(a.id > b.id) - Number(a.id < b.id))
        .map(({ hits }) => hits);
}
