import type { FileProblem, ProgramResult, SourceFinding } from "../../model/program-result";
import { toJson } from "../escape";
import { jsonList } from "../scan-json";
import { worstFirst } from "./findings";
import { shownPath } from "./paths";

export function* programJson(result: ProgramResult): Iterable<string> {
    const { exitCode, target, failOn, disabled, projects } = result;
    const shown = ({ file, reason }: FileProblem): object => ({ file: shownPath(file), cause: reason });
    const [unreadable, skipped] = [result.unreadable.map(shown), result.skipped.map(shown)];
    yield toJson({ formatVersion: 1, exitCode, target, failOn, disabled, unreadable, skipped }).slice(0, -1);
    const lines = projects.map((each) =>
        toJson({
            ...each,
            file: shownPath(each.file),
            dir: shownPath(each.dir),
            origin: each.origin && shownPath(each.origin),
        }),
    );
    yield* jsonList("projects", lines);
    yield* jsonList("findings", worstFirst(result.findings).map(findingLine));
    yield* jsonList("exempted", worstFirst(result.exempted).map(findingLine));
    yield "}\n";
}

function findingLine(finding: SourceFinding): string {
    const {
        id,
        policy,
        action,
        at,
        fixing,
        project,
        resource,
        place,
        certain,
        unchecked,
        release,
        message,
        exemption,
    } = finding;
    return toJson({
        id,
        policy,
        action,
        file: at && shownPath(at.file),
        line: at?.line,
        column: at?.column,
        fixable: fixing.when !== "never",
        needsBump: fixing.when === "never" ? undefined : fixing.when === "bump",
        notFixableBecause: fixing.when === "never" && action !== "none" ? fixing.reason : undefined,
        project,
        resource,
        place,
        certain,
        unchecked: unchecked || undefined,
        release,
        message,
        exemption,
    });
}
