// Works out every edit in memory. Each round is parsed and checked again, so the result needs no further edit.
import { moveGoImport } from "../fix/names";
import { applySplices, Refusal, replace, type Splice } from "../fix/splice";
import type { Rewrite } from "../fix/write";
import { groupBy } from "../model/collections";
import { InputError } from "../model/errors";
import type { FixResult } from "../model/program-result";
import { isBefore, majorOf, normalizeVersion } from "../model/versions";
import type { Project, TextEdit } from "../readers/projects/project";
import { libraryAt } from "../readers/source/libraries";
import { type SourceFile, textOf } from "../readers/source/syntax";
import { readSource } from "../readers/source/text";
import type { Draft, Repair } from "./context";
import type { ProgramChecker, ProjectCheck } from "./project";
import type { Verdict } from "./verdict";

/** Edits that touch wait for the next round, so one object takes as many rounds as it has edits. */
const MOST_ROUNDS = 100;

type Planned = Repair & { id: string; key: string; start: number; end: number };

export class Upgrade {
    readonly fixed: FixResult["fixed"] = [];
    readonly installs = new Map<string, FixResult["installs"][number]>();
    readonly left: FixResult["left"] = [];
    private readonly originals = new Map<string, string>();
    /** The projects of a workspace can ask for the same edit. */
    private readonly manifestEdits = new Map<string, TextEdit>();

    constructor(
        private readonly checker: ProgramChecker,
        private readonly verdict: Verdict,
        private readonly isBump: boolean,
    ) {}

    /** Returns the check of the project as the edits leave it. */
    async plan(project: Project): Promise<ProjectCheck> {
        let check = await this.checker.check(project);
        const mended = new Set<string>();
        for (let round = 0; round < MOST_ROUNDS; round++) {
            const repairs = this.repairsOf(check);
            const edited = await this.attempt(check, repairs);
            if (!edited) break;
            const refused = new Set(check.drafts.filter(({ repair }) => repair instanceof Refusal).map(keyOf));
            for (const { key } of repairs) if (!refused.has(key)) mended.add(key);
            // A value that cannot be read still looks as if it had its old type.
            const isMended = (draft: Draft): boolean => draft.repair instanceof Refusal && mended.has(keyOf(draft));
            check = { ...edited, drafts: edited.drafts.filter((draft) => !isMended(draft)) };
        }
        return this.isBump ? this.bump(check) : check;
    }

    private repairsOf(check: ProjectCheck): Planned[] {
        const planned: Planned[] = [];
        for (const draft of this.verdict.open(check)) {
            const { repair, id } = draft;
            const { when } = this.verdict.fixingOf(draft);
            if (repair instanceof Refusal || repair.isManifest || when === "never" || (when === "bump" && !this.isBump))
                continue;
            const start = Math.min(...repair.splices.map((splice) => splice.start));
            const end = Math.max(...repair.splices.map((splice) => splice.end));
            const touches = planned.some(
                (other) => other.file === repair.file && other.start <= end && start <= other.end,
            );
            const text = this.textOf(repair.file);
            if (!touches && repair.splices.some((splice) => text.slice(splice.start, splice.end) !== splice.text))
                planned.push({ ...repair, id, key: keyOf(draft), start, end });
        }
        return planned;
    }

    /** Undefined if nothing was edited. Text that no longer parses is taken back, and is a problem of `check`. */
    private async attempt(
        check: ProjectCheck,
        repairs: (Omit<Repair, "needsBump"> & { id?: string })[],
    ): Promise<ProjectCheck | undefined> {
        if (repairs.length === 0) return undefined;
        const earlier = new Map<string, string>();
        for (const [file, own] of groupBy(repairs, (repair) => repair.file)) {
            earlier.set(file, this.textOf(file));
            this.checker.edited.set(
                file,
                applySplices(
                    this.textOf(file),
                    own.flatMap(({ splices }) => splices),
                ),
            );
        }
        const after = await this.checker.check(check.project);
        const broken = after.unreadable.filter(({ file }) => earlier.has(file));
        if (broken.length === 0) {
            for (const { id, file } of repairs) if (id) this.fixed.push({ id, file });
            return after;
        }
        for (const [file, text] of earlier) this.checker.edited.set(file, text);
        check.unreadable.push(
            ...broken.map(({ file }) => ({
                file,
                reason: "an edit to it would not parse, which is a fault in the command",
            })),
        );
        return undefined;
    }

    private async bump(check: ProjectCheck): Promise<ProjectCheck> {
        const { project, checked } = check;
        if (!checked) return check;
        const { to, isGuess, running, facts } = checked.context;
        const files = checked.program.files;
        const obstacle = [
            check.unreadable.length > 0 && "some of its files could not be read",
            isGuess && "its version is not known",
            isBefore(to, running) && "it is past the target",
            files.some((file) => (this.checker.workspace.owners.get(file.path) ?? 0) > 1) &&
                "it shares files with another project",
        ].find(Boolean);
        if (obstacle) {
            this.left.push({ file: project.file, reason: `its version was not changed, because ${obstacle}` });
            return check;
        }
        const repairs = files
            .map((file) => ({ file: file.path, splices: versionSplices(file, to) }))
            .filter(({ splices }) => splices.length > 0);
        if (repairs.length > 0 && !(await this.attempt(check, repairs))) return check;
        if (project.runtime === "yaml" && files.every(({ versions }) => versions.length === 0)) {
            this.left.push({
                file: project.file,
                reason: `it names no version of gcp. Run \`pulumi plugin install resource gcp ${to}\``,
            });
        }
        const { edits, install, left } = this.checker.dependencies.bump(project, to, facts.leastVersions(to));
        for (const edit of edits) this.manifestEdits.set(`${edit.file} ${edit.start}`, edit);
        if (install) this.installs.set(`${install.dir} ${install.command}`, install);
        this.left.push(...left);
        const isMended = ({ repair }: Draft): boolean => !(repair instanceof Refusal) && !!repair.isManifest;
        for (const { id, repair } of check.drafts.filter(isMended))
            this.fixed.push({ id, file: (repair as Repair).file });
        return { ...check, drafts: check.drafts.filter((draft) => !isMended(draft)) };
    }

    private textOf(file: string): string {
        if (!this.originals.has(file)) this.originals.set(file, readSource(file));
        return this.checker.edited.get(file) ?? this.originals.get(file) ?? "";
    }

    /** Source files come first, so that a run that is cut short leaves the version, and can be run again. */
    rewrites(onProblem: (file: string, reason: string) => void): (Rewrite & { isManifest: boolean })[] {
        const sources = [...this.checker.edited].map(([file, after]) => ({
            file,
            before: this.originals.get(file) ?? "",
            after,
            isManifest: false,
        }));
        const manifests = [...groupBy(this.manifestEdits.values(), ({ file }) => file)].flatMap(([file, edits]) => {
            try {
                const before = readSource(file);
                return [{ file, before, after: applySplices(before, edits), isManifest: true }];
            } catch (error) {
                if (!(error instanceof InputError)) throw error;
                onProblem(file, error.message);
                return [];
            }
        });
        return [...sources, ...manifests].filter(({ before, after }) => before !== after);
    }
}

/** Stays the same when text moves. */
function keyOf({ id, at, resource, place }: Draft): string {
    return [id, "start" in at ? at.file.path : at.file, resource, place].join(" ");
}

/** Go names the major version in each import, and YAML the release in each `version` option. */
function versionSplices({ language, imports, versions }: SourceFile, to: string): Splice[] {
    const ofGcp = imports.filter(({ module }) => {
        const library = language === "go" ? libraryAt(language, module) : undefined;
        return library?.kind === "library" && library.of === "gcp";
    });
    const distinct = new Map(versions.map((span) => [span.start, span]));
    const raised = [...distinct.values()].flatMap((span) => {
        const [written = ""] = /\d[\w.+-]*/.exec(textOf(span)) ?? [];
        const version = normalizeVersion(written);
        return version && isBefore(version, to) ? [replace(span, textOf(span).replace(written, to))] : [];
    });
    return [...ofGcp.flatMap((node) => moveGoImport(node, majorOf(to))), ...raised];
}
