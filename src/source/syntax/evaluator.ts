// Works out what an expression's value is, in any language, without running anything.
import { Changes } from "./changes";
import { afterChanges, listValue, mergedValue, objectValue } from "./collections";
import { either, elementOf } from "./either";
import { BUILT_INS, isSdk, libraryMember, MOST_KEYS } from "./libraries";
import type { Modules } from "./modules";
import { resultOf, typedBy } from "./results";
import type { Binding, Call, Derived, Expr, Name, Shape, SourceFile } from "./syntax";
import {
    ABSENT,
    calculate,
    type Frame,
    instanceOf,
    MAYBE_UNSET,
    type ObjectValue,
    partOf,
    SET_BUT_UNKNOWN,
    type ShapeValue,
    type Value,
} from "./values";

/** For one question. Helpers that call helpers can multiply without end, and past these a value is unknown. */
const MOST_HELPER_CALLS = 500;
const MOST_DEPTH = 300;

export class Evaluator {
    /** The frame in which no function's arguments are known. */
    readonly top: Frame = { func: undefined, values: new Map(), parent: undefined };
    private readonly changes: Changes;
    private helperCalls = 0;
    private depth = 0;

    constructor(
        readonly modules: Modules,
        files: SourceFile[],
    ) {
        this.changes = new Changes(files, this);
    }

    evaluate(expr: Expr, frame: Frame = this.top): Value {
        if (expr.kind === "literal") return expr.value === null ? ABSENT : { kind: "scalar", value: expr.value };
        // A variable keeps its own value, and a member is quickly found again.
        const isKept = expr.kind !== "name" && (expr.kind !== "member" || expr.object.kind === "member");
        let value = isKept ? frame.values.get(expr) : undefined;
        if (value) return value;
        if (this.depth >= MOST_DEPTH) return MAYBE_UNSET;
        if (this.depth === 0) this.helperCalls = 0;
        this.depth++;
        value = this.compute(expr, frame);
        this.depth--;
        if (isKept) frame.values.set(expr, value);
        return value;
    }

    private compute(expr: Exclude<Expr, { kind: "literal" }>, frame: Frame): Value {
        const evaluate = (inner: Expr): Value => this.evaluate(inner, frame);
        switch (expr.kind) {
            case "name":
                return expr.binding ? this.variable(expr.binding, frame) : this.undeclared(expr);
            case "import":
                return this.modules.valueOf(expr);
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
                return this.shape(expr, frame);
            case "choice":
                return either(expr.options.map(evaluate), expr.isFallback);
            case "element":
                return elementOf(evaluate(expr.list));
            case "merged":
                return mergedValue(expr, evaluate);
            case "arithmetic":
                return calculate(expr.operator, evaluate(expr.left), evaluate(expr.right));
            case "parameter":
                return this.parameter(expr, frame);
            case "opaque":
                return expr.isSet ? SET_BUT_UNKNOWN : MAYBE_UNSET;
        }
    }

    /** A subclass of a resource that has no constructor of its own is called just as the resource is. */
    private shape(node: Shape, frame: Frame): Value {
        const base = node.base && !node.initializer ? this.evaluate(node.base, frame) : undefined;
        return base && isSdk(base) ? base : { kind: "shape", node, frame };
    }

    /** A CommonJS module can itself be a function or a class. */
    callee({ callee }: Call, frame: Frame = this.top): Value {
        const value = this.evaluate(callee, frame);
        const { defaultExport } = callee.file.language.imports;
        return value.kind === "module" && value.source && defaultExport ? this.member(value, defaultExport) : value;
    }

    member(object: Value, name: string): Value {
        switch (object.kind) {
            case "library":
                return name === "default" ? object : libraryMember(object, name);
            case "output":
                if (object.keys.length > MOST_KEYS) return SET_BUT_UNKNOWN;
                return { kind: "output", origin: object.origin, call: object.call, keys: [...object.keys, name] };
            case "module":
                return this.modules.member(object, name, this);
            case "shape":
                return this.classMember(object, name);
            case "object":
                return this.field(object, name);
            default:
                return MAYBE_UNSET;
        }
    }

    private field(object: ObjectValue, name: string): Value {
        const value = object.fields.get(name)?.value;
        if (value?.overridable) return MAYBE_UNSET;
        if (value) return partOf(object, object.optional ? { ...value, optional: true } : value);
        // A Go struct also has the methods of its type.
        const type = object.node.type && this.evaluate(object.node.type);
        const declared = type?.kind === "shape" ? this.classMember(type, name) : MAYBE_UNSET;
        return declared.kind === "function" || object.open || object.unsure ? declared : ABSENT;
    }

    private classMember(instance: ShapeValue, name: string): Value {
        let owner: Value = instance;
        for (let steps = 0; owner.kind === "shape" && steps < MOST_KEYS; steps++) {
            const { members, base }: Shape = owner.node;
            const binding = members.get(name);
            const given = instance.given?.fields.get(name)?.value;
            if (given) return binding ? this.held(binding, given, instance.frame) : given;
            if (binding) return this.valueIn(instance.frame, binding);
            owner = base ? this.evaluate(base) : MAYBE_UNSET;
        }
        return owner.kind === "library" ? this.member(isSdk(owner) ? instanceOf(owner) : owner, name) : MAYBE_UNSET;
    }

    private index(object: Value, index: Value): Value {
        const key = index.kind === "scalar" && !index.unsure ? index.value : undefined;
        if (typeof key === "string") return this.member(object, key);
        const item =
            object.kind === "list" && object.extent === "exact" && typeof key === "number" && object.items[key];
        return item ? partOf(object, item) : elementOf(object);
    }

    variable(binding: Binding, from: Frame = this.top): Value {
        if (binding.instanceOf) return { kind: "shape", node: binding.instanceOf, frame: from, isInstance: true };
        let frame = from;
        while (frame.parent && frame.func !== binding.owner) frame = frame.parent;
        return this.valueIn(frame, binding);
    }

    private valueIn(frame: Frame, binding: Binding): Value {
        let value = frame.values.get(binding);
        if (value) return value;
        // A variable that depends on itself is unknown.
        frame.values.set(binding, MAYBE_UNSET);
        const assigned = binding.values.map((each) => this.evaluate(each, frame));
        value = this.held(binding, assigned.length > 0 ? either(assigned) : MAYBE_UNSET, frame);
        frame.values.set(binding, value);
        return value;
    }

    /** The value as a variable holds it: with its declared type and its later changes. */
    held(binding: Binding, assigned: Value, frame: Frame): Value {
        if (assigned.kind === "library" || assigned.kind === "output" || assigned.kind === "module") return assigned;
        const type = binding.type && this.evaluate(binding.type);
        if (assigned.kind === "unknown") return type && assigned.opaque ? instanceOf(type) : assigned;
        const value = this.changed(binding, assigned, frame);
        // In Go such a variable is an empty struct, which later code fills in.
        if (assigned.kind === "absent" && type?.kind === "library") return { ...instanceOf(type), optional: true };
        if (value.kind === "absent") return value;
        return type && !value.typed ? { ...value, typed: typedBy(type) } : value;
    }

    private changed(binding: Binding, value: Value, frame: Frame): Value {
        if (value.kind === "function" || value.kind === "shape") return value;
        if (value.kind === "scalar" && !binding.isField && !binding.exported) return value;
        const changes = this.changes.of(binding);
        if (changes.length === 0) return value;
        if (value.kind === "object" || value.kind === "list") {
            return afterChanges(value, changes, (expr) => this.evaluate(expr, frame));
        }
        return value.kind === "absent" || changes.some(({ kind }) => kind === "other") ? MAYBE_UNSET : value;
    }

    private undeclared({ file, name }: Name): Value {
        const { imports, builtIns } = file.language;
        const imported = imports.seesWildcards ? this.modules.wildcardMember(file, name, this) : undefined;
        return imported ?? builtIns.undeclared ?? libraryMember(BUILT_INS, name);
    }

    /** With no caller at hand, only a callback's first parameter is known. */
    private parameter({ of, position }: Derived & { kind: "parameter" }, frame: Frame): Value {
        const callee = of.passedTo?.callee;
        if (callee?.kind !== "member" || position > 0) return MAYBE_UNSET;
        const { applying, visiting } = of.file.language.builtIns;
        if (applying?.test(callee.name)) return this.evaluate(callee.object, frame);
        return visiting?.test(callee.name) ? elementOf(this.evaluate(callee.object, frame)) : MAYBE_UNSET;
    }

    mayCallHelper(): boolean {
        return this.helperCalls++ < MOST_HELPER_CALLS;
    }
}
