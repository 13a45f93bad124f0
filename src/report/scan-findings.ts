import { outputPhrase } from "../../rules/phrases";
import { harmlessMessageFor, messageFor } from "../../rules/wording";
import { groupBy } from "../model/collections";
import type { Finding, OutputFinding } from "../model/finding";
import { parsePosition } from "../model/position";
import type { Hits, ScanResult, Subject } from "../model/scan-result";
import type { Exemption } from "../model/settings";
import { shortName } from "../model/urns";
import { type Block, commaSeparated, count, entry, item, name, type Span, text } from "./document";
import { worstFirst } from "./ranking";
import { bySourceLine, lineSpans } from "./source-lines";

const MOST_RESOURCES = 5;
const MOST_PLACES = 3;

/** `all` lists every resource. */
export function* findingBlocks(findings: Hits[], all: boolean): Iterable<Block> {
    const explainedAt = new Map<string, string>();
    for (const group of groupBy(worstFirst(findings), ({ finding }) => `${finding.policy} ${finding.id}`).values()) {
        const [{ finding }] = group;
        const isShared = finding.type === "gap" && finding.scope !== "resource";
        const extent = isShared ? stackExtent(group) : extentOf(group);
        yield entry(name(finding.id), ` (${finding.policy}${extent && `, ${extent}`})`);
        // Stacks that start from different releases can need different fixes, so each wording keeps its own list.
        for (const [message, variant] of groupBy(group, explanationOf)) {
            // One note, such as that on labels, can hold for dozens of resource types.
            const earlier = explainedAt.get(message);
            yield earlier ? text("As for ", name(earlier), " above.") : text(message);
            if (!earlier && variant.length === group.length) explainedAt.set(message, finding.id);
            if (isShared) yield* firstOf(stackRows(variant), countOf(variant), all);
            else yield* resourceRows(variant, all);
        }
    }
}

/** A baseline's entries differ only in their URNs, so those share one heading. */
export function* exemptedBlocks({ exempted }: ScanResult, all: boolean): Iterable<Block> {
    const terms = ({ id, reason, expires }: Exemption): string => JSON.stringify([id, reason, expires]);
    for (const covered of groupBy(worstFirst(exempted), ({ exemption }) => terms(exemption)).values()) {
        const { id, urn, reason, expires } = covered[0].exemption;
        const entries = new Set(covered.map(({ exemption }) => exemption)).size;
        const scope = entries > 1 ? [`, in ${entries} exemptions`] : urn ? [" on ", name(urn)] : [];
        yield entry(name(id), ...scope, ` (${count(countOf(covered), "finding")})`);
        yield text("Reason: ", name(reason), expires ? ` (until ${expires})` : "");
        for (const [findingId, group] of groupBy(covered, ({ finding }) => finding.id)) {
            yield item(name(findingId), `: ${extentOf(group)}`);
            if (all) yield* resourceRows(group, true);
        }
    }
}

export function* outputBlocks({ outputs }: ScanResult, all: boolean): Iterable<Block> {
    for (const risk of outputs) {
        const { resource, findings, subjects } = risk;
        yield entry(name(resource), ` (${extentOf([risk])})`);
        for (const [what, same] of groupBy(findings, ({ output }) => `${outputPhrase(output)} in ${output.release}`)) {
            yield text(
                same.length > 1 ? "Each of the outputs " : "The output ",
                ...commaSeparated(same.map(({ output }) => output.path)),
                ` ${what}. [`,
                ...commaSeparated(same.map(({ id }) => id)),
                "]",
            );
        }
        const rows = function* (): Iterable<Block> {
            for (const subject of subjects) {
                yield item(...resourceSpans(subject), ", used by ", ...fewOf(subject.dependents.map(shortName), all));
            }
        };
        yield* firstOf(rows(), subjects.length, all);
    }
}

export function countOf(group: { subjects: unknown[] }[]): number {
    return group.reduce((sum, { subjects }) => sum + subjects.length, 0);
}

/** The message at the input's path, without one resource's list indices. */
export function explanationOf({ finding }: Hits): string {
    if (finding.type !== "change") return finding.message;
    return (finding.action === "none" ? harmlessMessageFor : messageFor)({ ...finding, places: [] });
}

export function extentOf(group: { subjects: Subject[] }[]): string {
    return `${count(countOf(group), "resource")} in ${stackExtent(group)}`;
}

function stackExtent(group: { subjects: Subject[] }[]): string {
    const stacks = new Set<Subject["stack"]>();
    let last: Subject["stack"];
    for (const { subjects } of group) {
        for (const { stack } of subjects) {
            if (stack !== last) stacks.add(stack);
            last = stack;
        }
    }
    return stacks.size > 0 ? count(stacks.size, "stack") : "";
}

function* firstOf(rows: Iterable<Block>, total: number, all: boolean): Iterable<Block> {
    let shown = 0;
    for (const row of rows) {
        if (!all && shown === MOST_RESOURCES && total > shown + 1) return yield item(`and ${total - shown} more`);
        shown++;
        yield row;
    }
}

function* stackRows(group: Hits[]): Iterable<Block> {
    for (const { subjects } of group) for (const { stack } of subjects) if (stack) yield item(name(stack.name));
}

/** Resources that one line of a program declares take one row, since one edit fixes them all. */
function* resourceRows(group: Hits<Finding | OutputFinding>[], all: boolean): Iterable<Block> {
    const rows = group.flatMap(({ finding, subjects }) => bySourceLine(subjects).map((same) => ({ finding, same })));
    const shown = all || rows.length <= MOST_RESOURCES + 1 ? rows : rows.slice(0, MOST_RESOURCES);
    for (const { finding, same } of shown) {
        const isInList = finding.type === "change" && finding.places.some((place) => place !== finding.change.path);
        const places = isInList ? [", at ", ...fewOf(finding.places, false)] : [];
        if (same.length === 1) yield item(...resourceSpans(same[0]), ...places);
        else {
            const names = [...new Set(same.map(({ urn }) => shortName(urn)))];
            yield item(
                ...lineSpans(same[0]),
                `, for ${extentOf([{ subjects: same }])}: `,
                ...fewOf(names, all),
                ...places,
            );
        }
    }
    const rest = rows.slice(shown.length).reduce((sum, { same }) => sum + same.length, 0);
    if (rest > 0) yield item(`and ${rest} more`);
}

function resourceSpans({ stack, urn, position }: Subject): Span[] {
    const source = parsePosition(position);
    const line = source ? [" (", name(`${source.file}:${source.line}`), ")"] : [];
    return [name(stack?.name ?? ""), ": ", name(shortName(urn)), ...line];
}

function fewOf(names: readonly string[], all: boolean): Span[] {
    const shown = names.slice(0, all ? undefined : MOST_PLACES);
    return [...commaSeparated(shown), shown.length < names.length ? ` and ${names.length - shown.length} more` : ""];
}
