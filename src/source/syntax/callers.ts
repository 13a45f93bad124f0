// Follows a function's or a component's parameters to the calls that give them values.
import path from "node:path";
import { remembered } from "../../model/collections";
import { escapesIn } from "./escapes";
import type { Evaluator } from "./evaluator";
import { argumentsFor, frameFor, functionBehind } from "./results";
import type { Call, Func, SourceFile } from "./syntax";
import type { Frame, Value } from "./values";

/** Callers of callers multiply. Past this, only a function's direct callers are followed. */
const MOST_FRAMES = 200;
const MOST_LEVELS = 20;

const TEST_OR_EXAMPLE = /(^|[\\/._-])(_*tests?_*|specs?|examples?|samples?)[\\/._-]/i;

interface CallIndex {
    calls: Map<Func, Call[]>;
    /** Functions that are passed on as values, and so can have more callers. */
    escaped: Set<Func | undefined>;
    /** The names of methods that are called on an object whose class is not known. */
    unresolved: Set<string>;
}

export class Callers {
    private index: CallIndex | undefined;
    private readonly frames = new Map<Func, Frame[]>();

    constructor(
        private readonly files: SourceFile[],
        private readonly evaluator: Evaluator,
    ) {}

    /** One frame for each way that the body of `func` is reached. Where more ways may exist, one has no arguments. */
    framesOf(func: Func | undefined, level = 0): Frame[] {
        const unknown = [this.evaluator.top];
        if (!func || level > MOST_LEVELS) return unknown;
        return remembered(this.frames, func, () => {
            // A function that calls itself meets this.
            this.frames.set(func, unknown);
            this.index ??= this.findCalls();
            const { escaped, unresolved } = this.index;
            const calls = this.index.calls.get(func) ?? [];
            const outer = calls.map(({ owner }) => this.framesOf(owner, level + 1));
            const isTooMany = outer.reduce((sum, frames) => sum + frames.length - 1, 0) > MOST_FRAMES;
            const known = calls.flatMap((call, at) =>
                (isTooMany ? unknown : (outer[at] ?? [])).flatMap((frame) => this.enter(func, call, frame)),
            );
            const hasNamesake = calls.some(({ callee }) => "name" in callee && unresolved.has(callee.name));
            const hasRealCaller = calls.some((call) => !isSampleOf(func, call));
            if (known.length > 0 && hasRealCaller && !escaped.has(func) && !hasNamesake) return known;
            const around = this.framesOf(func.owner, level + 1);
            return [...known, ...around.map((parent) => ({ func, values: new Map(), parent }))];
        });
    }

    private enter(func: Func, call: Call, frame: Frame): Frame {
        const { evaluator } = this;
        const evaluate = (expr: Call["callee"]): Value => evaluator.evaluate(expr, frame);
        const callee = functionBehind(evaluator.callee(call, frame), evaluator);
        const helper = callee?.node === func ? callee : { kind: "function" as const, node: func, frame: evaluator.top };
        return frameFor(helper, argumentsFor(helper, call, evaluate), evaluator);
    }

    private findCalls(): CallIndex {
        const { evaluator } = this;
        const index: CallIndex = { calls: new Map(), escaped: new Set(), unresolved: new Set() };
        const isCallable = (value: Value): boolean =>
            value.kind === "function" || (value.kind === "shape" && !value.isInstance);
        for (const file of this.files) {
            for (const call of file.calls) {
                const callee = evaluator.callee(call);
                const func = functionBehind(callee, evaluator)?.node;
                if (func) remembered(index.calls, func, () => []).push(call);
                else if (callee.kind === "unknown" && call.callee.kind === "member")
                    index.unresolved.add(call.callee.name);
            }
            for (const { value } of escapesIn(file, evaluator, isCallable)) {
                index.escaped.add(functionBehind(value, evaluator)?.node);
            }
            // As in `make.bind(…)` or `make.call(…)`.
            for (const { object } of file.accesses) {
                const value = evaluator.evaluate(object);
                if (value.kind === "function") index.escaped.add(value.node);
            }
        }
        return index;
    }
}

/** Code that only its tests and examples call is published, and its real callers are in other repositories. */
function isSampleOf({ file }: Func, call: Call): boolean {
    const own = path.relative(call.file.path, file.path);
    return !TEST_OR_EXAMPLE.test(own) && TEST_OR_EXAMPLE.test(path.relative(file.path, call.file.path));
}
