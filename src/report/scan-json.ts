import type { Finding, OutputFinding } from "../model/finding";
import { isUnchecked } from "../model/finding";
import { parsePosition } from "../model/position";
import type { Hits, ScanResult, Subject } from "../model/scan-result";
import { toJson } from "./escape";
import { worstFirst } from "./ranking";

/** One finding a line, made as it is written, because a fleet can have hundreds of thousands. */
export function* scanJson(result: ScanResult): Iterable<string> {
    const { target, fromVersion, measuredUpTo, failOn, advice, disabled, unreadable, skipped } = result;
    const head = {
        formatVersion: 1,
        exitCode: result.exitCode,
        target,
        fromVersion,
        measuredUpTo,
        rehearsed: result.rehearsed || undefined,
        recommendedTarget: advice?.recommended,
        targetAdvice: advice && { earlier: advice.earlier, later: advice.later, unfixed: advice.unfixed },
        route: result.route,
        failOn,
        disabled,
        unreadable,
        skipped,
    };
    yield toJson(head).slice(0, -1);
    yield* jsonList("stacks", result.stacks.map(toJson));
    yield* jsonList("findings", findingLines(worstFirst(result.findings)));
    yield* jsonList("exempted", findingLines(worstFirst(result.exempted)));
    yield* jsonList("outputsToCheck", outputLines(result));
    if (result.unused.length > 0) yield* jsonList("unusedExemptions", result.unused.map(toJson));
    if (result.progress) {
        const { target, isFirstVersion, ...lists } = result.progress;
        yield `,\n"since":${toJson({ target }).slice(0, -1)}`;
        for (const [key, findings] of Object.entries(lists)) yield* jsonList(key, findings.map(toJson));
        yield "}";
    }
    yield "}\n";
}

/** A further key of an object that is being written. */
export function* jsonList(key: string, lines: Iterable<string>): Iterable<string> {
    let separator = "";
    yield `,\n"${key}":[`;
    for (const line of lines) {
        yield `${separator}\n${line}`;
        separator = ",";
    }
    yield "\n]";
}

function* findingLines(all: (Hits<Finding | OutputFinding> & { exemption?: unknown })[]): Iterable<string> {
    for (const { finding, subjects, exemption } of all) {
        const { id, policy, action, message } = finding;
        const impact = finding.type === "change" ? finding : undefined;
        const head = toJson({ id, policy, action }).slice(0, -1);
        const tail = toJson({
            places: impact?.places ?? [],
            certain: !impact?.doubt,
            unchecked: isUnchecked(finding) || undefined,
            rehearsal:
                impact?.change.kind === "plugin-replaces" || impact?.change.kind === "plugin-rejects" || undefined,
            from: impact?.versions.from,
            release: impact?.change.release,
            fixedIn: impact?.change.fixedIn,
            message,
            exemption,
        }).slice(1);
        for (const subject of subjects) yield `${head},${toJson(whereIs(subject)).slice(1, -1)},${tail}`;
    }
}

function* outputLines({ outputs }: ScanResult): Iterable<string> {
    for (const { resource, findings, subjects } of outputs) {
        const changes = findings.map(({ id, action, output }) => ({ id, action, ...output }));
        for (const subject of subjects)
            yield toJson({ resource, ...whereIs(subject), changes, dependents: subject.dependents });
    }
}

function whereIs({ urn, stack, position }: Subject): object {
    return { urn, stack: stack?.name, file: stack?.file, source: parsePosition(position) };
}
