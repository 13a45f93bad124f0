// What a call returns.
import type { Evaluate } from "../languages/language";
import { objectValue } from "./collections";
import { either, elementOf } from "./either";
import type { Evaluator } from "./evaluator";
import { MOST_KEYS, pulumiResult } from "./libraries";
import type { Call, Expr } from "./syntax";
import {
    ABSENT,
    type Frame,
    type FunctionValue,
    instanceOf,
    MAYBE_UNSET,
    OPTIONAL,
    partOf,
    SET_BUT_UNKNOWN,
    type ShapeValue,
    type Value,
} from "./values";

/** Methods that give a value whatever they are called on: required config, a stack's output, or formatted text. */
const GIVES_A_VALUE = /^(require|get_?(string_?)?output$|format$|join$|dumps$|sprintf$|toString$)/i;

export function resultOf(call: Call, evaluator: Evaluator, frame: Frame): Value {
    const evaluate = (expr: Expr): Value => evaluator.evaluate(expr, frame);
    const callee = evaluator.callee(call, frame);
    if (callee.kind === "function") return callHelper(callee, argumentsFor(callee, call, evaluate), evaluator);
    if (callee.kind === "shape") return construct(callee, call, evaluate, evaluator);
    const special = call.file.language.builtIns.resultOf?.(call, callee, evaluate);
    if (special) return special;
    if (callee.kind === "library") {
        if (callee.of === "gcp") return { kind: "output", origin: callee.path, call, keys: [] };
        if (callee.of === "provider") return { kind: "output", origin: [], keys: [] };
        if (callee.of === "pulumi") return pulumiResult(callee, argumentOf(call, 0, evaluate));
    }
    if (call.callee.kind !== "member") return MAYBE_UNSET;
    return methodResult(call, call.callee.name, evaluate(call.callee.object), evaluate, evaluator);
}

function methodResult(call: Call, name: string, receiver: Value, evaluate: Evaluate, evaluator: Evaluator): Value {
    const { file, start, end } = call;
    const { applying, visiting, converting } = file.language.builtIns;
    if (applying?.test(name)) {
        const callback = argumentOf(call, 0, evaluate);
        if (callback.kind !== "function") return SET_BUT_UNKNOWN;
        const result = callHelper(callback, [receiver], evaluator);
        // An output counts as set, unless the callback is seen to return nothing.
        const isSet = result.kind === "unknown" && !callback.node.returns.some(mayBeNull);
        return { ...(isSet ? SET_BUT_UNKNOWN : result), wrapped: true };
    }
    const callback = name === "map" && visiting?.test(name) ? argumentOf(call, 0, evaluate) : undefined;
    if (callback?.kind === "function") {
        const item = callHelper(callback, [elementOf(receiver)], evaluator);
        const node = { kind: "list" as const, file, start, end, items: [], parts: [] };
        return { kind: "list", items: [item], extent: "repeated", node, optional: receiver.optional };
    }
    if (GIVES_A_VALUE.test(name)) return SET_BUT_UNKNOWN;
    if (receiver.kind !== "output") return /^get/.test(name) ? OPTIONAL : MAYBE_UNSET;
    if (name === "find" || name === "at") return elementOf(receiver);
    return name === "filter" || converting?.test(name) ? receiver : SET_BUT_UNKNOWN;
}

function mayBeNull(expr: Expr): boolean {
    return expr.kind === "choice" ? expr.options.some(mayBeNull) : expr.kind === "literal" && expr.value === null;
}

/** Unknown at or after a spread. */
export function argumentOf({ args }: Call, position: number, evaluate: Evaluate): Value {
    const argument = args[position];
    if (argument?.kind === "spread" || args.some(({ kind }, at) => at < position && kind === "spread"))
        return MAYBE_UNSET;
    return argument ? evaluate(argument) : ABSENT;
}

/** The function that a call to `callee` runs. For a class, that is its constructor or the one that it inherits. */
export function functionBehind(callee: Value, evaluator: Evaluator): FunctionValue | undefined {
    let current = callee;
    for (let steps = 0; current.kind === "shape" && steps < MOST_KEYS; steps++) {
        const { initializer, base } = current.node;
        if (initializer) return { kind: "function", node: initializer, frame: current.frame };
        current = base ? evaluator.evaluate(base) : MAYBE_UNSET;
    }
    return callee.kind === "function" ? callee : undefined;
}

function construct(shape: ShapeValue, call: Call, evaluate: Evaluate, evaluator: Evaluator): Value {
    const initializer = functionBehind(shape, evaluator);
    const instance = { kind: "shape" as const, node: shape.node, frame: shape.frame, isInstance: true };
    if (!initializer) return { ...instance, given: call.keywords && objectValue(call.keywords, evaluate) };
    if (!evaluator.mayCallHelper()) return instance;
    return { ...instance, frame: frameFor(initializer, argumentsFor(initializer, call, evaluate), evaluator) };
}

/** One for each of the function's parameters. */
export function argumentsFor({ node }: FunctionValue, call: Call, evaluate: Evaluate): Value[] {
    const named = call.keywords && objectValue(call.keywords, evaluate);
    const given = node.parameters.map(({ name }, position) => {
        if (!named || position < call.args.length) return argumentOf(call, position, evaluate);
        return named.fields.get(name)?.value ?? (named.open ? MAYBE_UNSET : argumentOf(call, position, evaluate));
    });
    if (!named || !node.takesOtherKeywords) return given;
    for (const { name } of node.parameters.slice(0, -1)) named.fields.delete(name);
    return [...given.slice(0, -1), named];
}

export function frameFor(helper: FunctionValue, given: Value[], evaluator: Evaluator): Frame {
    const frame: Frame = { func: helper.node, values: new Map(), parent: helper.frame };
    for (const [position, parameter] of helper.node.parameters.entries()) {
        // After the argument come its default and any later assignments, which can use the argument itself.
        const argument = given[position] ?? MAYBE_UNSET;
        frame.values.set(parameter, MAYBE_UNSET);
        const later = parameter.values.slice(1).map((value) => evaluator.evaluate(value, frame));
        const initial = parameter.hasDefault ? later.splice(0, 1) : [];
        const isGiven = argument.kind !== "absent" && !argument.optional;
        const value = either([isGiven ? argument : either([argument, ...initial], true), ...later]);
        frame.values.set(parameter, evaluator.held(parameter, value, frame));
    }
    return frame;
}

function callHelper(helper: FunctionValue, given: Value[], evaluator: Evaluator): Value {
    const { returns, resultType } = helper.node;
    if (!evaluator.mayCallHelper()) return MAYBE_UNSET;
    const frame = frameFor(helper, given, evaluator);
    const result = returns.length > 0 ? either(returns.map((value) => evaluator.evaluate(value, frame))) : MAYBE_UNSET;
    const type = resultType && evaluator.evaluate(resultType);
    if (result.kind === "unknown") return type && result.optional ? instanceOf(type) : result;
    return partOf({ typed: type && typedBy(type) }, result);
}

export function typedBy(type: Value): "sdk" | "own" {
    const named = type.kind === "list" ? (type.items[0] ?? type) : type;
    return named.kind === "library" && named.of === "gcp" ? "sdk" : "own";
}
