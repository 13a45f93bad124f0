// Collects the checks of projects into a report. It keeps no syntax, so that a large repository fits in memory.

import path from "node:path";
import { gapFinding } from "../../../rules/gaps";
import { measuredUpTo } from "../../compare/measured-range";
import { migratedResources } from "../../compare/state-migrations";
import type { Dataset } from "../../dataset/dataset";
import { distinctBy, groupBy } from "../../model/collections";
import { placeOf } from "../../model/finding";
import { BLOCKING } from "../../model/policies";
import type { Fixing } from "../../model/repair";
import type { FileProblem, Hit, ProgramUnit, Report, SourceLocation } from "../../model/report";
import { isBefore } from "../../model/versions";
import { applyConfig, type CommandConfig } from "../../verdict/hit-state";
import { fails } from "../../verdict/status";
import type { Workspace } from "../projects/workspace";
import { contains } from "../syntax/positions";
import { excerptOf } from "./excerpt";
import type { SourceHit } from "./hits";
import type { ProjectCheck } from "./project";

const BLOCKING_IF_STRICT = BLOCKING.filter((policy) => policy !== "known-bad-release");

export class ProgramVerdict {
    private readonly units: ProgramUnit[] = [];
    private readonly libraries: ProgramUnit[] = [];
    /** For each project that imports code from outside its folder, the files that it runs. */
    private readonly filesOf = new Map<ProgramUnit, string[]>();

    constructor(
        private readonly dataset: Dataset,
        private readonly config: CommandConfig,
        private readonly workspace: Workspace,
    ) {}

    add(check: ProjectCheck, fixingOf: (hit: SourceHit) => Fixing): ProgramUnit {
        const { project, checked, calls, unresolved, unreadOutputs, notes } = check;
        const { name, file, dir, runtime } = project;
        const context = checked?.context;
        const isInside = (problem: FileProblem): boolean => problem.file.startsWith(dir + path.sep);
        const skipped = [...check.skipped, ...this.workspace.skipped.filter(isInside)];
        const found = distinctBy(
            check.hits,
            ({ finding, at }) => `${finding.id} ${at.file} ${at.line} ${at.column} ${placeOf(finding)}`,
        );
        const hits = applyConfig(
            found.map((hit) => keptOf(hit, fixingOf(hit))),
            name,
            this.config,
        );
        const unit: ProgramUnit = {
            kind: "program",
            name,
            file,
            dir,
            runtime,
            versions: context ? [context.from] : [],
            target: context?.to,
            bumpedAt: context && isBefore(context.from, context.running) ? checked?.versionAt : undefined,
            origin: context?.from === context?.version ? checked?.origin : undefined,
            isAtTarget: !!context && !isBefore(context.from, context.to),
            size: calls,
            hits: hits.sort(
                ({ at: a }, { at: b }) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
            ),
            unread: [...check.unreadable, ...this.workspace.unreadable.filter(isInside), ...skipped.map(asSkipped)],
            migratesState: context ? migratedResources(this.dataset, check.resources, context) : [],
            unresolved,
            unreadOutputs,
            notes,
            spellerFor: spellerOf(context?.dialect),
        };
        if (context?.state.stacks.length === 0) this.askForStateOnce(unit, check);
        this.units.push(unit);
        if (project.isLibrary) this.libraries.push(unit);
        else if (check.importedFiles.length > 0) this.filesOf.set(unit, [...project.sources, ...check.importedFiles]);
        return unit;
    }

    finish(): Report<ProgramUnit> {
        const { units, workspace } = this;
        const { settings } = this.config;
        this.shareLibraryHits();
        const [shared, ...others] = new Set(units.flatMap((unit) => unit.target ?? []));
        const target = shared && others.length === 0 ? shared : settings.target;
        const ofUnits = new Set(units.flatMap(({ unread }) => unread.map(({ file }) => file)));
        const isLoose = ({ file }: FileProblem): boolean => !ofUnits.has(file);
        return {
            kind: "program",
            target,
            failOn: this.config.failOn,
            units,
            notices: settings.notices,
            unread: workspace.unreadable.filter(isLoose),
            skipped: workspace.skipped.filter(isLoose),
            measuredUpTo: measuredUpTo(this.dataset, target),
        };
    }

    /** A library's findings are listed once, under its own name. No program that runs that code may be called ready. */
    private shareLibraryHits(): void {
        const hits = groupBy(
            this.libraries.flatMap((library) => library.hits),
            ({ at }) => at.file,
        );
        const unread = groupBy(
            this.libraries.flatMap((library) => library.unread),
            ({ file }) => file,
        );
        for (const [unit, files] of this.filesOf) {
            unit.imported = {
                hits: files.flatMap((file) => hits.get(file) ?? []),
                unread: files.flatMap((file) => unread.get(file) ?? []),
            };
        }
    }

    /** Most such findings turn out to be harmless, so one finding asks for the state in place of them all. */
    private askForStateOnce(unit: ProgramUnit, check: ProjectCheck): void {
        const failing = [...BLOCKING, ...this.config.failOn];
        // `strict` alone does not fail a call over an input that it does not even write.
        const unwritten = new Set(
            check.hits.flatMap(({ site, at }) => (site?.kind === "input" && !site.input?.field ? at : [])),
        );
        const mustFail = (hit: Hit<SourceLocation>): boolean =>
            fails(hit, failing) && !(unwritten.has(hit.at) && fails(hit, BLOCKING_IF_STRICT));
        const waiting = unit.hits.filter((hit) => hit.state === "open" && needsState(hit) && !mustFail(hit));
        const [first] = waiting;
        if (!first) return;
        for (const hit of waiting) hit.state = "needs-state";
        const finding = gapFinding({
            kind: "state-not-given",
            hidden: [...new Set(waiting.map((hit) => hit.finding.id))],
        });
        const hit: Hit<SourceLocation> = { finding, at: { file: unit.file, line: 1, column: 1 }, state: "open" };
        unit.hits.push(...applyConfig([hit], unit.name, this.config));
    }
}

function keptOf({ finding, at, state, span, site }: SourceHit, fixing: Fixing): Hit<SourceLocation> {
    const call = site?.kind === "input" ? site.inputs.call : undefined;
    const excerpt = span && excerptOf(span, call && contains(call, span) ? call : span);
    return { finding, at, state, fixing, excerpt };
}

/** A function of its own, so that the closure holds the dialect and not the whole check. */
function spellerOf(dialect: Pick<ProgramUnit, "spellerFor"> | undefined): ProgramUnit["spellerFor"] {
    return (subject) => dialect?.spellerFor(subject);
}

function needsState({ finding }: Hit): boolean {
    if (finding.type !== "change" || finding.action === "none" || !finding.doubt) return false;
    const { doubt, change } = finding;
    if (doubt.kind === "state-may-have-it") return !!change.note?.settledBy;
    return doubt.kind === "no-state" || ("settledBy" in doubt && !!doubt.settledBy);
}

function asSkipped(problem: FileProblem): FileProblem {
    return { ...problem, isSkipped: true };
}
