// Findings in source for a person: grouped by id, explained once, with each place on a line that an editor can open.
import { groupBy } from "../../model/collections";
import { POLICIES } from "../../model/policies";
import type { FileProblem, SourceFinding } from "../../model/program-result";
import { type Block, entry, item, name, type Span, text } from "../document";
import { shownPath } from "./paths";

const MOST_PLACES = 5;
const FIXED_BY = { now: "`fix` makes this edit", bump: "`fix --bump` makes this edit" };

/** What asks for something comes first, then by policy, and certain before possible. */
export function worstFirst(findings: SourceFinding[]): SourceFinding[] {
    const rankOf = ({ policy, action, certain, unchecked }: SourceFinding): number =>
        (action === "none" && !unchecked ? 100 : 0) + POLICIES.indexOf(policy) * 2 + (certain ? 0 : 1);
    const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
    return findings.toSorted(
        (a, b) =>
            rankOf(a) - rankOf(b) ||
            order(a.id, b.id) ||
            order(a.at?.file ?? "", b.at?.file ?? "") ||
            (a.at?.line ?? 0) - (b.at?.line ?? 0),
    );
}

export function* findingBlocks(findings: SourceFinding[], all: boolean): Iterable<Block> {
    for (const group of groupBy(worstFirst(findings), ({ id, policy }) => `${policy} ${id}`).values()) {
        yield entry(name(group[0].id), ` (${group[0].policy})`);
        // List indices differ from place to place, and the rest of a message only between starting releases.
        for (const same of groupBy(group, ({ message }) => message.replace(/\[\d+\]/g, "")).values()) {
            yield text(same[0].message);
            const placed = same.filter(({ at }) => at);
            const shown = all || placed.length <= MOST_PLACES + 1 ? placed : placed.slice(0, MOST_PLACES);
            for (const finding of shown) yield item(...placeOf(finding));
            if (shown.length < placed.length) yield item(`and ${placed.length - shown.length} more`);
        }
    }
}

function placeOf({ at, resource, fixing, action, policy, exemption }: SourceFinding): Span[] {
    const spans: Span[] = at ? [name(`${shownPath(at.file)}:${at.line}:${at.column}`)] : [];
    if (resource) spans.push(" (", name(resource), ")");
    if (exemption) return [...spans, ": ", name(exemption.reason)];
    if (action === "none" || policy === "coverage") return spans;
    return [
        ...spans,
        `: ${fixing.when === "never" ? `left to you, because ${fixing.reason}` : FIXED_BY[fixing.when]}.`,
    ];
}

export function* problemBlocks(problems: FileProblem[]): Iterable<Block> {
    for (const { file, reason } of problems) yield item(name(shownPath(file)), `: ${reason}.`);
}
