import { newScope } from "../../syntax/builder";
import type { Binding, Expr, Func, Scope, Shape } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";

const UNPACKS = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"]);

/** The names that `global` or `nonlocal` hands to an outer scope. */
const outerNames = new WeakMap<Scope, Set<string>>();
/** The class whose body a scope is. */
const classes = new WeakMap<Scope, Shape>();

export function assignTarget(target: Syntax, value: Expr, reader: Reader, type?: Expr, block?: Syntax): void {
    const { build } = reader;
    if (UNPACKS.has(target.type)) {
        for (const [position, item] of target.children.entries()) {
            assignTarget(item, build.index(value, item, build.literal(item, position)), reader);
        }
    } else if (target.type === "list_splat_pattern") assignTarget(target.child(0), build.opaque(target, true), reader);
    else if (target.type !== "identifier" || outerNames.get(build.scope)?.has(target.text)) {
        build.assign(reader.read(target), value, block?.id);
    } else {
        // A statement that is in no branch or loop always runs, so code after it cannot see an earlier value.
        const alwaysRuns = block?.type === "module" || block?.parent?.type === "function_definition";
        const earlier = alwaysRuns ? build.scope.bindings.get(target.text) : undefined;
        if (earlier) build.scope.bindings.delete(target.text);
        const binding = build.declare(target.text, value, type ?? earlier?.type);
        if (earlier) binding.overwrites = { earlier, at: target.parent?.end ?? target.end };
        if (binding.values.length === 1) binding.block = block?.id;
        // A dataclass's field has only its default here.
        if (type && classes.has(build.scope)) binding.values.push(build.opaque(target));
    }
}

function readParameters(func: Func, nodes: Syntax[], reader: Reader, self: Shape | undefined): void {
    const { build } = reader;
    for (const [position, node] of nodes.entries()) {
        if (node.type.endsWith("_separator")) continue;
        const target = node.type.endsWith("parameter") ? node.child(0) : node;
        if (target.type === "dictionary_splat_pattern") {
            build.parameter(func, target.child(0).text);
            func.takesOtherKeywords = true;
        } else if (target.type !== "identifier") build.declare(target.child(0).text, build.opaque(target, true));
        else if (self && position === 0) build.declare(target.text, self).instanceOf = self;
        else build.parameter(func, target.text, reader.readField(node, "type"), reader.readField(node, "value"));
    }
}

function readFunction(node: Syntax, reader: Reader): Func {
    const { build } = reader;
    const shape = classes.get(build.scope);
    const parameters = node.field("parameters")?.children ?? [];
    const self = /^(self|cls)$/.test(parameters[0]?.text ?? "") ? shape : undefined;
    // A method does not see the names in its class's body.
    return build.within((shape && build.scope.parent) ?? build.scope, () =>
        build.function(node, (func) => {
            readParameters(func, parameters, reader, self);
            func.resultType = reader.readField(node, "return_type");
            const body = node.child(-1);
            if (node.type === "lambda") return build.return(reader.read(body));
            reader.readAll(body.children);
            const last = body.children.at(-1)?.type;
            if (last !== "return_statement" && last !== "raise_statement") build.return(build.literal(body, null));
        }),
    );
}

function defineFunction(node: Syntax, reader: Reader): undefined {
    const { build } = reader;
    const [name, func, shape] = [node.child(0).text, readFunction(node, reader), classes.get(build.scope)];
    const decorators = node.parent?.type === "decorated_definition" ? node.parent.children.slice(0, -1) : [];
    // Any other decorator can put any function in its place.
    const isPlain = decorators.every(({ text }) => /^@(staticmethod|classmethod|(typing\.)?override)\b/.test(text));
    if (!isPlain) build.declare(name, build.opaque(node));
    else if (shape && name === "__init__") shape.initializer = func;
    else build.declare(name, func);
    if (shape && !isPlain && name === "__init__") shape.initializer = { ...func, parameters: [] };
}

function readClass(node: Syntax, reader: Reader): undefined {
    const { build } = reader;
    const shape: Shape = { kind: "shape", ...build.span(node), members: new Map<string, Binding>() };
    [shape.base] = (node.field("superclasses")?.children ?? []).map((each) => reader.read(each));
    const around = newScope(build.scope);
    build.declare(" base", shape.base ?? build.opaque(node), undefined, around);
    const body = { ...newScope(around), bindings: shape.members, isClass: true };
    classes.set(body, shape);
    build.within(body, () => reader.readAll(node.child(-1).children));
    build.declare(node.child(0).text, shape);
}

function outer(node: Syntax, { build }: Reader): undefined {
    const names = node.children.map((each) => each.text);
    outerNames.set(build.scope, new Set([...(outerNames.get(build.scope) ?? []), ...names]));
}

export const STATEMENTS: Readers = {
    assignment(node, reader) {
        const isAnnotated = node.child(1).type === "type";
        const type = isAnnotated ? reader.read(node.child(1)) : undefined;
        const right = node.children[isAnnotated ? 2 : 1];
        const value = right ? reader.read(right) : reader.build.opaque(node);
        // In `a = b = {…}` both names hold the one object.
        const shared = right?.type === "assignment" ? reader.read(right.child(0)) : value;
        assignTarget(node.child(0), shared, reader, type, node.block);
        return value;
    },
    named_expression(node, reader) {
        assignTarget(node.child(0), reader.read(node.child(1)), reader);
        return reader.read(node.child(0));
    },
    augmented_assignment(node, reader) {
        reader.read(node.child(1));
        reader.build.assign(reader.read(node.child(0)), undefined);
    },
    delete_statement(node, reader) {
        const list = node.child(0);
        for (const target of list.type === "expression_list" ? list.children : [list]) {
            reader.build.assign(reader.read(target), undefined);
        }
    },
    as_pattern(node, reader) {
        reader.read(node.child(0));
        const target = node.child(1);
        assignTarget(target.children[0] ?? target, reader.build.opaque(node), reader);
    },
    for_statement(node, reader) {
        assignTarget(node.child(0), reader.build.element(reader.read(node.child(1))), reader);
        reader.readAll(node.children.slice(2));
    },
    return_statement(node, reader) {
        const [value] = node.children;
        reader.build.return(value ? reader.read(value) : reader.build.literal(node, null));
    },
    lambda: readFunction,
    function_definition: defineFunction,
    class_definition: readClass,
    global_statement: outer,
    nonlocal_statement: outer,
};
