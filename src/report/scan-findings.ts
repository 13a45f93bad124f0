import { outputPhrase } from "../../rules/phrases";
import { messageFor } from "../../rules/wording";
import { groupBy } from "../model/collections";
import { parsePosition } from "../model/position";
import type { Hits, ScanResult, Subject } from "../model/scan-result";
import { type Block, commaSeparated, count, entry, item, name, type Span, text } from "./document";
import { worstFirst } from "./ranking";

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
            else yield* firstOf(resourceRows(variant), countOf(variant), all);
        }
    }
}

export function* exemptedBlocks({ exempted }: ScanResult, all: boolean): Iterable<Block> {
    for (const [{ id, urn, reason, expires }, covered] of groupBy(worstFirst(exempted), ({ exemption }) => exemption)) {
        yield entry(name(id), ...(urn ? [" on ", name(urn)] : []), ` (${count(countOf(covered), "finding")})`);
        yield text("Reason: ", name(reason), expires ? ` (until ${expires})` : "");
        for (const [findingId, group] of groupBy(covered, ({ finding }) => finding.id)) {
            yield item(name(findingId), `: ${extentOf(group)}`);
            if (all) yield* resourceRows(group);
        }
    }
}

export function* outputBlocks({ outputs }: ScanResult, all: boolean): Iterable<Block> {
    for (const risk of outputs) {
        const { resource, changes, subjects } = risk;
        yield entry(name(resource), ` (${extentOf([risk])})`);
        for (const [what, same] of groupBy(changes, (change) => `${outputPhrase(change)} in ${change.release}`)) {
            yield text(
                same.length > 1 ? "Each of the outputs " : "The output ",
                ...commaSeparated(same.map(({ path }) => path)),
                ` ${what}.`,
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
function explanationOf({ finding }: Hits): string {
    return finding.type === "change" ? messageFor({ ...finding, places: [] }) : finding.message;
}

function extentOf(group: { subjects: Subject[] }[]): string {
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

function* resourceRows(group: Hits[]): Iterable<Block> {
    for (const { finding, subjects } of group) {
        const places =
            finding.type === "change" && finding.places.some((place) => place !== finding.change.path)
                ? [", at ", ...fewOf(finding.places, false)]
                : [];
        for (const subject of subjects) yield item(...resourceSpans(subject), ...places);
    }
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

/** A URN's last part. The name itself can hold `::`. */
function shortName(urn: string): string {
    return urn.split("::").slice(3).join("::") || urn;
}
