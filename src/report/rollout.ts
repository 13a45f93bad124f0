// The parts of a scan's report for those who run the upgrade: the target, the route, progress and unused exemptions.
import { code, listed } from "../../rules/phrases";
import { groupBy } from "../model/collections";
import type { Report } from "../model/report";
import type { FleetProgress, Route, StopReason, Tracked, UnusedExemption } from "../model/rollout";
import { shortName } from "../model/urns";
import { type Block, count, entry, fewNames, firstRows, item, name, section, text } from "./document";

const MOST_ROWS = 10;
const MOST_NAMES = 3;

const WHY: Record<StopReason["kind"], (reason: StopReason) => string> = {
    state: ({ id, from }) => `Refresh and deploy there, because ${code(id)} harms only state written before ${from}.`,
    successor: ({ id }) => `Move to the successor of ${code(id)} there, while both resources exist.`,
};

export const PROGRESS_HEADINGS = {
    new: "New",
    fixed: "Fixed",
    open: "Still open",
    notRechecked: "Not checked again, so not known to be fixed",
} as const;

export function* rolloutBlocks(report: Report): Iterable<Block> {
    const { progress, route } = report.rollout ?? {};
    if (progress) yield text(progressSentence(progress, report.target));
    for (const sentence of adviceSentence(report)) yield text(sentence);
    if (route) yield* routeBlocks(route, report.target);
}

export function adviceSentence({ rollout, target }: Report): string[] {
    if (!rollout?.advice) return [];
    const { recommended, earlier, later, unfixed } = rollout.advice;
    const sentences = [
        recommended && `Recommended target: ${recommended}.`,
        `Known bugs in ${target} affect these resources.`,
        unfixed.length > 0 && `No release fixes ${listed(unfixed.map(code), "and")} yet.`,
        later && `The nearest later release without ${unfixed.length > 0 ? "the others" : "them"} is ${later}.`,
        earlier && `The nearest earlier release without them is ${earlier}.`,
        recommended ? `Scan again with \`--to ${recommended}\`.` : "No other upgrade avoids them.",
    ];
    return [sentences.filter(Boolean).join(" ")];
}

function* routeBlocks({ stops, beyond }: Route, target: string): Iterable<Block> {
    if (beyond) {
        const ids = listed(beyond.ids.map(code), "and");
        yield text(`Route: go on to ${beyond.release} or later. ${target} is too early for the fix of ${ids}.`);
    } else if (stops.length === 0)
        yield text("Route: upgrade in one step. No finding needs a stop at a release between.");
    for (const { release, reasons, stacks, bugs } of stops) {
        yield text(
            `Route: stop at ${release} first with ${count(stacks.length, "stack")} (`,
            ...fewNames(stacks, MOST_NAMES),
            `). ${reasons.map((reason) => WHY[reason.kind](reason)).join(" ")} `,
            bugs.length > 0
                ? `Every possible stop has a known bug, and this one has ${listed(bugs.map(code), "and")}. `
                : "",
            `Check that step with \`--to ${release}\`.`,
        );
    }
}

function progressSentence(progress: FleetProgress, target: string): string {
    const { new: added, fixed, open, notRechecked } = progress;
    const exempted = open.filter((finding) => finding.exempted).length;
    const parts = [
        `Since the earlier report: ${added.length} new, ${fixed.length} fixed, ${open.length} still open`,
        exempted > 0 && ` (${exempted} of them exempted)`,
        notRechecked.length > 0 && `, ${notRechecked.length} not checked again`,
        ".",
        progress.target !== target && " That report had another target, which can add or remove findings.",
        progress.isFirstVersion && " An older version of this command wrote it, which can add or remove findings.",
    ];
    return parts.filter(Boolean).join("");
}

export function* progressBlocks(progress: FleetProgress, all: boolean): Iterable<Block> {
    const lists = Object.entries(PROGRESS_HEADINGS)
        .map(([key, heading]) => ({ heading, findings: progress[key as keyof typeof PROGRESS_HEADINGS] }))
        .filter(({ findings }) => findings.length > 0);
    if (lists.length > 0) yield section(undefined, "Since the earlier report");
    for (const { heading, findings } of lists) {
        yield entry(`${heading} (${findings.length})`);
        const rows = [...groupBy(findings, ({ id }) => id)].sort(([, a], [, b]) => b.length - a.length);
        yield* firstRows(rows, all ? rows.length : MOST_ROWS, ([id, same]) =>
            item(name(id), ` (${same.length}): `, ...fewNames(same.map(placeOf), all ? same.length : MOST_NAMES)),
        );
    }
}

function placeOf({ stack, urn, exempted }: Tracked): string {
    return `${shortName(urn)} in ${stack}${exempted ? " (exempted)" : ""}`;
}

export function* unusedBlocks(unused: UnusedExemption[], all: boolean): Iterable<Block> {
    if (unused.length === 0) return;
    yield section(undefined, `Unused exemptions (${unused.length})`);
    yield text("These match no finding in this scan. Remove those that no other stack or target needs.");
    const rows = unused.toSorted((a, b) => Number(b.stackScanned) - Number(a.stackScanned));
    yield* firstRows(rows, all ? rows.length : MOST_ROWS, ({ index, exemption: { id, urn }, stackScanned }) =>
        item(
            `\`exemptions[${index}]\`: `,
            name(id),
            ...(urn ? [" on ", name(urn)] : []),
            stackScanned ? "" : ", whose stack was not scanned",
        ),
    );
}
