// The parts of a scan's report for those who run the upgrade: which way to go, progress, and stale exemptions.
import { code, listed } from "../../rules/phrases";
import { groupBy } from "../model/collections";
import type { Progress, Stop, StopReason, Tracked } from "../model/rollout";
import type { ScanResult } from "../model/scan-result";
import { shortName } from "../model/urns";
import { type Block, commaSeparated, count, entry, item, name, type Span, section, text } from "./document";

const MOST_ROWS = 10;
const MOST_NAMES = 3;

const WHY: Record<StopReason["kind"], (reason: StopReason) => string> = {
    state: ({ id, from }) => `${code(id)} harms only state written before ${from}, so refresh and deploy there`,
    successor: ({ id }) => `there the resource of ${code(id)} and its successor both exist, so move over`,
};

export function* routeBlocks({ route, target }: ScanResult): Iterable<Block> {
    if (!route) return;
    const { stops, beyond } = route;
    if (beyond) {
        const ids = listed(beyond.ids.map(code), "and");
        yield text(`Which way: go on to ${beyond.release} or later. ${target} is too early for the fix of ${ids}.`);
    } else if (stops.length === 0) {
        yield text("Which way: jump in one step. No known fix or state migration needs a stop at a release between.");
    }
    for (const stop of stops) yield text(...stopSpans(stop));
}

function stopSpans({ release, reasons, stacks, bugs }: Stop): Span[] {
    const caveat = `No release that serves is free of known bugs: this one has ${listed(bugs.map(code), "and")}. `;
    return [
        `Which way: stop at ${release} first with ${count(stacks.length, "stack")} (`,
        ...few(stacks),
        `): ${reasons.map((reason) => WHY[reason.kind](reason)).join("; ")}. `,
        `${bugs.length > 0 ? caveat : ""}Check that step with --to ${release}. Other stacks need no stop there.`,
    ];
}

export function progressSentence({ new: added, fixed, open, notRechecked }: Progress): string {
    const unseen = notRechecked.length > 0 ? `, ${notRechecked.length} not checked again` : "";
    const exempted = open.filter((finding) => finding.exempted).length;
    const stillOpen = `${open.length} still open${exempted > 0 ? ` (${exempted} of them exempted)` : ""}`;
    return `Since the earlier report: ${added.length} new, ${fixed.length} fixed, ${stillOpen}${unseen}.`;
}

export function* progressBlocks({ progress, target }: ScanResult, all: boolean): Iterable<Block> {
    if (!progress) return;
    const lists = {
        New: progress.new,
        Fixed: progress.fixed,
        "Still open": progress.open,
        "Not checked again, so not known to be fixed": progress.notRechecked,
    };
    yield section(undefined, "Since the earlier report");
    if (progress.target !== target)
        yield text("Its target was ", name(progress.target), ", so a finding can come or go with the target alone.");
    if (progress.isFirstVersion)
        yield text("An older version of this command wrote it, so a finding can come or go with no edit of yours.");
    if (Object.values(lists).every(({ length }) => length === 0))
        yield text("Neither has a finding that asks for anything.");
    for (const [heading, findings] of Object.entries(lists)) {
        if (findings.length === 0) continue;
        yield entry(`${heading} (${findings.length})`);
        const rows = [...groupBy(findings, ({ id }) => id)].sort(([, a], [, b]) => b.length - a.length);
        yield* firstRows(rows, all, ([id, same]) =>
            item(name(id), ` (${same.length}): `, ...few(same.map(placeOf), all)),
        );
    }
}

function placeOf({ stack, urn, exempted }: Tracked): string {
    return `${stack}: ${shortName(urn)}${exempted ? " (exempted)" : ""}`;
}

export function* unusedBlocks({ unused }: ScanResult, all: boolean): Iterable<Block> {
    if (unused.length === 0) return;
    yield section(undefined, `Unused exemptions (${unused.length})`);
    yield text("These match no finding in this scan. Remove those that no other stack or target needs.");
    const rows = unused.toSorted((a, b) => Number(b.stackScanned) - Number(a.stackScanned));
    yield* firstRows(rows, all, ({ index, exemption: { id, urn }, stackScanned }) =>
        item(
            `\`exemptions[${index}]\`: `,
            name(id),
            ...(urn ? [" on ", name(urn)] : []),
            stackScanned ? "" : ", whose stack was not scanned",
        ),
    );
}

function* firstRows<Row>(rows: Row[], all: boolean, toBlock: (row: Row) => Block): Iterable<Block> {
    const shown = all ? rows : rows.slice(0, MOST_ROWS);
    for (const row of shown) yield toBlock(row);
    if (shown.length < rows.length) yield item(`and ${rows.length - shown.length} more`);
}

function few(names: string[], all = false): Span[] {
    const shown = all ? names : names.slice(0, MOST_NAMES);
    return [...commaSeparated(shown), shown.length < names.length ? ` and ${names.length - shown.length} more` : ""];
}
