// One id can need different advice in different places, such as in stacks that start from different releases.
import { partsOf } from "../../rules/message";
import type { MessageParts } from "../../rules/wording";
import { groupBy } from "../model/collections";
import type { AnyFinding } from "../model/finding";
import { isBefore } from "../model/versions";
import type { Row, Rows } from "./sections";

export interface Wording {
    parts: MessageParts;
    rows: Rows;
}

/** Rows that one message serves. It names the input's path, without one resource's list indices. */
export function wordingsOf(rows: Row[]): Wording[] {
    const keyOf = ({ hit, unit }: Row): string => `${unit?.kind === "program" && unit.runtime} ${factsOf(hit.finding)}`;
    return [...groupBy(rows, keyOf).values()].map((same) => {
        const [{ hit, unit }] = same;
        const finding = hit.finding.type === "change" ? { ...hit.finding, places: [] } : hit.finding;
        return { parts: partsOf(finding, unit?.kind === "program" ? unit.spellerFor : undefined), rows: same };
    });
}

const facts = new WeakMap<AnyFinding, string>();

/** All that a finding's message is built from, as a key. */
function factsOf(finding: AnyFinding): string {
    const known =
        facts.get(finding) ?? JSON.stringify([finding.id, finding.policy, finding.action, detailsOf(finding)]);
    facts.set(finding, known);
    return known;
}

function detailsOf(finding: AnyFinding): unknown {
    if (finding.type === "gap") return finding.gap;
    if (finding.type === "output") return finding.output;
    if (finding.type === "program") return [finding.change, finding.doubt];
    const { change, versions, doubt, isIgnored, isRead } = finding;
    const { evidence, remedy: { since = versions.from, ...remedy } = {}, ...rest } = change;
    return [rest, remedy, isBefore(versions.from, since) && since, doubt, !!isIgnored, !!isRead];
}
