// Works out every edit in memory. Each round is parsed and checked again, so the result needs no further edit.

import { groupBy } from "../model/collections";
import { placeOf } from "../model/finding";
import type { FixResult } from "../model/program-result";
import { Refusal, type Repair } from "../model/repair";
import type { SourceHit } from "../source/checks/hits";
import type { ProgramChecker, ProjectCheck } from "../source/checks/project";
import type { Project } from "../source/projects";
import { readSource } from "../source/syntax/text";
import { type CommandConfig, stateOf } from "../verdict/hit-state";
import { Repairs } from "./repairs";
import { applySplices } from "./splice";
import { VersionBump } from "./version-bump";
import type { Rewrite } from "./write";

/** Edits that touch wait for the next round, so one object takes as many rounds as it has edits. */
const MOST_ROUNDS = 100;

type Planned = Repair & { id: string; key: string; start: number; end: number };

export class Upgrade {
    readonly fixed: FixResult["fixed"] = [];
    readonly versions: VersionBump;
    private readonly originals = new Map<string, string>();

    constructor(
        private readonly checker: ProgramChecker,
        private readonly config: CommandConfig,
        private readonly isBump: boolean,
    ) {
        this.versions = new VersionBump(checker);
    }

    /** Returns the check of the project as the edits leave it. */
    async plan(project: Project): Promise<ProjectCheck> {
        let check = await this.checker.check(project);
        const mended = new Set<string>();
        for (let round = 0; round < MOST_ROUNDS; round++) {
            const repairs = this.repairsOf(check);
            const edited = await this.attempt(check, repairs);
            if (!edited) break;
            const refused = new Set(
                check.hits.filter((hit) => this.repairsFor(check).of(hit) instanceof Refusal).map(keyOf),
            );
            for (const { key } of repairs) if (!refused.has(key)) mended.add(key);
            // A value that cannot be read still looks as if it had its old type.
            const isMended = (hit: SourceHit): boolean =>
                this.repairsFor(edited).of(hit) instanceof Refusal && mended.has(keyOf(hit));
            check = { ...edited, hits: edited.hits.filter((hit) => !isMended(hit)) };
        }
        return this.isBump ? this.bump(check) : check;
    }

    private repairsFor(check: ProjectCheck): Repairs {
        return new Repairs(check, this.checker.workspace, this.config);
    }

    private repairsOf(check: ProjectCheck): Planned[] {
        const repairs = this.repairsFor(check);
        const planned: Planned[] = [];
        for (const hit of check.hits.filter(
            (each) => stateOf(each, check.project.name, this.config).state === "open",
        )) {
            const repair = repairs.of(hit);
            const { id } = hit.finding;
            const { when } = repairs.fixingOf(hit);
            if (
                repair instanceof Refusal ||
                hit.site?.kind === "requirement" ||
                when === "never" ||
                (when === "bump" && !this.isBump)
            )
                continue;
            const start = Math.min(...repair.splices.map((splice) => splice.start));
            const end = Math.max(...repair.splices.map((splice) => splice.end));
            const text = this.textOf(repair.file);
            const changesText = repair.splices.some((splice) => text.slice(splice.start, splice.end) !== splice.text);
            if (changesText) planned.push({ ...repair, id, key: keyOf(hit), start, end });
        }
        return independentOf(planned);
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
        if (!check.checked || this.versions.holdsBack(check)) return check;
        const repairs = this.versions.sourceEdits(check);
        if (repairs.length > 0 && !(await this.attempt(check, repairs))) return check;
        this.versions.raise(check);
        const hits = check.hits.filter((hit) => {
            const [{ id }, repair] = [hit.finding, this.repairsFor(check).of(hit)];
            const isMended = !(repair instanceof Refusal) && hit.site?.kind === "requirement";
            if (isMended) this.fixed.push({ id, file: repair.file });
            return !isMended;
        });
        return { ...check, hits };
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
        const manifests = this.versions.rewrites(onProblem).map((rewrite) => ({ ...rewrite, isManifest: true }));
        return [...sources, ...manifests].filter(({ before, after }) => before !== after);
    }
}

/** Those that can be made in one round. */
function independentOf(planned: Planned[]): Planned[] {
    const reached = new Map<string, number>();
    const freed = new Set<object>();
    return planned
        .toSorted((a, b) => a.start - b.start)
        .filter(({ file, start, end, frees = [] }) => {
            if (start <= (reached.get(file) ?? -1) || frees.some((variable) => freed.has(variable))) return false;
            reached.set(file, end);
            for (const variable of frees) freed.add(variable);
            return true;
        });
}

/** Stays the same when text moves. */
function keyOf({ finding, at }: SourceHit): string {
    return [finding.id, at.file, at.resource, placeOf(finding)].join(" ");
}
