// The files of one program, read together.
import { InputError } from "../../model/errors";
import type { ParsedYaml } from "../languages/yaml";
import { bind } from "./bind";
import type { Builder } from "./builder";
import { Evaluator } from "./evaluator";
import { candidatesFor, Modules } from "./modules";
import { parse } from "./parse";
import type { Scope, SourceFile } from "./syntax";

export interface Program {
    /** Its own files. Those that it only imports are read for their values, and are not listed. */
    files: SourceFile[];
    /** With those that it imports. */
    allFiles: SourceFile[];
    evaluator: Evaluator;
    unreadable: { file: string; reason: string }[];
}

export interface Sources {
    /** The program's folder, and its own files. */
    main: string;
    paths: string[];
    /** Throws an InputError that says why a file cannot be read. */
    textOf(file: string): string;
    /** A YAML file that has been parsed already. */
    parsed?: ParsedYaml;
    /** Whether an import may be followed to this file, though it is not one of `paths`. */
    mayBorrow(file: string): boolean;
}

export async function readProgram({ main, paths, textOf, parsed, mayBorrow }: Sources): Promise<Program> {
    const own = new Set(paths);
    const queue = new Set(paths);
    const packages = new Map<string, Scope>();
    const builders: Builder[] = [];
    const unreadable: Program["unreadable"] = [];
    for (const file of queue) {
        try {
            const builder = await parse(file, textOf(file), packages, parsed);
            builders.push(builder);
            for (const { module } of builder.file.imports) {
                const found = candidatesFor(builder.file, module, main).find(mayBorrow);
                if (found) queue.add(found);
            }
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            unreadable.push({ file, reason: error.message });
        }
    }
    bind(builders);
    const all = builders.map(({ file }) => file);
    const files = all.filter((file) => own.has(file.path));
    return { files, allFiles: all, evaluator: new Evaluator(new Modules(all, main)), unreadable };
}
