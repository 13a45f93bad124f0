// Applies the config to the drafts, and gives each project its status and the run its exit code.

import { Refusal } from "../fix/splice";
import { BLOCKING } from "../model/policies";
import type {
    FileProblem,
    Fixing,
    ProgramResult,
    ProjectResult,
    ProjectStatus,
    SourceFinding,
} from "../model/program-result";
import type { Exemption } from "../model/settings";
import { isBefore } from "../model/versions";
import type { Draft } from "../source/checks/context";
import { draftOf } from "../source/checks/drafts";
import type { ProjectCheck } from "../source/checks/project";
import type { Workspace } from "../source/projects/workspace";
import { positionOf } from "../source/syntax/positions";
import type { ScanConfig } from "../state/fleet/options";

export class Verdict {
    private readonly result: ProgramResult;

    constructor(
        private readonly config: ScanConfig,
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
            const { at, repair, source, ...finding } = draftOf(problem, { file: "", line: 1, column: 1 });
            this.result.findings.push({
                ...finding,
                at: undefined,
                fixing: { when: "never", reason: "it is in the config" },
            });
        }
    }

    /** A source file serves every stack, so its resources have a URN with an empty stack name. */
    exemptionOf(draft: Draft, { project }: ProjectCheck): Exemption | undefined {
        const urn = `urn:pulumi:::${project.name}::${draft.type ?? ""}::${draft.resource ?? ""}`;
        return this.config.settings.exemptions.covering(draft.source ?? { id: draft.id, policy: draft.policy }, urn);
    }

    /** The drafts that `fix` may act on. */
    open(check: ProjectCheck): Draft[] {
        return check.drafts.filter(
            (draft) => !this.config.disabled.includes(draft.policy) && !this.exemptionOf(draft, check),
        );
    }

    fixingOf({ repair }: Draft): Fixing {
        if (repair instanceof Refusal) return { when: "never", reason: repair.reason };
        if ((this.workspace.owners.get(repair.file) ?? 0) > 1)
            return { when: "never", reason: "several projects share the file" };
        return { when: repair.needsBump ? "bump" : "now" };
    }

    add(check: ProjectCheck): void {
        const { result } = this;
        const own: SourceFinding[] = [];
        const seen = new Set<string>();
        for (const draft of check.drafts) {
            const { id, policy, action, message, certain, unchecked, partial, resource, place, release, link, source } =
                draft;
            const at =
                "start" in draft.at
                    ? { file: draft.at.file.path, ...positionOf(draft.at.file, draft.at.start) }
                    : draft.at;
            const isOnce = source?.type === "gap" && source.scope !== "resource";
            const key = isOnce ? id : `${id} ${at.file} ${at.line} ${at.column} ${place}`;
            if (seen.has(key)) continue;
            seen.add(key);
            const exemption = this.exemptionOf(draft, check);
            const finding = {
                id,
                policy,
                action,
                message,
                certain,
                unchecked,
                partial,
                project: check.project.name,
                at,
                resource,
                place,
                release,
                link,
                fixing: this.fixingOf(draft),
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
