// A package's code is not read, so one that the program runs only for its effect may register a transform.

import type { Program } from "../source/syntax/program";
import { type Span, textOf } from "../source/syntax/syntax";
import type { Value } from "../source/syntax/values";

/** What stands on the line before a call whose result is dropped, or before an import that binds no name. */
const DROPS_RESULT = /^\s*(await\s+|(if\s+)?(err|_)\s*:?=\s*|import\s*|require\()?$/;
/** The end of a line that the next one continues. */
const CONTINUES = /[(,[=+|&?]\s*$/;
const LOOK_BACK = 200;

/** The name of the first such package or function. */
export function setupByPackage({ allFiles, evaluator }: Program): string | undefined {
    for (const { calls, imports, bindings, language } of allFiles) {
        const unused = bindings.flatMap(({ values: [value], references }) =>
            value?.kind === "import" && references === 0 ? value : [],
        );
        // As in `import "setup"`. Without quotes, as in Python, the import binds a name.
        const bare = imports.filter((node) => /^["']/.test(textOf(node)) && standsAlone(node));
        const called = calls.filter((call) => nameOf(evaluator.callee(call)) && standsAlone(call));
        const { registersNoTransform, passesContext } = language.builtIns;
        const found = [...unused, ...bare, ...called]
            .filter((node) => passesContext?.test(textOf(node)) ?? true)
            .map((node) => nameOf(node.kind === "call" ? evaluator.callee(node) : evaluator.evaluate(node)))
            .find((name) => name && !registersNoTransform?.test(name));
        if (found) return found;
    }
    return undefined;
}

/** Empty unless it is in a package that is not read. In Python, a helper can be named like a provider's SDK. */
function nameOf(value: Value): string {
    if (value.kind === "module") return value.source ? "" : value.name;
    return value.kind === "library" && value.of === "provider" && value.path.length > 1 ? value.path.join(".") : "";
}

function standsAlone({ file: { text }, start }: Span): boolean {
    const before = text.slice(Math.max(0, start - LOOK_BACK), start);
    const line = before.lastIndexOf("\n") + 1;
    return DROPS_RESULT.test(before.slice(line)) && !CONTINUES.test(before.slice(0, line));
}
