// Applies the config to the hits, and gives each project its status and the run its exit code.

import { messageOf } from "../../rules/message";
import { fixingFor } from "../fix/repairs";
import { type AnyFinding, isCertain, isUnchecked, placeOf } from "../model/finding";
import { BLOCKING } from "../model/policies";
import type { FileProblem, ProgramResult, ProjectResult, ProjectStatus, SourceFinding } from "../model/program-result";
import type { Exemption } from "../model/settings";
import { isBefore } from "../model/versions";
import type { SourceHit } from "../source/checks/hits";
import type { ProjectCheck } from "../source/checks/project";
import type { Workspace } from "../source/projects/workspace";
import type { ScanConfig } from "../state/fleet/options";
import { stateOf } from "./hit-state";

export class Verdict {
    private readonly result: ProgramResult;

    constructor(
        readonly config: ScanConfig,
        private readonly workspace: Workspace,
    ) {
        const { failOn, settings } = config;
        const [unreadable, skipped] = [[...workspace.unreadable], [...workspace.skipped]];
        this.result = {
            target: settings.target,
            failOn,
            exitCode: 0,
            projects: [],
            findings: [],
            exempted: [],
            disabled: {},
            unreadable,
            skipped,
        };
        for (const problem of settings.notices) {
            this.result.findings.push({
                ...rowOf(problem),
                at: undefined,
                fixing: { when: "never", reason: "it is in the config" },
            });
        }
    }

    exemptionOf(hit: SourceHit, { project }: ProjectCheck): Exemption | undefined {
        return stateOf(hit, project.name, this.config).exemption;
    }

    /** The hits that `fix` may act on. */
    open(check: ProjectCheck): SourceHit[] {
        return check.hits.filter(
            (hit) => !this.config.disabled.includes(hit.finding.policy) && !this.exemptionOf(hit, check),
        );
    }

    add(check: ProjectCheck): void {
        const { result } = this;
        const own: SourceFinding[] = [];
        const seen = new Set<string>();
        const fixingOf = fixingFor(check, this.workspace, this.config);
        for (const hit of check.hits) {
            const { at, finding: source } = hit;
            const { id, policy } = source;
            const isOnce = source.type === "gap" && source.scope !== "resource";
            const key = isOnce ? id : `${id} ${at.file} ${at.line} ${at.column} ${placeOf(source)}`;
            if (seen.has(key)) continue;
            seen.add(key);
            const exemption = this.exemptionOf(hit, check);
            const finding = {
                ...rowOf(source),
                message: messageOf(source, (subject) => check.checked?.context.dialect.spellerFor(subject)),
                project: check.project.name,
                at,
                resource: at.resource,
                fixing: fixingOf(hit),
                exemption,
            };
            if (this.config.disabled.includes(policy)) result.disabled[policy] = (result.disabled[policy] ?? 0) + 1;
            else (exemption ? result.exempted : own).push(finding);
        }
        for (const finding of own) result.findings.push(finding);
        result.unreadable.push(...check.unreadable);
        result.skipped.push(...check.skipped);
        result.projects.push(this.summaryOf(check, own));
    }

    private summaryOf(check: ProjectCheck, findings: SourceFinding[]): ProjectResult {
        const { project, checked, calls, unresolved, unreadOutputs, notes } = check;
        const { name, file, dir, runtime } = project;
        const origin = checked?.context.from === checked?.context.version ? checked?.origin : undefined;
        return {
            name,
            file,
            dir,
            runtime,
            status: this.statusOf(check, findings),
            from: checked?.context.from,
            origin,
            calls,
            unresolved,
            unreadOutputs,
            notes,
        };
    }

    private statusOf(
        { project, checked, unreadable, skipped, calls }: ProjectCheck,
        findings: SourceFinding[],
    ): ProjectStatus {
        const asking = findings.filter(({ action, policy }) => action !== "none" && policy !== "coverage");
        if (asking.some(({ policy }) => BLOCKING.includes(policy))) return "needs-fixes";
        const isInside = ({ file }: FileProblem): boolean => file.startsWith(`${project.dir}/`);
        const isCut =
            [...unreadable, ...skipped].length > 0 ||
            [...this.workspace.unreadable, ...this.workspace.skipped].some(isInside);
        const isPartial = ({ unchecked, partial }: SourceFinding): boolean => !!(unchecked || partial);
        if (isCut || findings.some(isPartial)) return "not-fully-checked";
        if (asking.length > 0) return "review";
        if (!checked) return "no-gcp";
        if (!isBefore(checked.context.from, checked.context.to)) return "at-target";
        return calls > 0 ? "ready" : "no-gcp";
    }

    finish(unwritten: FileProblem[] = []): ProgramResult {
        const { result } = this;
        result.unreadable.push(...unwritten);
        const distinct = (problems: FileProblem[]): FileProblem[] => [
            ...new Map(problems.map((each) => [`${each.file} ${each.reason}`, each])).values(),
        ];
        const fails = ({ policy }: SourceFinding): boolean => result.failOn.includes(policy);
        const couldNotCheck = result.unreadable.length > 0 || result.findings.some(({ unchecked }) => unchecked);
        const exitCode = couldNotCheck ? 2 : result.findings.some(fails) ? 1 : 0;
        return { ...result, exitCode, unreadable: distinct(result.unreadable), skipped: distinct(result.skipped) };
    }
}

function rowOf(finding: AnyFinding): Omit<SourceFinding, "at" | "fixing"> {
    const { id, policy, action, message } = finding;
    return {
        id,
        policy,
        action,
        message,
        certain: isCertain(finding),
        unchecked: isUnchecked(finding),
        partial: finding.type === "gap" && finding.loss === "partial",
        place: placeOf(finding),
        release: "change" in finding ? finding.change.release : undefined,
        link: finding.type === "change" ? finding.change.note?.links[0] : undefined,
    };
}
