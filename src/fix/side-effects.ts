// Whether an expression can be deleted or overwritten with no other effect on the program.
import type { Evaluator } from "../source/syntax/evaluator";
import { isPulumiWrapper } from "../source/syntax/libraries";
import { spansWithin } from "../source/syntax/positions";
import type { Entry, Expr, Name } from "../source/syntax/syntax";
import { Refusal } from "./splice";

/** A literal, or Go's `pulumi.Int(5)`. A secret is not one: overwriting it would make the value public. */
export function isPlainLiteral(expr: Expr, evaluator: Evaluator): boolean {
    if (expr.kind !== "call") return expr.kind === "literal";
    const callee = evaluator.evaluate(expr.callee);
    const converts = callee.kind === "library" && /^(String|Int|Float64|Bool)(Ptr)?$/.test(callee.path.join("."));
    return converts && isPulumiWrapper(callee) && expr.args[0]?.kind === "literal";
}

export function whyNotRemovable(entry: Entry, evaluator: Evaluator): Refusal | undefined {
    const { calls, language, text } = entry.file;
    const runsCode = spansWithin(calls, entry).some(
        ({ callee, keywords }) =>
            !isPulumiWrapper(evaluator.evaluate(callee)) && !(keywords && isSdkClass(callee, evaluator)),
    );
    if (runsCode) return new Refusal("its value runs code, which could create a resource");
    if (language === "yaml" && /(^|\s)&\S/.test(text.slice(entry.start, entry.end))) {
        return new Refusal("its value has an anchor that other entries may use");
    }
    const inside = namesThatNeedAUse(entry);
    const isLastUse = inside.some(
        ({ binding }) => binding && binding.references <= inside.filter((name) => name.binding === binding).length,
    );
    return isLastUse ? new Refusal("its value is the last use of a variable or an import") : undefined;
}

/** Go refuses a variable or an import that nothing uses, and so does TypeScript with `noUnusedLocals`. */
export function namesThatNeedAUse(entry: Entry): Name[] {
    const { names, language } = entry.file;
    return language === "go" || language === "typescript" ? spansWithin(names, entry) : [];
}

function isSdkClass(callee: Expr, evaluator: Evaluator): boolean {
    const value = evaluator.evaluate(callee);
    return value.kind === "library" && value.of === "gcp" && /Args(Dict)?$/.test(value.path.at(-1) ?? "");
}
