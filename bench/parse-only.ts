// The baseline for `check`: a process that parses each program below a folder with the same parsers, and does no more.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseDocument } from "yaml";
import { LANGUAGES } from "../src/source/languages";
import { parserFor } from "../src/source/syntax/tree-sitter";
import { runMain } from "../tools/main";

runMain(async () => {
    const dir = process.argv[2] ?? ".";
    for (const name of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
        const grammar = LANGUAGES.find(({ ecosystem }) => ecosystem.sourceName.test(path.basename(name)))?.grammarOf?.(
            name,
        );
        const read = (): string => readFileSync(path.join(dir, name), "utf8");
        if (grammar) (await parserFor(grammar)).parse(read())?.delete();
        else if (name.endsWith(".yaml")) parseDocument(read());
    }
    return true;
});
