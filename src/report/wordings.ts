// One id can need different advice in different places, such as in stacks that start from different releases.
import { gapFinding } from "../../rules/gaps";
import { partsOf } from "../../rules/message";
import type { MessageParts } from "../../rules/wording";
import { groupBy, weaklyMemoized } from "../model/collections";
import type { AnyFinding } from "../model/finding";
import { isBefore } from "../model/versions";
import type { Row, Rows } from "./sections";

export interface Wording {
    parts: MessageParts;
    rows: Rows;
}

/** Rows that one message serves. It names the input's path, without one resource's list indices. */
export function wordingsOf(rows: Row[]): Wording[] {
    // Each language spells a change's names in its own way.
    const keyOf = ({ hit: { finding }, unit }: Row): string =>
        unit?.kind === "program" && finding.type !== "gap" ? `${unit.runtime} ${factsOf(finding)}` : factsOf(finding);
    return [...groupBy(rows, keyOf).values()].map((same) => {
        const [{ hit, unit }] = same;
        const finding = hit.finding.type === "change" ? { ...hit.finding, places: [] } : sharedFinding(same);
        return { parts: partsOf(finding, unit?.kind === "program" ? unit.spellerFor : undefined), rows: same };
    });
}

/** Saved state is asked for once in a report, however many programs lack it. */
function sharedFinding(rows: Rows): AnyFinding {
    const hidden = rows.flatMap(({ hit: { finding } }) =>
        finding.type === "gap" && finding.gap.kind === "state-not-given" ? finding.gap.hidden : [],
    );
    return hidden.length > 0
        ? gapFinding({ kind: "state-not-given", hidden: [...new Set(hidden)] })
        : rows[0].hit.finding;
}

/** All that a finding's message is built from, as a key. */
const factsOf = weaklyMemoized((finding: AnyFinding) =>
    JSON.stringify([finding.id, finding.policy, finding.action, detailsOf(finding)]),
);

function detailsOf(finding: AnyFinding): unknown {
    if (finding.type === "gap") return finding.gap.kind === "state-not-given" || finding.gap;
    if (finding.type === "output") return finding.output;
    if (finding.type === "program") return [finding.change, finding.doubt];
    const { change, versions, doubt, isIgnored, isRead } = finding;
    const { evidence, remedy: { since = versions.from, ...remedy } = {}, ...rest } = change;
    return [rest, remedy, isBefore(versions.from, since) && since, doubt, !!isIgnored, !!isRead];
}
