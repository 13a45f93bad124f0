// The values behind imports: a package that the evaluator knows, or what another of the program's files exports.
import { groupBy, remembered } from "../../model/collections";
import type { ImportGraph } from "../imports/graph";
import type { Evaluator } from "./evaluator";
import { isSdk, libraryNamed } from "./libraries";
import type { Binding, Import, SourceFile } from "./syntax";
import { MAYBE_UNSET, type ModuleValue, type Value } from "./values";

interface WildcardIndex {
    /** What the files that are imported with `*` export, by name. */
    exports: Map<string, Binding[]>;
    takesSdk: boolean;
}

export class Modules {
    private readonly fromWildcards = new Map<SourceFile, Map<string, Binding | Value | undefined>>();
    private wildcards: WildcardIndex | undefined;
    private imported: Set<SourceFile | undefined> | undefined;

    /** `files` has the parsed files of each module, by the module's path. */
    constructor(
        private readonly files: ReadonlyMap<string, SourceFile[]>,
        private readonly graph: ImportGraph,
    ) {}

    valueOf({ file, module }: Pick<Import, "file" | "module">): Value {
        const target = this.graph.resolve(module, file.path);
        // The files of a Go package share their exports, so the first stands for all.
        const [source] = this.files.get(target) ?? [];
        return libraryNamed(target, file.language) ?? { kind: "module", importer: file, name: module, source };
    }

    /** Whether any file that was read imports this one. */
    isImported(file: SourceFile): boolean {
        this.imported ??= new Set(
            [...this.files.values()]
                .flatMap((files) => files.flatMap(({ imports }) => imports))
                .map((each) => (this.valueOf(each) as Partial<ModuleValue>).source),
        );
        return this.imported.has(file);
    }

    member(module: ModuleValue, name: string, evaluator: Evaluator): Value {
        const { importer, source } = module;
        const { submodule, defaultExport } = importer.language.imports;
        const inner = submodule && this.valueOf({ file: importer, module: submodule(module.name, name) });
        // `from . import x` in `__init__.py` names the file x, and not the variable that it declares.
        const binding = source === importer && inner ? undefined : source?.exports.get(name);
        if (binding) return evaluator.variable(binding);
        if (inner?.kind === "module" && inner.source) return inner;
        const passedOn = source && this.wildcardMember(source, name, evaluator);
        if (passedOn) return passedOn;
        // A default import of a CommonJS module is the module, and `module.exports = {…}` exports each key.
        if (name === defaultExport) return module;
        const whole = defaultExport && source?.exports.get(defaultExport);
        if (whole) return evaluator.member(evaluator.variable(whole), name);
        return inner ?? (source ? MAYBE_UNSET : { ...module, name: `${module.name}.${name}` });
    }

    /** A name that a file takes in or passes on with `*`. */
    wildcardMember(file: SourceFile, name: string, evaluator: Evaluator): Value | undefined {
        if (file.wildcards.length === 0) return undefined;
        const known = remembered(this.fromWildcards, file, () => new Map<string, Binding | Value | undefined>());
        const found = remembered(known, name, () => this.searchWildcards(file, name, evaluator));
        return found?.kind === "binding" ? evaluator.variable(found) : found;
    }

    /** Each file is visited once, so files that import each other cost no more than others. */
    private searchWildcards(file: SourceFile, name: string, evaluator: Evaluator): Binding | Value | undefined {
        this.wildcards ??= this.indexWildcards(evaluator);
        // A name with one possible source needs no search.
        const [only, other] = this.wildcards.exports.get(name) ?? [];
        if (!other && !this.wildcards.takesSdk) return only;
        const isBuiltIn = !!file.language.builtIns.readOnly?.test(name);
        let fromSdk: Value | undefined;
        const queue = new Set([file]);
        for (const { wildcards } of queue) {
            for (const wildcard of wildcards.toReversed()) {
                const value = evaluator.evaluate(wildcard);
                if (value.kind === "module" && value.source) {
                    const binding = value.source.exports.get(name);
                    if (binding) return binding;
                    queue.add(value.source);
                } else if (value.kind === "library" && value.of === "gcp") {
                    // The SDK's root holds modules, and a module holds classes and `get…` functions.
                    const fits = value.path.length === 0 ? !isBuiltIn : /^([A-Z]|get)/.test(name);
                    if (fits) fromSdk ??= evaluator.member(value, name);
                }
            }
        }
        return fromSdk;
    }

    private indexWildcards(evaluator: Evaluator): WildcardIndex {
        const files = [...this.files.values()].flat();
        const values = files.flatMap(({ wildcards }) => wildcards.map((each) => evaluator.evaluate(each)));
        const sources = new Set(values.flatMap((value) => (value.kind === "module" && value.source) || []));
        const bindings = [...sources].flatMap(({ exports }) => [...exports.values()]);
        return { exports: groupBy(bindings, ({ name }) => name), takesSdk: values.some(isSdk) };
    }
}
