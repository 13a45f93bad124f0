// Checks one project, from its files or from the edited text that `fix` holds for them.
import { gapFinding } from "../../../rules/gaps";
import { changesBetween } from "../../compare/changes";
import { ProgramFacts } from "../../compare/program/facts";
import type { Dataset } from "../../dataset/dataset";
import { Analyzer } from "../../engine/analyzer";
import { startingPoint } from "../../engine/starting-point";
import type { Change } from "../../model/change";
import { remembered } from "../../model/collections";
import { InputError } from "../../model/errors";
import type { Gap } from "../../model/gap";
import { PROVIDER } from "../../model/names";
import type { FileProblem, SourceLocation } from "../../model/report";
import type { Stack } from "../../model/use";
import { isBefore } from "../../model/versions";
import type { Settings } from "../../verdict/settings";
import { FileTree } from "../imports/file-tree";
import { ImportGraph } from "../imports/graph";
import { missingImports } from "../imports/missing";
import { languageOfRuntime } from "../languages";
import { Dialect } from "../languages/dialect";
import type { Language } from "../languages/language";
import { Dependencies } from "../projects/dependencies";
import { FileError } from "../projects/files";
import type { Project } from "../projects/project";
import { readStackConfigs } from "../projects/stack-config";
import { findWorkspace, type Workspace } from "../projects/workspace";
import { type Program, ProgramReader } from "../syntax/program";
import { sdkUsesOf } from "../syntax/sdk-uses";
import { checkUses } from "./calls";
import type { Context } from "./context";
import { hitOf, type SourceHit } from "./hits";
import { withOtherStarts } from "./other-starts";
import { notesOn, unreadOutputsOf } from "./remarks";
import { type SavedState, savedStateOf } from "./saved-state";
import { checkProviderConfig, checkRequirements, providerInputsOf } from "./surroundings";
import { type ProjectVersions, versionsOf } from "./versions";

export interface ProjectCheck {
    project: Project;
    hits: SourceHit[];
    /** Files and lines that could not be read, and those that were not tried. Either keeps the project from being ready. */
    unreadable: FileProblem[];
    skipped: FileProblem[];
    /** Missing where the project does not use gcp, or could not be read. */
    checked?: { program: Program; context: Context; origin: string | undefined; versionAt: SourceLocation };
    /** Files that it imports from outside its own sources. */
    importedFiles: string[];
    /** The types of the resources that it makes, as in `storage.Bucket`. */
    resources: string[];
    calls: number;
    unresolved: number;
    unreadOutputs: string[];
    notes: string[];
}

export class ProgramChecker {
    readonly workspace: Workspace;
    readonly dependencies: Dependencies;
    /** Text that takes the place of a file's own. */
    readonly edited = new Map<string, string>();
    // What follows is worked out once, and serves every project.
    private readonly facts: ProgramFacts;
    private readonly tree: FileTree;
    private readonly changes = new Map<string, Change[]>();
    private readonly analyzers = new Map<string, Analyzer>();
    private readonly dialects = new Map<string, Dialect>();
    private readonly readers = new Map<Language, ProgramReader>();

    constructor(
        readonly dataset: Dataset,
        readonly settings: Settings,
        folders: string[],
        private readonly stacks: Stack[],
    ) {
        this.facts = new ProgramFacts(dataset);
        this.dependencies = new Dependencies(dataset.sdk.versions);
        this.workspace = findWorkspace(folders, this.dependencies);
        const { projects, libraries, owners } = this.workspace;
        const aliases = (): string[] =>
            [...projects, ...libraries].flatMap((project) => this.dependencies.aliasesOf(project));
        this.tree = new FileTree(new Set(owners.keys()), aliases, this.dependencies.listings);
    }

    async check(project: Project): Promise<ProjectCheck> {
        const lists = { hits: [], unreadable: [], skipped: [], resources: [], unreadOutputs: [], notes: [] };
        const result: ProjectCheck = { project, importedFiles: [], calls: 0, unresolved: 0, ...lists };
        const language = languageOfRuntime(project.runtime);
        try {
            if (language) await this.checkProgram(language, result);
            else if (this.dependencies.mayUseGcp(project)) {
                const gap = gapFinding({ kind: "language-unread", runtime: project.runtime });
                result.hits.push(hitOf(gap, this.versionAt(project)));
            }
        } catch (error) {
            result.unreadable.push(problemWith(project, error));
        }
        return result;
    }

    private async checkProgram(language: Language, result: ProjectCheck): Promise<void> {
        const { project } = result;
        const { dependencies } = this;
        const reader = remembered(
            this.readers,
            language,
            () => new ProgramReader(new ImportGraph(language, this.tree), this.edited),
        );
        const program = await reader.read(project.sources, project.parsed);
        result.unreadable.push(...program.unreadable);
        result.importedFiles = program.importedFiles;
        const uses = sdkUsesOf(program);
        if (uses.mentions.length + uses.unread.length === 0 && !dependencies.gcpOf(project)) return;

        const { configs, problems } = readStackConfigs(project, dependencies.listings);
        const state = savedStateOf(project.name, project.isLibrary ? [] : this.stacks, configs);
        const versions = versionsOf(project, dependencies, this.settings, state.oldestVersion);
        const { context, gaps } = this.contextOf(versions, program, state);
        const startingAt = (release: string): Context => {
            const version = isBefore(context.running, release) ? release : context.running;
            const other = this.contextOf({ ...versions, version, deployedVersion: release }, program, state);
            return { ...other.context, providerConfigs: context.providerConfigs };
        };
        const hasOwnProvider = uses.calls.some(({ path }) => context.dialect.subjectAt(path)?.name === PROVIDER);
        if (!hasOwnProvider) context.providerConfigs = configs.map(providerInputsOf);

        const versionAt = this.versionAt(project);
        const { hits, ...counts } = checkUses(uses, context);
        Object.assign(result, counts, { checked: { program, context, origin: context.origin, versionAt } });
        result.unreadable.push(...problems);
        result.skipped.push(...missingImports(program, project.root));
        result.hits = [
            ...gaps.map((gap) => hitOf(gapFinding(gap), versionAt)),
            ...withOtherStarts(hits, uses, program, context, startingAt),
            ...(project.isLibrary ? [] : checkProviderConfig(configs, versionAt, context)),
            ...checkRequirements(project, dependencies, context),
        ];
        result.unreadOutputs = unreadOutputsOf(result.hits, context);
        result.notes = notesOn(result, uses, this.stacks.length > 0 && !project.isLibrary);
    }

    private contextOf(
        versions: ProjectVersions,
        program: Program,
        state: SavedState,
    ): { context: Context; gaps: Gap[] } {
        const { dataset, facts } = this;
        const { language } = program.graph;
        const { target, version, deployedVersion } = versions;
        const analyzer = remembered(this.analyzers, target, () => new Analyzer(dataset, { ...this.settings, target }));
        const { from, to, running, doubt, gaps } = startingPoint(
            dataset.sdk,
            analyzer.settings,
            version,
            deployedVersion,
        );
        const problem = facts.gaps(to).join(" ");
        if (problem) gaps.push({ kind: "data-missing", problem });
        const context: Context = {
            ...versions,
            dataset,
            facts,
            analyzer,
            changesOf: (...question) =>
                remembered(this.changes, question.join(" "), () => changesBetween(dataset, ...question) ?? []),
            evaluator: program.evaluator,
            callers: program.callers,
            dialect: remembered(
                this.dialects,
                `${language.runtime} ${from} ${to}`,
                () => new Dialect(language, { facts, from, to }),
            ),
            state,
            from,
            to,
            running,
            providerConfigs: [],
            isGuess: !!doubt,
        };
        return { context, gaps };
    }

    private versionAt(project: Project): SourceLocation {
        return this.dependencies.gcpOf(project)?.at ?? { file: project.file, line: 1, column: 1 };
    }
}

/** A fault costs only its own project. Its text could quote the program, so only its kind is given. */
function problemWith({ file }: Project, error: unknown): FileProblem {
    if (error instanceof FileError) return { file: error.file, reason: error.reason };
    if (error instanceof InputError) return { file, reason: error.message.replace(/\.$/, "") };
    return {
        file,
        reason: `its check failed with ${error instanceof Error ? error.name : "an error"}, which is a fault in the command`,
    };
}
