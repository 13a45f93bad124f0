// The parsers. Each grammar is loaded when a file first needs it.
import path from "node:path";
import { Language as Grammar, Parser } from "@vscode/tree-sitter-wasm";
import { remembered } from "../../model/collections";

const FOLDER = path.dirname(require.resolve("@vscode/tree-sitter-wasm"));
const parsers = new Map<string, Promise<Parser>>();
let started: Promise<void> | undefined;

export function parserFor(grammar: string): Promise<Parser> {
    return remembered(parsers, grammar, async () => {
        started ??= Parser.init({ locateFile: (file: string) => path.join(FOLDER, file) });
        await started;
        return new Parser().setLanguage(await Grammar.load(path.join(FOLDER, `tree-sitter-${grammar}.wasm`)));
    });
}
