// Whether an expression can be deleted or overwritten with no other effect on the program.
import { Refusal } from "../model/repair";
import type { Evaluator } from "../source/syntax/evaluator";
import { isPulumiWrapper } from "../source/syntax/libraries";
import { spansWithin } from "../source/syntax/positions";
import { type Call, type Entry, type Expr, type Name, type Span, type Spread, textOf } from "../source/syntax/syntax";

/** A literal, or Go's `pulumi.Int(5)`. A secret is not one: overwriting it would make the value public. */
export function isPlainLiteral(entry: Entry, evaluator: Evaluator): boolean {
    const { value } = entry;
    if (hasEffect(entry)) return false;
    if (value.kind !== "call") return value.kind === "literal" && !/fn::secret/.test(textOf(entry));
    const callee = evaluator.evaluate(value.callee);
    const converts = callee.kind === "library" && /^(String|Int|Float64|Bool)(Ptr)?$/.test(callee.path.join("."));
    return converts && isPulumiWrapper(callee) && value.args[0]?.kind === "literal";
}

export function whyNotRemovable(entry: Entry, evaluator: Evaluator): Refusal | undefined {
    const { calls, names, accesses } = entry.file;
    const isGetter = (access: (typeof accesses)[number]): boolean => {
        const object = evaluator.evaluate(access.object);
        if (access.kind !== "member") return false;
        if (object.kind === "object") return object.fields.get(access.name)?.value.kind === "function";
        const members = object.kind === "shape" ? object.node.members.get(access.name)?.values : undefined;
        return !!members?.some(({ kind }) => kind === "call" || kind === "function");
    };
    const reads = spansWithin(accesses, entry);
    if (
        hasEffect(entry) ||
        !spansWithin(calls, entry).every((call) => onlyHolds(call, evaluator)) ||
        reads.some(isGetter)
    )
        return new Refusal("its value runs code, which would no longer run");
    if ([...spansWithin(names, entry), ...reads].some((each) => evaluator.evaluate(each).kind === "output"))
        return new Refusal("its value makes the resource depend on another, which can decide their order");
    const inside = namesThatNeedAUse(entry);
    const isLastUse = inside.some(
        ({ binding }) => binding && binding.references <= inside.filter((name) => name.binding === binding).length,
    );
    return isLastUse ? new Refusal("its value is the last use of a variable or an import") : undefined;
}

export function namesThatNeedAUse(entry: Entry): Name[] {
    return entry.file.language.writer.refusesUnusedNames ? spansWithin(entry.file.names, entry) : [];
}

/** Whether the call only holds its arguments, as `pulumi.String(…)` and the SDK's `…Args(…)` classes do. */
export function onlyHolds({ callee, keywords }: Call, evaluator: Evaluator): boolean {
    const value = evaluator.evaluate(callee);
    if (value.kind !== "library" || isPulumiWrapper(value)) return isPulumiWrapper(value);
    const name = value.path.at(-1) ?? "";
    return !!keywords && (value.of === "gcp" ? /Args(Dict)?$/.test(name) : value.of === "language" && name === "dict");
}

/** The readers keep only what decides a value, so an assignment or an `await` shows only in the text. */
function hasEffect({ file, value, valueStart, end }: Entry): boolean {
    let code = "";
    let done = valueStart;
    for (const literal of stringsIn(value).filter(({ start }) => start >= valueStart && start < end)) {
        code += `${file.text.slice(done, literal.start)}""`;
        done = literal.end;
    }
    return file.language.writer.effects.test(code + file.text.slice(done, end));
}

function stringsIn(node: Expr | Entry | Spread): Span[] {
    if (node.kind === "literal") return typeof node.value === "string" ? [node] : [];
    if (node.kind === "entry" || node.kind === "spread") return stringsIn(node.value);
    if (node.kind === "call") return [...node.args, ...(node.keywords?.entries ?? [])].flatMap(stringsIn);
    return (node.kind === "object" ? node.entries : node.kind === "list" ? node.items : []).flatMap(stringsIn);
}
