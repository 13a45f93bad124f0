// Works out what an expression's value is, in any language, without running anything.
import { afterChange, listValue, objectValue } from "./collections";
import { APPLIES, BUILT_INS, leavesArgumentsAlone, libraryAt, libraryMember, VISITS } from "./libraries";
import { type Modules, wildcardMember } from "./modules";
import { resultOf, typedBy } from "./results";
import type { Binding, Derived, Expr, Mutation, Name } from "./syntax";
import {
    ABSENT,
    ANYTHING,
    calculate,
    either,
    elementOf,
    type Frame,
    instanceOf,
    partOf,
    SOME_VALUE,
    type Value,
} from "./values";

/** For one program. Helpers that call helpers can multiply without end, and past these a value is unknown. */
const MOST_HELPER_CALLS = 20_000;
const MOST_DEPTH = 300;

export class Evaluator {
    private readonly top: Frame = { func: undefined, values: new Map(), parent: undefined };
    private readonly known = new Map<Expr, Value>();
    private helperCalls = 0;
    private depth = 0;

    constructor(readonly modules: Modules) {}

    evaluate(expr: Expr, frame: Frame = this.top): Value {
        if (expr.kind === "literal")
            return expr.value === null
                ? ABSENT
                : { kind: "scalar", value: expr.value, optional: false, wrapped: false };
        // A variable's value is kept in its frame.
        const isKept = frame === this.top && !(expr.kind === "name" && expr.binding);
        let value = isKept ? this.known.get(expr) : undefined;
        if (value) return value;
        if (this.depth >= MOST_DEPTH) return ANYTHING;
        this.depth++;
        value = this.compute(expr, frame);
        this.depth--;
        if (isKept) this.known.set(expr, value);
        return value;
    }

    private compute(expr: Exclude<Expr, { kind: "literal" }>, frame: Frame): Value {
        const evaluate = (inner: Expr): Value => this.evaluate(inner, frame);
        switch (expr.kind) {
            case "name":
                return expr.binding ? this.variable(expr.binding, frame) : this.undeclared(expr);
            case "import":
                return (
                    libraryAt(expr.file.language, expr.module) ?? {
                        kind: "module",
                        importer: expr.file,
                        name: expr.module,
                    }
                );
            case "member":
                return this.member(evaluate(expr.object), expr.name);
            case "index":
                return this.index(evaluate(expr.object), evaluate(expr.index));
            case "call":
                return resultOf(expr, this, frame);
            case "object":
                return objectValue(expr, evaluate);
            case "list":
                return listValue(expr, evaluate);
            case "function":
                return { kind: "function", node: expr, frame };
            case "shape":
                return { kind: "shape", node: expr };
            case "choice":
                return either(expr.options.map(evaluate), expr.isFallback);
            case "element":
                return elementOf(evaluate(expr.list));
            case "arithmetic":
                return calculate(expr.operator, evaluate(expr.left), evaluate(expr.right));
            case "parameter":
                return this.parameter(expr, frame);
            case "opaque":
                return expr.isSet ? SOME_VALUE : ANYTHING;
        }
    }

    member(object: Value, name: string): Value {
        switch (object.kind) {
            case "library":
                return name === "default" ? object : libraryMember(object, name);
            case "output":
                return { kind: "output", origin: object.origin, call: object.call, keys: [...object.keys, name] };
            case "module":
                return this.modules.member(object, name, this);
            case "shape": {
                const binding = object.node.members.get(name);
                return binding ? { ...this.variable(binding), shared: true } : ANYTHING;
            }
            case "object": {
                const value = object.fields.get(name)?.value;
                if (!value || value.overridable) return ANYTHING;
                return partOf(object, object.optional ? { ...value, optional: true } : value);
            }
            default:
                return ANYTHING;
        }
    }

    private index(object: Value, index: Value): Value {
        const key = index.kind === "scalar" ? index.value : undefined;
        if (typeof key === "string") return this.member(object, key);
        const item =
            object.kind === "list" && object.extent === "exact" && typeof key === "number" && object.items[key];
        return item ? partOf(object, item) : elementOf(object);
    }

    variable(binding: Binding, from: Frame = this.top): Value {
        let frame = from;
        while (frame.parent && frame.func !== binding.owner) frame = frame.parent;
        let value = frame.values.get(binding);
        if (value) return value;
        // A variable that depends on itself is unknown.
        frame.values.set(binding, ANYTHING);
        const home = frame;
        value = this.held(binding, either(binding.values.map((each) => this.evaluate(each, home))), frame);
        frame.values.set(binding, value);
        return value;
    }

    /** The value as a variable holds it: with its declared type, its other users and its later changes. */
    held(binding: Binding, assigned: Value, frame: Frame): Value {
        const type = binding.type && this.evaluate(binding.type);
        if (assigned.kind === "unknown") return type && assigned.optional ? instanceOf(type) : assigned;
        if (assigned.kind === "absent") {
            // In Go such a variable is an empty struct, which later code fills in.
            if (type?.kind === "library") return { ...instanceOf(type), optional: true };
            return binding.changes.some((change) => this.happens(change)) ? ANYTHING : assigned;
        }
        let value = assigned;
        for (const change of binding.changes) {
            if ((value.kind === "object" || value.kind === "list") && this.happens(change)) {
                value = afterChange(value, change, (expr) => this.evaluate(expr, frame));
            }
        }
        if (value.kind === "library" || value.kind === "output") return value;
        if (binding.exported || binding.references > 1) value = { ...value, shared: true };
        return type && !value.typed ? { ...value, typed: typedBy(type) } : value;
    }

    private happens(change: Mutation): boolean {
        if (change.kind !== "passed") return true;
        const callee = this.evaluate(change.call.callee);
        if (callee.kind !== "function") return !leavesArgumentsAlone(callee);
        const changes = callee.node.parameters[change.position]?.changes;
        return (
            !changes ||
            changes.some((inner) => inner.kind !== "passed" || !leavesArgumentsAlone(this.evaluate(inner.call.callee)))
        );
    }

    private undeclared({ file, name }: Name): Value {
        // In YAML it is a config value, which has to be set.
        if (file.language === "yaml") return SOME_VALUE;
        const imported = file.language === "typescript" ? undefined : wildcardMember(file, name, this);
        return imported ?? libraryMember(BUILT_INS, name);
    }

    private parameter({ of, position }: Derived & { kind: "parameter" }, frame: Frame): Value {
        const callee = of.passedTo?.callee;
        if (callee?.kind !== "member" || position > 0) return ANYTHING;
        if (APPLIES.test(callee.name)) return this.evaluate(callee.object, frame);
        return VISITS.test(callee.name) ? elementOf(this.evaluate(callee.object, frame)) : ANYTHING;
    }

    mayCallHelper(): boolean {
        return this.helperCalls++ < MOST_HELPER_CALLS;
    }
}
