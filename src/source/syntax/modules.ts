// Finds the program's own files behind its imports.
import path from "node:path";
import type { Evaluator } from "./evaluator";
import type { SourceFile } from "./syntax";
import { ANYTHING, type Value } from "./values";

type Module = Value & { kind: "module" };

const SCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

/** The paths at which an import could be, likeliest first. None for another package, nor for Go, which imports folders. */
export function candidatesFor(importer: SourceFile, name: string, main: string): string[] {
    const folder = path.dirname(importer.path);
    if (importer.language === "typescript") {
        if (!name.startsWith(".")) return [];
        const stem = path.resolve(folder, name).replace(/\.[cm]?[jt]sx?$/, "");
        return [stem, path.join(stem, "index")].flatMap((base) => SCRIPT_ENDINGS.map((ending) => base + ending));
    }
    if (importer.language !== "python") return [];
    const [, dots = "", rest = ""] = /^(\.*)(.*)$/s.exec(name) ?? [];
    const roots = dots ? [path.resolve(folder, "../".repeat(dots.length - 1))] : [main, folder];
    const stems = roots.map((root) => path.join(root, ...rest.split(".")));
    return stems.flatMap((stem) => [`${stem}.py`, path.join(stem, "__init__.py")]);
}

export class Modules {
    private readonly byPath: Map<string, SourceFile>;
    private readonly asked = new Set<string>();

    constructor(
        private readonly files: SourceFile[],
        private readonly main: string,
    ) {
        this.byPath = new Map(files.map((file) => [file.path, file]));
    }

    member(module: Module, name: string, evaluator: Evaluator): Value {
        const found = this.exported(module, name, evaluator);
        if (found) return found;
        const { importer } = module;
        if (importer.language === "typescript") {
            // A default import of a CommonJS module is the module, and `module.exports = {…}` exports each key.
            const whole = this.exported(module, "default", evaluator);
            return name === "default" ? module : whole ? evaluator.member(whole, name) : ANYTHING;
        }
        return { ...module, name: module.name.endsWith(".") ? module.name + name : `${module.name}.${name}` };
    }

    exported(module: Module, name: string, evaluator: Evaluator): Value | undefined {
        for (const file of this.filesOf(module)) {
            const binding = file.exports.get(name);
            // `from . import x` in `__init__.py` names the file x, and not itself.
            const isOwnImport = file === module.importer && file.language === "python";
            if (binding && !isOwnImport) return { ...evaluator.variable(binding), shared: true };
            const question = `${file.path} ${name}`;
            if (file.language === "go" || this.asked.has(question)) continue;
            this.asked.add(question);
            const passedOn = wildcardMember(file, name, evaluator);
            this.asked.delete(question);
            if (passedOn) return passedOn;
        }
        return undefined;
    }

    private filesOf({ importer, name }: Module): SourceFile[] {
        if (importer.language !== "go") {
            return candidatesFor(importer, name, this.main)
                .flatMap((candidate) => this.byPath.get(candidate) ?? [])
                .slice(0, 1);
        }
        return this.files.filter((file) => {
            const folder = path.relative(this.main, path.dirname(file.path)).replaceAll(path.sep, "/");
            return folder !== "" && name.endsWith(`/${folder.replace(/^(\.\.\/)+/, "")}`);
        });
    }
}

/** A name that a file takes in or passes on with `*`. */
export function wildcardMember(file: SourceFile, name: string, evaluator: Evaluator): Value | undefined {
    const sources = file.wildcards.map((wildcard) => evaluator.evaluate(wildcard));
    for (const source of sources) {
        const found = source.kind === "module" && evaluator.modules.exported(source, name, evaluator);
        if (found) return found;
    }
    const sdk = sources.find((source) => source.kind === "library" && source.of === "gcp");
    // The SDK's root holds modules, and a module holds classes and `get…` functions.
    const isBuiltIn = /^(dict|list|tuple|str|int|len|print|append)$/.test(name);
    const fits = sdk?.kind === "library" && (sdk.path.length === 0 ? !isBuiltIn : /^([A-Z]|get)/.test(name));
    return sdk && fits ? evaluator.member(sdk, name) : undefined;
}
