// Reads the files of one program together. Only those that can bear on a call to the SDK are parsed.
import { InputError } from "../../model/errors";
import type { FileProblem } from "../../model/report";
import type { ImportGraph, Module } from "../imports/graph";
import type { ParsedYaml } from "../languages/language";
import { FileError, type TextFile } from "../projects/files";
import { bind } from "./bind";
import { Builder, newScope } from "./builder";
import { Callers } from "./callers";
import { Evaluator } from "./evaluator";
import { Modules } from "./modules";
import type { SourceFile } from "./syntax";

export interface Program {
    /** Those that are checked. They use the SDK, or import a file that does. */
    files: SourceFile[];
    /** With those that are read only for their values, or for their calls to the program's functions. */
    allFiles: SourceFile[];
    /** The paths of those that it imports from outside its own sources, and that may concern gcp. */
    importedFiles: string[];
    graph: ImportGraph;
    evaluator: Evaluator;
    callers: Callers;
    /** Only files that may concern gcp. */
    unreadable: FileProblem[];
}

interface ParsedModule {
    files: SourceFile[];
    unreadable: FileProblem[];
    /** The edited text of each file at the time. */
    edits: (string | undefined)[];
}

/** For one language, and one run of the command. */
export class ProgramReader {
    /** Many programs can import the same module. A program's own modules are not kept, to save memory. */
    private readonly borrowed = new Map<Module, ParsedModule>();

    /** `edited` has text that takes the place of a file's own. */
    constructor(
        private readonly graph: ImportGraph,
        private readonly edited: ReadonlyMap<string, string>,
    ) {}

    async read(sources: string[], yaml?: ParsedYaml): Promise<Program> {
        const { graph } = this;
        const own = new Set(sources);
        const ownModules = new Set(sources.map((file) => graph.moduleOf(file)));
        const reached = graph.withImports(ownModules);
        const users = [...reached].filter(({ mayUseSdk }) => mayUseSdk);
        const concerned = graph.withImporters(users, reached);
        // A file that is generated, or lies outside the given folders, belongs to the programs that import it.
        const belongs = (file: string): boolean => own.has(file) || !graph.tree.files.has(file);
        const checked = new Set([...concerned].flatMap(({ files }) => files).filter(belongs));
        const callers = graph.withImporters(users.filter((module) => ownModules.has(module)));
        const transforms = users.length > 0 ? [...reached].filter(({ mayTransform }) => mayTransform) : [];

        const modules = new Map<string, SourceFile[]>();
        const unreadable: FileProblem[] = [];
        for (const module of graph.withImports([...concerned, ...callers, ...transforms])) {
            const parsed = ownModules.has(module) ? await this.parse(module, yaml) : await this.borrow(module);
            modules.set(module.path, parsed.files);
            unreadable.push(...parsed.unreadable.filter(({ file }) => checked.has(file)));
        }
        const allFiles = [...modules.values()].flat();
        const evaluator = new Evaluator(new Modules(modules, graph), allFiles);
        const files = allFiles.filter((file) => checked.has(file.path)).sort((a, b) => (a.path < b.path ? -1 : 1));
        const importedFiles = [...concerned].flatMap((module) => module.files).filter((file) => !own.has(file));
        return {
            files,
            allFiles,
            importedFiles,
            graph,
            evaluator,
            callers: new Callers(allFiles, evaluator),
            unreadable,
        };
    }

    private async borrow(module: Module): Promise<ParsedModule> {
        const known = this.borrowed.get(module);
        if (known && module.files.every((file, index) => this.edited.get(file) === known.edits[index])) return known;
        const parsed = await this.parse(module);
        this.borrowed.set(module, parsed);
        return parsed;
    }

    private async parse(module: Module, yaml?: ParsedYaml): Promise<ParsedModule> {
        const shared = newScope();
        const builders: Builder[] = [];
        const unreadable: FileProblem[] = [];
        for (const file of module.files) {
            try {
                const builder = new Builder(this.open(file), newScope(shared));
                await this.graph.language.read(builder, yaml);
                builders.push(builder);
            } catch (error) {
                if (error instanceof RangeError) unreadable.push({ file, reason: "it is nested too deeply" });
                else if (!(error instanceof InputError)) throw error;
                else unreadable.push({ file, reason: error instanceof FileError ? error.reason : error.message });
            }
        }
        bind(builders);
        const edits = module.files.map((file) => this.edited.get(file));
        return { files: builders.map(({ file }) => file), unreadable, edits };
    }

    private open(file: string): SourceFile {
        const { language, tree } = this.graph;
        const edited = this.edited.get(file);
        const { text, encoding }: TextFile = edited === undefined ? this.graph.takeText(file) : { file, text: edited };
        return {
            path: file,
            text,
            language,
            isReadOnly: !!encoding || !tree.files.has(file),
            exports: new Map(),
            wildcards: [],
            imports: [],
            calls: [],
            accesses: [],
            names: [],
            bindings: [],
            unparsed: [],
            computedImports: [],
            changesByName: [],
        };
    }
}
