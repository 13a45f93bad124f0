import { newScope, noteUser } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Binding, Expr, Func, Scope, Shape } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { assignPattern } from "./patterns";

function declarePattern(pattern: Syntax, value: Expr, reader: Reader, scope = reader.build.scope): void {
    assignPattern(pattern, value, reader, (target, part) => reader.build.declare(target.text, part, undefined, scope));
}

function variables(node: Syntax, reader: Reader, scope: Scope): undefined {
    const { build } = reader;
    for (const declarator of node.children) {
        const [target, ...rest] = declarator.children;
        if (!target) continue;
        const type = rest[0]?.type === "type_annotation" ? reader.read(rest.shift() ?? target) : undefined;
        const value = rest[0] ? reader.read(rest[0]) : build.literal(target, null);
        if (target.type !== "identifier") declarePattern(target, value, reader, scope);
        else build.declare(target.text, value, type, scope).block = node.block?.id;
    }
}

/** Where a `var` lives. */
function functionScope(scope: Scope): Scope {
    return scope.parent && scope.parent.owner === scope.owner ? functionScope(scope.parent) : scope;
}

function maybe(node: Syntax, type: Expr | undefined, { build }: Reader): Expr | undefined {
    return type && node.has("?") ? build.choice(node, [type, build.literal(node, null)]) : type;
}

export function readFunction(node: Syntax, reader: Reader, members?: Scope): Func {
    const { build } = reader;
    return build.function(node, (func) => {
        const single = node.field("parameter");
        for (const parameter of single ? [single] : (node.field("parameters")?.children ?? [])) {
            const pattern = parameter.field("pattern") ?? parameter;
            const type = maybe(parameter, reader.readField(parameter, "type"), reader);
            if (pattern.type === "this") continue;
            const isPlain = pattern.type === "identifier";
            const binding = build.parameter(
                func,
                isPlain ? pattern.text : ` ${pattern.start}`,
                type,
                reader.readField(parameter, "value"),
            );
            if (!isPlain) declarePattern(pattern, build.refer(pattern, binding), reader);
            else if (members && parameter.start < pattern.start) {
                build.declare(pattern.text, build.refer(pattern, binding), type, members);
            }
        }
        func.resultType = reader.readField(node, "return_type");
        const body = node.field("body");
        if (body?.type !== "statement_block") return body && build.return(reader.read(body));
        reader.readAll(body.children);
        const last = body.children.at(-1)?.type;
        if (last !== "return_statement" && last !== "throw_statement") build.return(build.literal(body, null));
    });
}

function readShape(node: Syntax, reader: Reader): Shape {
    const { build } = reader;
    const shape: Shape = { kind: "shape", ...build.span(node), members: new Map<string, Binding>() };
    const members = { bindings: shape.members, isClass: true };
    const heritage = node.children.find((child) => child.type === "class_heritage")?.child(0);
    shape.base = heritage && reader.read(heritage.field("value") ?? heritage);
    build.within(newScope(build.scope), () => {
        build.declare("this", shape).instanceOf = shape;
        build.declare("super", shape.base ?? build.opaque(node));
        const parts = (node.field("body") ?? node).children;
        for (const [position, part] of parts.entries()) {
            const name = (part.field("name") ?? part.field("property"))?.text;
            if (name === undefined) reader.read(part);
            else if (part.type === "method_definition") {
                const method = readFunction(part, reader, members);
                if (name === "constructor") shape.initializer = method;
                // A decorator can put any function in its place.
                else if (part.first === "@" || parts[position - 1]?.type === "decorator")
                    build.declare(name, build.opaque(part), undefined, members);
                else build.declare(name, part.has("get") ? build.call(part, method, []) : method, undefined, members);
            } else {
                const type = maybe(part, reader.readField(part, "type"), reader);
                const field = build.declare(name, reader.readField(part, "value"), type, members);
                if (part.has("?")) field.values.push(build.opaque(part));
            }
        }
    });
    return shape;
}

function named(read: (node: Syntax, reader: Reader) => Expr): Readers[string] {
    return (node, reader) => {
        const value = read(node, reader);
        reader.build.declare(node.field("name")?.text ?? "", value);
        return value;
    };
}

export const DECLARATIONS: Readers = {
    statement_block: common.block,
    for_statement: common.block,
    switch_body: common.block,
    lexical_declaration: (node, reader) => variables(node, reader, reader.build.scope),
    variable_declaration: (node, reader) => variables(node, reader, functionScope(reader.build.scope)),
    arrow_function: readFunction,
    function_expression: readFunction,
    generator_function: readFunction,
    function_declaration: named(readFunction),
    generator_function_declaration: named(readFunction),
    class(node, reader) {
        const shape = readShape(node, reader);
        // With no constructor it is as good as its base, and where it goes is not followed.
        if (shape.base && !shape.initializer) noteUser(shape.base, undefined);
        return shape;
    },
    internal_module: named((node, reader) => {
        const { build } = reader;
        const scope = newScope(build.scope);
        build.within(scope, () => reader.readAll(node.field("body")?.children ?? []));
        // Its imports and variables are ordinary ones, unless it exports them.
        for (const binding of scope.bindings.values()) binding.isField = binding.exported;
        return { kind: "shape", ...build.span(node), members: scope.bindings };
    }),
    object_type: readShape,
    class_declaration: named(readShape),
    abstract_class_declaration: named(readShape),
    interface_declaration: named(readShape),
    type_alias_declaration: named((node, reader) => reader.read(node.child(-1))),
    enum_declaration: named((node, reader) => {
        const assigned = node.child(-1).children.filter((each) => each.type === "enum_assignment");
        const entries = assigned.map((each) => common.entry(each, each.child(0).text, reader));
        return { kind: "object", ...reader.build.span(node), style: "braces", entries, parts: entries };
    }),
    return_statement(node, reader) {
        const [value] = node.children;
        reader.build.return(value ? reader.read(value) : reader.build.literal(node, null));
    },
    for_in_statement(node, reader) {
        const { build } = reader;
        const source = reader.read(node.child(-2));
        build.within(newScope(build.scope), () => {
            declarePattern(node.child(0), node.has("of") ? build.element(source) : build.opaque(node, true), reader);
            reader.read(node.child(-1));
        });
    },
    catch_clause(node, reader) {
        const { build } = reader;
        build.within(newScope(build.scope), () => {
            if (node.children.length > 1) declarePattern(node.child(0), build.opaque(node), reader);
            reader.read(node.child(-1));
        });
    },
};
