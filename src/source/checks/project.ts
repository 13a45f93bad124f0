// Checks one project, from its files or from the edited text that `fix` holds for them.
import { gapFinding } from "../../../rules/gaps";
import { changesBetween } from "../../compare/changes";
import { ProgramFacts } from "../../compare/program/facts";
import type { Dataset } from "../../dataset/dataset";
import { Analyzer } from "../../engine/analyzer";
import { startingPoint } from "../../engine/starting-point";
import type { Change } from "../../model/change";
import { InputError } from "../../model/errors";
import { PROVIDER } from "../../model/names";
import type { FileProblem } from "../../model/report";
import type { Stack } from "../../model/use";
import { isBefore } from "../../model/versions";
import type { Settings } from "../../verdict/settings";
import { Dialect } from "../languages/dialect";
import { Dependencies } from "../projects/dependencies";
import { FileError } from "../projects/files";
import type { Position, Project } from "../projects/project";
import { versionOf } from "../projects/project-version";
import { readStackConfigs } from "../projects/stack-config";
import { findWorkspace, importsFromOutside, type Workspace } from "../projects/workspace";
import { type Program, readProgram } from "../syntax/program";
import { sdkUsesOf } from "../syntax/sdk-uses";
import type { Language } from "../syntax/syntax";
import { readSource } from "../syntax/text";
import { checkUses } from "./calls";
import type { Context, Knowledge } from "./context";
import { hitOf, type SourceHit } from "./hits";
import { notesOn, unreadOutputsOf } from "./remarks";
import { savedStateOf } from "./saved-state";
import { checkProviderConfig, checkRequirements, providerInputsOf } from "./surroundings";

const LANGUAGES: Record<string, Language> = { nodejs: "typescript", python: "python", go: "go", yaml: "yaml" };

export interface ProjectCheck {
    project: Project;
    hits: SourceHit[];
    /** Files and lines that could not be read, and those that were not tried. Either keeps the project from being ready. */
    unreadable: FileProblem[];
    skipped: FileProblem[];
    /** Missing where the project does not use gcp, or could not be read. */
    checked?: { program: Program; context: Context; origin: string | undefined };
    calls: number;
    unresolved: number;
    unreadOutputs: string[];
    notes: string[];
}

export class ProgramChecker {
    readonly workspace: Workspace;
    readonly dependencies: Dependencies;
    readonly knowledge: Knowledge;
    /** Text that takes the place of a file's own. */
    readonly edited = new Map<string, string>();
    private readonly dialects = new Map<string, Dialect>();

    constructor(
        dataset: Dataset,
        readonly settings: Settings,
        folders: string[],
        private readonly stacks: Stack[],
    ) {
        const changes = new Map<string, Change[]>();
        const changesOf = (resource: string, from: string, to: string): Change[] => {
            const key = `${resource} ${from} ${to}`;
            if (!changes.has(key)) changes.set(key, changesBetween(dataset, resource, from, to) ?? []);
            return changes.get(key) ?? [];
        };
        this.knowledge = {
            dataset,
            facts: new ProgramFacts(dataset),
            analyzer: new Analyzer(dataset, settings),
            changesOf,
        };
        this.dependencies = new Dependencies(dataset.sdk.versions);
        this.workspace = findWorkspace(folders, this.dependencies);
    }

    async check(project: Project): Promise<ProjectCheck> {
        const result: ProjectCheck = {
            project,
            hits: [],
            unreadable: [],
            skipped: [],
            calls: 0,
            unresolved: 0,
            unreadOutputs: [],
            notes: [],
        };
        const language = Object.hasOwn(LANGUAGES, project.runtime) ? LANGUAGES[project.runtime] : undefined;
        if (!language) {
            const gap = gapFinding({ kind: "language-unread", runtime: project.runtime });
            return { ...result, hits: [hitOf(gap, startOf(project.file))] };
        }
        const program = await readProgram({
            main: project.main,
            paths: project.sources,
            parsed: project.parsed,
            textOf: (file) => this.edited.get(file) ?? readSource(file),
            mayBorrow: (file) => this.workspace.owners.has(file),
        });
        result.unreadable.push(...program.unreadable);
        result.skipped.push(...importsFromOutside(program, project, this.workspace));
        try {
            this.checkProgram(program, language, result);
        } catch (error) {
            result.unreadable.push(problemWith(project, error));
        }
        return result;
    }

    private checkProgram(program: Program, language: Language, result: ProjectCheck): void {
        const { project } = result;
        const uses = sdkUsesOf(program);
        const dependency = this.dependencies.gcpOf(project);
        if (uses.mentions.length === 0 && !dependency) return;

        const isLibrary = this.workspace.libraries.includes(project);
        const { configs, problems } = isLibrary
            ? { configs: [], problems: [] }
            : readStackConfigs(project, this.dependencies.listings);
        const state = savedStateOf(project.name, isLibrary ? [] : this.stacks, configs);
        const { oldestVersion } = state;
        const { version, origin, newest } = versionOf(dependency, program, oldestVersion ?? this.settings.fromVersion);
        const deployedVersion =
            oldestVersion && (!version || isBefore(oldestVersion, version)) ? oldestVersion : undefined;
        const { dataset, facts, analyzer, changesOf } = this.knowledge;
        const { from, to, running, doubt, gaps } = startingPoint(dataset.sdk, this.settings, version, deployedVersion);
        const key = `${language} ${from} ${to}`;
        const dialect = this.dialects.get(key) ?? new Dialect(language, facts, from, to);
        this.dialects.set(key, dialect);
        const hasOwnProvider = uses.calls.some(({ path }) => dialect.subjectAt(path)?.name === PROVIDER);
        const context: Context = {
            dataset,
            facts,
            analyzer,
            changesOf,
            evaluator: program.evaluator,
            dialect,
            state,
            version,
            newest,
            deployedVersion,
            from,
            to,
            running,
            providerConfigs: hasOwnProvider ? [] : configs.map(providerInputsOf),
            isGuess: !!doubt || gaps.some(({ kind }) => kind === "version-unknown"),
        };

        const at = dependency?.at ?? startOf(project.file);
        const problem = facts.gaps(to).join(" ");
        if (problem) gaps.push({ kind: "data-missing", problem });
        const { hits, calls, unresolved } = checkUses(uses, context);
        Object.assign(result, {
            calls,
            unresolved,
            checked: { program, context, origin },
        });
        result.unreadable.push(...problems);
        result.hits = [
            ...gaps.map((gap) => hitOf(gapFinding(gap), at)),
            ...hits,
            ...(isLibrary ? [] : checkProviderConfig(configs, at, context)),
            ...checkRequirements(project, this.dependencies, context),
        ];
        result.unreadOutputs = unreadOutputsOf(result.hits, context);
        result.notes = notesOn(result, uses, this.stacks.length > 0 && !isLibrary);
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

function startOf(file: string): Position {
    return { file, line: 1, column: 1 };
}
