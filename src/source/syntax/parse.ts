// One file's text into the neutral form.
import path from "node:path";
import { InputError } from "../../model/errors";
import { GO } from "../languages/go";
import { JAVASCRIPT } from "../languages/javascript";
import { PYTHON } from "../languages/python";
import { type ParsedYaml, readYaml } from "../languages/yaml";
import { Builder, newScope } from "./builder";
import type { Language, Scope, SourceFile } from "./syntax";
import { Reader, type Readers, withTree } from "./tree";
import { type Grammar, parserFor } from "./tree-sitter";

const GRAMMARS: [ending: RegExp, grammar: Grammar, language: Language, readers: Readers][] = [
    [/\.[cm]?ts$/, "typescript", "typescript", JAVASCRIPT],
    [/\.tsx$/, "tsx", "typescript", JAVASCRIPT],
    [/\.([cm]?js|jsx)$/, "javascript", "typescript", JAVASCRIPT],
    [/\.py$/, "python", "python", PYTHON],
    [/\.go$/, "go", "go", GO],
];

export function grammarOf(file: string): Grammar | undefined {
    return GRAMMARS.find(([ending]) => ending.test(file))?.[1];
}

/** `packages` has the scope of each Go folder. Throws an InputError that says why the text cannot be read. */
export async function parse(
    file: string,
    text: string,
    packages: Map<string, Scope>,
    parsed?: ParsedYaml,
): Promise<Builder> {
    const [, grammar, language = "yaml", readers = {}] = GRAMMARS.find(([ending]) => ending.test(file)) ?? [];
    const lists = { wildcards: [], imports: [], calls: [], accesses: [], names: [], bindings: [], versions: [] };
    const source: SourceFile = { path: file, text, language, exports: new Map(), ...lists };
    const folder = path.dirname(file);
    if (language === "go" && !packages.has(folder)) packages.set(folder, newScope());
    const builder = new Builder(source, newScope(packages.get(folder)));
    try {
        if (!grammar) readYaml(builder, parsed);
        else withTree(await parserFor(grammar), text, (root) => new Reader(builder, readers).read(root));
    } catch (error) {
        throw error instanceof RangeError ? new InputError("it is nested too deeply") : error;
    }
    return builder;
}
