// Works out everything that one run of `fix` does, without writing a file.
import { messageOf } from "../../rules/message";
import { ProgramFacts } from "../compare/program/facts";
import { distinctBy } from "../model/collections";
import { isCertain } from "../model/finding";
import type { FixPlan, OpenDecision } from "../model/fix-result";
import { Refusal } from "../model/repair";
import type { FileProblem } from "../model/report";
import { isBefore } from "../model/versions";
import type { ProgramChecker, ProjectCheck } from "../source/checks/project";
import { ProgramVerdict } from "../source/checks/unit";
import { versionsOf } from "../source/checks/versions";
import { FileError } from "../source/projects/files";
import type { Project } from "../source/projects/project";
import type { CommandConfig } from "../verdict/hit-state";
import { Answers } from "./decisions";
import { Editor } from "./editor";
import { causesOfHold, groupsOf } from "./holds";
import { ACCEPTED } from "./input-repairs";
import { RETAINED, removalOf } from "./removal";
import { Repairs } from "./repairs";
import { bumpRewrites, planBump, type VersionEdit } from "./version-bump";
import type { Rewrite } from "./write";

export interface FixRequest {
    bump?: boolean;
    force?: boolean;
    /** Each is `ID=VALUE`. */
    decide?: string[];
    whyNotWritable(file: string): string | undefined;
}

/** Source files come first in `rewrites`, so that a run that is cut short leaves the version, and can be run again. */
export async function planFix(
    checker: ProgramChecker,
    config: CommandConfig,
    request: FixRequest,
): Promise<FixPlan & { rewrites: (Rewrite & { isManifest: boolean })[] }> {
    checker.edited.clear();
    const run = new FixRun(checker, config, request);
    const projects = [...checker.workspace.projects, ...checker.workspace.libraries];
    const sharedFilesOf = (project: Project): string[] => [...run.bumpOf(project).manifests, ...project.sources];
    const groups = request.bump ? groupsOf(projects, sharedFilesOf) : projects.map((project) => [project]);
    for (const group of groups) await run.add(group);
    return run.finish();
}

class FixRun {
    private readonly answers: Answers;
    private readonly editor: Editor;
    private readonly verdict: ProgramVerdict;
    private readonly facts: ProgramFacts;
    private readonly bumps: VersionEdit[] = [];
    private readonly decisions = new Map<string, OpenDecision>();
    private readonly plan: Pick<FixPlan, "fixed" | "held" | "removals"> = { fixed: [], held: [], removals: [] };

    constructor(
        private readonly checker: ProgramChecker,
        private readonly config: CommandConfig,
        private readonly request: FixRequest,
    ) {
        this.facts = new ProgramFacts(checker.dataset);
        this.answers = new Answers(request.decide);
        this.editor = new Editor(checker, (check) => this.repairsOf(check), request.whyNotWritable);
        this.verdict = new ProgramVerdict(checker.dataset, config, checker.workspace);
    }

    /** The projects of a group share their version. */
    async add(group: Project[]): Promise<void> {
        const today: Repairs[] = [];
        for (const project of group) {
            const check = await this.checker.check(project);
            this.answers.validate(check);
            today.push(await this.editor.edit(this.repairsOf(check), false));
        }
        const bumped = this.request.bump ? await this.bump(today) : undefined;
        for (const repairs of bumped ?? today) this.report(repairs, !!bumped);
    }

    finish(): Awaited<ReturnType<typeof planFix>> {
        const { editor, bumps, plan } = this;
        this.answers.assertAllUsed();
        const manifests = bumpRewrites(bumps, this.checker.edited).map((rewrite) => ({ ...rewrite, isManifest: true }));
        const isSource = ({ file }: Rewrite): boolean => !manifests.some((manifest) => manifest.file === file);
        const sources = editor
            .rewrites()
            .filter(isSource)
            .map((rewrite) => ({ ...rewrite, isManifest: false }));
        return {
            ...plan,
            after: this.verdict.finish(),
            fixed: [...editor.history.flatMap(({ file, ids }) => ids.map((id) => ({ id, file }))), ...plan.fixed],
            decisions: [...this.decisions.values()],
            installs: distinct(bumps.flatMap(({ installs }) => installs)),
            reminders: distinct(bumps.flatMap(({ reminders }) => reminders)),
            rewrites: [...sources, ...manifests].filter(({ before, after }) => before !== after),
        };
    }

    bumpOf(project: Project): VersionEdit {
        const { dependencies, settings, edited } = this.checker;
        try {
            const { target } = versionsOf(project, dependencies, settings, undefined);
            return planBump(dependencies, project, target, this.facts.leastVersions(target), edited);
        } catch (error) {
            if (!(error instanceof FileError)) throw error;
            const blockers = [{ file: error.file, reason: error.reason }];
            return { manifests: [error.file], edits: [], blockers, installs: [], reminders: [] };
        }
    }

    /** Makes the version change and every edit that needs it. Undefined if it made none of them. */
    private async bump(today: Repairs[]): Promise<Repairs[] | undefined> {
        const { editor, checker, request } = this;
        const start = editor.history.length;
        const bumped: Repairs[] = [];
        for (const repairs of today) bumped.push(await editor.moveImports(await editor.edit(repairs, true)));

        const users = bumped
            .map(({ check }) => check)
            .filter(({ checked, hits, unreadable }) => checked || hits.length + unreadable.length > 0);
        const bumps = users.map(({ project }) => this.bumpOf(project));
        const isChange =
            editor.history.length > start || bumps.some(({ edits, blockers }) => edits.length + blockers.length > 0);
        const manifests = [...new Set(bumps.flatMap((bump) => bump.manifests))];
        const files = manifests.length > 0 ? manifests : users.map(({ project }) => project.file);
        const newer = users.filter(({ checked }) => checked && isBefore(checked.context.to, checked.context.running));
        const to = users[0]?.checked?.context.to ?? checker.settings.target;
        const isUnknown = !checker.dataset.sdk.versions.includes(to);
        const causes = distinct<FileProblem>([
            ...(isUnknown
                ? files.map((file) => ({ file, reason: `${to} is not a release that this tool knows` }))
                : []),
            ...newer.map(({ project }) => ({ file: project.file, reason: "it is past the target" })),
            ...bumps.flatMap(({ blockers }) => blockers),
            ...bumps
                .flatMap(({ edits }) => edits)
                .flatMap(({ file }) => {
                    const reason = request.whyNotWritable(file);
                    return reason ? { file, reason } : [];
                }),
            ...bumped.flatMap((repairs) => causesOfHold(repairs, checker.workspace)),
        ]);
        // Not even `--force` makes a downgrade.
        const isForced = !!request.force && newer.length === 0;
        if (isChange && causes.length > 0) this.plan.held.push({ files, causes, isForced, isUnknown });
        if (!isChange || causes.length === 0 || isForced) {
            this.bumps.push(...bumps);
            return bumped;
        }
        editor.undoTo(start);
        // A file that could not take the bump's edits stays a problem of its project.
        for (const [index, { check }] of today.entries())
            check.unreadable = bumped[index]?.check.unreadable ?? check.unreadable;
        return undefined;
    }

    private report(repairs: Repairs, isBumped: boolean): void {
        const { check } = repairs;
        const hits = check.hits.filter((hit) => {
            const { finding, site, at } = hit;
            const repair = repairs.of(hit);
            if (isBumped && site?.kind === "requirement" && site.isRaised) {
                this.plan.fixed.push({ id: finding.id, file: at.file });
                return false;
            }
            // The steps include an exemption, and are still needed after it.
            const removal = removalOf(hit, check, repair === RETAINED);
            if (removal) this.plan.removals.push(removal);
            if (repair instanceof Refusal && repair.decision && repairs.isOpen(hit) && isCertain(finding)) {
                const message = messageOf(finding, (subject) => check.checked?.context.dialect.spellerFor(subject));
                const open = this.decisions.get(finding.id) ?? { ...repair.decision, message, places: 0 };
                this.decisions.set(finding.id, { ...open, places: open.places + 1 });
            }
            return repair !== ACCEPTED;
        });
        this.verdict.add({ ...check, hits }, repairs.fixingOf);
    }

    private repairsOf(check: ProjectCheck): Repairs {
        return new Repairs(check, this.checker.workspace, this.config, this.answers);
    }
}

function distinct<Item>(items: Item[]): Item[] {
    return distinctBy(items, (item) => JSON.stringify(item));
}
