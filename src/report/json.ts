// The JSON reports of `scan` and `check`. Scripts depend on their keys. Each list has one item a line, made as it is
// written, because a fleet can have hundreds of thousands of findings.
import { messageOf } from "../../rules/message";
import { groupBy, remembered } from "../model/collections";
import { type AnyFinding, isCertain, isPossiblyBlocking, placeOf } from "../model/finding";
import { parsePosition } from "../model/position";
import type { FileProblem, Hit, ProgramUnit, Report, StackUnit, Unit } from "../model/report";
import { exitCodeOf, hidesHarm, isComplete, statusOf } from "../verdict/status";
import { jsonList, toJson } from "./escape";
import { shownPath } from "./program/paths";
import { unreadOf } from "./report-document";
import { type Row, rowsOf } from "./sections";

export function* reportJson(report: Report): Iterable<string> {
    const { kind, target, measuredUpTo, failOn, units, skipped, rollout } = report;
    const { advice, progress, unused = [] } = rollout ?? {};
    const isScan = kind === "stack";
    const lists = groupBy(rowsOf(report), ({ hit }) => (isOpenOutput(hit) ? "outputs" : hit.state));
    const problem = ({ file, line, reason }: FileProblem): object => ({
        file: isScan ? file : shownPath(file),
        line,
        cause: reason,
    });
    const unread = unreadOf(report);
    yield toJson({
        formatVersion: 1,
        exitCode: exitCodeOf(report),
        target,
        fromVersion: rollout?.fromVersion,
        measuredUpTo,
        rehearsed: units.some((unit) => unit.kind === "stack" && unit.rehearsal) || undefined,
        recommendedTarget: advice?.recommended,
        targetAdvice: advice && { earlier: advice.earlier, later: advice.later, unfixed: advice.unfixed },
        route: rollout?.route,
        failOn,
        disabled: countBy(lists.get("disabled") ?? [], ({ hit }) => hit.finding.policy),
        unreadable: unread.filter(({ isSkipped }) => !isSkipped).map(problem),
        skipped: isScan
            ? skipped.map(({ file }) => file)
            : [...unread.filter(({ isSkipped }) => isSkipped), ...skipped].map(problem),
    }).slice(0, -1);
    const unitLine = (unit: Unit): string =>
        toJson(unit.kind === "stack" ? stackOf(unit, report) : programOf(unit, report));
    yield* jsonList(isScan ? "stacks" : "projects", units.map(unitLine));
    const linesOf = isScan ? stackLines : programLines;
    yield* jsonList("findings", linesOf(lists.get("open") ?? []));
    yield* jsonList("exempted", linesOf(lists.get("exempted") ?? []));
    if (isScan) yield* jsonList("outputsToCheck", outputLines(lists.get("outputs") ?? []));
    else yield* jsonList("needsState", linesOf(lists.get("needs-state") ?? []));
    if (unused.length > 0) yield* jsonList("unusedExemptions", unused.map(toJson));
    if (progress) {
        const { target, isFirstVersion, ...tracked } = progress;
        yield `,\n"since":${toJson({ target }).slice(0, -1)}`;
        for (const [key, findings] of Object.entries(tracked)) yield* jsonList(key, findings.map(toJson));
        yield "}";
    }
    yield "}\n";
}

function stackOf(stack: StackUnit, { failOn }: Report): object {
    const { name, file, size, versions, hits, harmlessUpdates, rehearsal, migratesState } = stack;
    const open = hits.filter((hit) => hit.state === "open" && !isOpenOutput(hit)).map(({ finding }) => finding);
    return {
        name,
        file,
        status: statusOf(stack, failOn),
        complete: isComplete(stack),
        resources: size,
        versions,
        counts: countBy(open, ({ policy }) => policy),
        actions: countBy(
            open.filter(({ type }) => type === "change"),
            ({ action }) => action,
        ),
        possiblyBlocking: open.filter(isPossiblyBlocking).length,
        exempted: hits.filter(({ state }) => state === "exempted").length,
        harmlessUpdates,
        rehearsal,
        migratesState: migratesState.length > 0 ? migratesState : undefined,
    };
}

function programOf(program: ProgramUnit, { failOn }: Report): object {
    const { name, file, dir, runtime, versions, origin, size, unresolved, unreadOutputs, notes, migratesState } =
        program;
    return {
        name,
        file: shownPath(file),
        dir: shownPath(dir),
        runtime,
        status: statusOf(program, failOn),
        complete: isComplete(program),
        from: versions[0],
        to: program.target,
        origin: origin && shownPath(origin),
        calls: size,
        unresolved,
        unreadOutputs,
        notes,
        migratesState: migratesState.length > 0 ? migratesState : undefined,
    };
}

function* stackLines(rows: Row[]): Iterable<string> {
    const known = new Map<AnyFinding, [head: string, tail: string]>();
    for (const row of rows) {
        const { finding, exemption } = row.hit;
        const [head, tail] = remembered(known, finding, () => {
            const { id, policy, action, message } = finding;
            const impact = finding.type === "change" ? finding : undefined;
            const details = {
                places: impact?.places ?? [],
                certain: isCertain(finding),
                unchecked: hidesHarm(row.hit) || undefined,
                rehearsal: impact?.change.kind.startsWith("plugin-") || undefined,
                from: impact?.versions.from,
                release: impact?.change.release,
                fixedIn: impact?.change.fixedIn,
                message,
            };
            return [toJson({ id, policy, action }).slice(0, -1), toJson(details).slice(1, -1)];
        });
        yield `${head},${toJson(whereIs(row)).slice(1, -1)},${tail}${exemption ? `,"exemption":${toJson(exemption)}` : ""}}`;
    }
}

function* programLines(rows: Row[]): Iterable<string> {
    for (const { hit, unit } of rows) {
        const { finding, fixing, exemption } = hit;
        const { id, policy, action } = finding;
        const at = "urn" in hit.at ? undefined : hit.at;
        const isFixable = !!fixing && fixing.when !== "never";
        yield toJson({
            id,
            policy,
            action,
            file: at && shownPath(at.file),
            line: at?.line,
            column: at?.column,
            fixable: isFixable,
            needsBump: isFixable ? fixing.when === "bump" : undefined,
            notFixableBecause: fixing?.when === "never" && action !== "none" ? fixing.reason : undefined,
            project: unit?.name,
            resource: at?.resource,
            place: placeOf(finding),
            certain: isCertain(finding),
            unchecked: hidesHarm(hit) || undefined,
            release: "change" in finding ? finding.change.release : undefined,
            message: messageOf(finding, unit?.kind === "program" ? unit.spellerFor : undefined),
            exemption,
        });
    }
}

/** One line for each resource, with all its outputs that change. */
function* outputLines(rows: Row[]): Iterable<string> {
    for (const [at, same] of groupBy(rows, ({ hit }) => hit.at)) {
        const findings = same.flatMap(({ hit: { finding } }) => (finding.type === "output" ? finding : []));
        const changes = findings.map(({ id, action, output }) => ({ id, action, ...output }));
        const dependents = "urn" in at ? at.dependents : undefined;
        yield toJson({ resource: findings[0]?.resource, ...whereIs(same[0]), changes, dependents });
    }
}

function whereIs({ hit: { at }, unit }: Row): object {
    return "urn" in at ? { urn: at.urn, stack: unit?.name, file: unit?.file, source: parsePosition(at.position) } : {};
}

function isOpenOutput({ finding, state }: Hit): boolean {
    return finding.type === "output" && state === "open";
}

function countBy<Item>(items: Item[], keyOf: (item: Item) => string): Record<string, number> {
    return Object.fromEntries([...groupBy(items, keyOf)].map(([key, { length }]) => [key, length]));
}
