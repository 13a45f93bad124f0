import { existsSync } from "node:fs";
import path from "node:path";
import { isUnchecked } from "../model/finding";
import { isInLibrary, parsePosition } from "../model/position";
import type { ScanResult, Subject } from "../model/scan-result";
import { projectOf } from "../model/urns";
import { sarifName, sarifText } from "./escape";
import { type Alert, sarifLog } from "./github/sarif";
import { worstFirst } from "./ranking";
import { countOf } from "./scan-findings";
import { adviceSentences, measuredSentence } from "./sentences";

export interface Repository {
    root: string;
    /** Each Pulumi project's `Pulumi.yaml`, by the project's name. */
    projects: ReadonlyMap<string, string>;
    config: string | undefined;
}

/** A finding that asks for nothing opens no alert, unless `all` is set or it fails the scan. */
export function scanSarif(result: ScanResult, repository: Repository, all: boolean): Iterable<string> {
    const { failOn, exitCode } = result;
    const reported = worstFirst(result.findings).filter(
        ({ finding }) => all || finding.action !== "none" || failOn.includes(finding.policy),
    );
    const placed = reported.flatMap(({ subjects }) => subjects.filter(ownLineOf));
    const projects = new Set(placed.map(({ urn }) => projectOf(urn)));
    const missing = [...projects].filter((project) => !repository.projects.has(project));
    const guess = (project: string): string => path.join(repository.root, projects.size > 1 ? project : "");

    const alerts = function* (): Iterable<Alert> {
        for (const { finding, subjects } of reported) {
            const { id, policy, action, message } = finding;
            const isError = isUnchecked(finding) || failOn.includes(policy);
            for (const subject of subjects) {
                const { urn, stack } = subject;
                yield {
                    id,
                    policy,
                    urn,
                    level: isError ? "error" : action === "none" ? "note" : "warning",
                    text: urn ? `${sarifText(message)} Resource: ${sarifName(urn)}` : sarifName(message),
                    at: placeOf(subject, repository, guess),
                    identity: urn,
                    link: finding.type === "change" ? finding.change.note?.links[0] : undefined,
                    properties: { action, stack: stack?.name },
                };
            }
        }
    };
    const idle = countOf(result.findings) - countOf(reported);
    return sarifLog({
        root: repository.root,
        exitCode,
        alerts: alerts(),
        exempted: countOf(result.exempted),
        problems: result.unreadable.map(({ file, cause }) => ({ file, text: `Cannot scan ${file}: ${cause}.` })),
        notes: [
            ...adviceSentences(result),
            ...measuredSentence(result),
            ...(idle > 0 ? [`Left out the findings that ask for nothing (${idle}). --all includes them.`] : []),
            ...(missing.length > 0
                ? [`Paths are a guess for projects that the repository lacks or has twice: ${missing.join(", ")}.`]
                : []),
        ],
    });
}

function ownLineOf({ position }: Subject): { file: string; line: number } | undefined {
    const source = parsePosition(position);
    return source && !isInLibrary(source.file) ? source : undefined;
}

/** The program's line where state has it. Else the state file, or the project's file where state is not in the repository. */
function placeOf(
    subject: Subject,
    { root, projects, config }: Repository,
    guess: (project: string) => string,
): Alert["at"] {
    const { stack, urn } = subject;
    if (!stack) return { file: config ?? root };
    const projectFile = projects.get(projectOf(urn));
    const source = ownLineOf(subject);
    if (source)
        return {
            ...source,
            file: path.join(projectFile ? path.dirname(projectFile) : guess(projectOf(urn)), source.file),
        };
    const isInRepository = (): boolean => !path.relative(root, stack.file).startsWith("..") && existsSync(stack.file);
    return { file: projectFile && !isInRepository() ? projectFile : stack.file };
}
