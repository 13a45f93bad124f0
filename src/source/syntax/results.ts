// What a call returns.
import { objectValue } from "./collections";
import type { Evaluator } from "./evaluator";
import { APPLIES, libraryResult, UNWRAPS } from "./libraries";
import type { Call, Expr } from "./syntax";
import { ABSENT, ANYTHING, either, elementOf, type Frame, instanceOf, partOf, SOME_VALUE, type Value } from "./values";

type Helper = Value & { kind: "function" };

export function resultOf(call: Call, evaluator: Evaluator, frame: Frame): Value {
    const evaluate = (expr: Expr): Value => evaluator.evaluate(expr, frame);
    const argument = (position: number): Value => argumentOf(call, position, evaluate);
    const { keywords, file } = call;
    const callee = evaluate(call.callee);
    if (callee.kind === "function") return callHelper(callee, argumentsFor(callee, call, evaluate), evaluator);
    if (callee.kind === "shape") return callee;
    if (callee.kind === "library") {
        const name = callee.path.at(-1) ?? "";
        if (keywords && callee.of === "gcp" && /Args(Dict)?$/.test(name)) {
            return objectValue(keywords, evaluate, call.args.length > 0 ? ANYTHING : undefined);
        }
        if (callee.of === "gcp") return { kind: "output", origin: callee.path, call, keys: [] };
        if (keywords && callee.of === "language" && name === "dict")
            return objectValue(keywords, evaluate, argument(0));
        const result = libraryResult(callee, argument(0), file.language);
        if (result) return result;
    }
    if (call.callee.kind !== "member") return ANYTHING;
    const { name, object } = call.callee;
    const receiver = evaluate(object);
    const callback = argument(0);
    if (callback.kind === "function" && APPLIES.test(name)) {
        return { ...callHelper(callback, [receiver], evaluator), wrapped: true };
    }
    if (callback.kind === "function" && name === "map") {
        const item = callHelper(callback, [elementOf(receiver)], evaluator);
        const node = { kind: "list" as const, file, start: call.start, end: call.end, items: [], parts: [] };
        return { kind: "list", items: [item], extent: "repeated", node, optional: receiver.optional };
    }
    if (receiver.kind === "output") {
        if (/^(find|at)$/.test(name)) return elementOf(receiver);
        if (name === "filter" || UNWRAPS.test(name)) return receiver;
        // In Go a nested output is a method.
        return file.language === "go" && call.args.length === 0 ? callee : SOME_VALUE;
    }
    return /^(require|Require|format$|join$|dumps$|Sprintf$|toString$)/.test(name) ? SOME_VALUE : ANYTHING;
}

/** Unknown at or after a spread. */
export function argumentOf(call: Call, position: number, evaluate: (expr: Expr) => Value): Value {
    const argument = call.args[position];
    if (argument?.kind === "spread" || call.args.some(({ kind }, at) => at < position && kind === "spread"))
        return ANYTHING;
    return argument ? evaluate(argument) : ABSENT;
}

function argumentsFor({ node }: Helper, call: Call, evaluate: (expr: Expr) => Value): Value[] {
    const named = call.keywords && objectValue(call.keywords, evaluate);
    return node.parameters.map(({ name }, position) => {
        if (!named || position < call.args.length) return argumentOf(call, position, evaluate);
        return named.fields.get(name)?.value ?? (named.open ? ANYTHING : argumentOf(call, position, evaluate));
    });
}

function callHelper(helper: Helper, given: Value[], evaluator: Evaluator): Value {
    const { node } = helper;
    if (!evaluator.mayCallHelper()) return ANYTHING;
    const frame: Frame = { func: node, values: new Map(), parent: helper.frame };
    for (const [position, parameter] of node.parameters.entries()) {
        // After the argument come its default and any later assignments.
        const others = parameter.values.slice(1).map((value) => evaluator.evaluate(value, frame));
        const argument = given[position] ?? ANYTHING;
        const isOnlyDefault =
            others.length === 1 && !!parameter.hasDefault && argument.kind !== "absent" && !argument.optional;
        const value = isOnlyDefault ? argument : either([argument, ...others], parameter.hasDefault);
        frame.values.set(parameter, evaluator.held(parameter, value, frame));
    }
    // Go's `return nil, err` gives no value that anything goes on to use.
    const returns = node.returns.filter(
        (value) => node.file.language !== "go" || value.kind !== "literal" || value.value !== null,
    );
    const result = returns.length > 0 ? either(returns.map((value) => evaluator.evaluate(value, frame))) : ANYTHING;
    const type = node.resultType && evaluator.evaluate(node.resultType);
    if (result.kind === "unknown") return type && result.optional ? instanceOf(type) : result;
    return partOf({ shared: helper.shared, typed: type && typedBy(type) }, result);
}

export function typedBy(type: Value): "sdk" | "own" {
    const named = type.kind === "list" ? (type.items[0] ?? type) : type;
    return named.kind === "library" && named.of === "gcp" ? "sdk" : "own";
}
