// The report of `scan` and `check` for a person: the verdict, then what to do, worst first.
import { code } from "../../rules/phrases";
import { distinctBy, groupBy } from "../model/collections";
import { type FileProblem, type ProgramUnit, type Report, STATUSES, type StackUnit, type Unit } from "../model/report";
import { isComplete, statusOf } from "../verdict/status";
import {
    type Block,
    closing,
    commaSeparated,
    count,
    entry,
    fewNames,
    item,
    name,
    type Phrase,
    section,
} from "./document";
import { exemptedBlocks, findingBlocks, outputBlocks } from "./findings";
import { shownFile } from "./places";
import { shownPath } from "./program/paths";
import { progressBlocks, unusedBlocks } from "./rollout";
import { countsOf, type Row, SECTIONS, STATUS_LABELS, sectionsOf, toneOf } from "./sections";
import { headline, outcomesOf, summaryBlocks } from "./summary";

const MOST_SKIPPED = 5;

export function* reportDocument(report: Report, all: boolean): Iterable<Block> {
    const sections = sectionsOf(report);
    const { progress, unused = [] } = report.rollout ?? {};
    yield headline(report);
    yield* summaryBlocks(report, sections);
    if (progress) yield* progressBlocks(progress, all);
    for (const [key, rows] of sections) {
        const isListed = toneOf(key) || key === "exempted" || (all && (key === "idle" || key === "needs-state"));
        if (!isListed) continue;
        yield section(toneOf(key), SECTIONS[key].heading);
        yield* (key === "outputs" ? outputBlocks : key === "exempted" ? exemptedBlocks : findingBlocks)(rows, all);
    }
    yield* unusedBlocks(unused, all);
    yield* notChecked(report, sections.get("coverage") ?? [], all);
    yield* unitLists(report, all);
    const idle = all ? 0 : sections.get("idle")?.length;
    const hints = [
        idle && `${count(idle, "more finding needs", "more findings need")} no action. \`--all\` lists them.`,
        [...sections.keys()].some(toneOf) &&
            "`gcp-upgrade explain ID` gives a finding's evidence, and an exemption to paste.",
    ].filter(Boolean);
    if (hints.length > 0) yield closing(hints.join(" "));
}

/** Each once, though several programs can share a file. */
export function unreadOf({ units, unread }: Report): FileProblem[] {
    const problems = [...unread, ...units.flatMap((unit) => unit.unread)];
    return distinctBy(problems, ({ file, line, reason }) => `${file} ${line} ${reason}`);
}

/** `coverage` are the open findings of that policy. */
export function* notChecked(report: Report, coverage: Row[], all: boolean): Iterable<Block> {
    const { kind, skipped } = report;
    const unread = unreadOf(report);
    if (unread.length + coverage.length + skipped.length === 0) return;
    yield section(unread.length + coverage.length > 0 ? "warning" : undefined, SECTIONS.coverage.heading);
    for (const problem of unread) yield item(name(shownFile(problem, kind)), `: ${problem.reason}.`);
    for (const [reason, same] of groupBy(skipped, (problem) => problem.reason)) {
        const files = same.map((problem) => shownFile(problem, kind));
        yield item(...fewNames(files, all ? files.length : MOST_SKIPPED), `: skipped, because ${reason}.`);
    }
    yield* findingBlocks(coverage, all);
}

function* unitLists(report: Report, all: boolean): Iterable<Block> {
    const { kind, units, failOn } = report;
    if (units.length > 0) yield section(undefined, kind === "stack" ? "Stacks" : "Programs");
    const byStatus = groupBy(units, (unit) => statusOf(unit, failOn));
    for (const status of STATUSES) {
        const members = byStatus.get(status);
        if (!members) continue;
        if (status === "no-gcp" && !all) return yield closing(noGcpSentence(members));
        yield entry(`${STATUS_LABELS[status]} (${members.length})`);
        for (const unit of members) yield item(...unitSpans(unit, report, status === "not-fully-checked"));
    }
}

function noGcpSentence(units: [Unit, ...Unit[]]): string {
    if (units[0].kind === "stack") return `${count(units.length, "stack has", "stacks have")} no gcp resources.`;
    const dependent = units.filter(({ versions }) => versions.length > 0).length;
    const caveat = ` In ${dependent}, pulumi-gcp is a dependency: only \`scan\` and the policy pack see what other packages create with it.`;
    return `${count(units.length, "program makes", "programs make")} no gcp calls.${dependent > 0 ? caveat : ""}`;
}

function unitSpans(unit: Unit, { failOn, target }: Report, isListedAsUnchecked: boolean): Phrase[] {
    const { fix, review, exempted } = countsOf(unit, failOn);
    const counts = [
        fix && `${fix} to fix`,
        review && `${review} to review`,
        exempted && `${exempted} exempted`,
        !isListedAsUnchecked && !unit.isAtTarget && !isComplete(unit) && "some checks could not run",
    ].filter(Boolean);
    const isProgram = unit.kind === "program";
    return [
        name(unit.name),
        ...(isProgram && shownPath(unit.dir) !== "." ? [" in ", name(shownPath(unit.dir))] : []),
        unit.versions.length > 0 ? `, on ${unit.versions.join(" and ")}` : "",
        ...(isProgram && unit.origin ? [" (", name(shownPath(unit.origin)), ")"] : []),
        isProgram && unit.target && unit.target !== target ? `, checked against ${unit.target}` : "",
        counts.length > 0 ? `: ${counts.join(", ")}.` : ".",
        ...(isProgram ? programRemarks(unit) : stackRemarks(unit)),
    ];
}

function stackRemarks(stack: StackUnit): Phrase[] {
    const { resources = 0, inputs = [] } = stack.harmlessUpdates ?? {};
    return [
        stack.rehearsal ? ` Rehearsal: ${outcomesOf([stack])}.` : "",
        resources > 0 ? ` Expect ${count(resources, "harmless update")}, to add ${inputs.map(code).join(", ")}.` : "",
    ];
}

function programRemarks({ size, unresolved, unreadOutputs, notes, imported }: ProgramUnit): Phrase[] {
    return [
        imported ? " Findings in the code that it imports are listed under that library." : "",
        unresolved > 0 ? ` In ${unresolved} of ${count(size, "call")}, some inputs could not be read.` : "",
        ...(unreadOutputs.length > 0
            ? [" It does not read the outputs that change: ", ...commaSeparated(unreadOutputs), "."]
            : []),
        ...notes.map((note) => ` ${note}`),
    ];
}
