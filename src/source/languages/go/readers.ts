// Reads Go. This file has its imports, declarations and statements.
import { inspected, newScope } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Binding, Expr, Func, Shape } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { EXPRESSIONS } from "./expressions";

/** A top-level name belongs to the whole package, whose scope is around the file's own. */
function declare(name: string, value: Expr, type: Expr | undefined, { build }: Reader): Binding {
    const isTop = build.scope === build.top;
    const binding = build.declare(name, value, type, (isTop && build.top.parent) || build.scope);
    binding.exported = isTop && /^[A-Z]/.test(name);
    return binding;
}

/** One value for each target. Of a call's several results only the first is followed. */
function valuesFor(targets: Syntax[], list: Syntax, reader: Reader): Expr[] {
    const values = list.children.map((each) => reader.read(each));
    return targets.map((target, position) => values[position] ?? reader.build.opaque(target));
}

function specification(node: Syntax, reader: Reader): undefined {
    const names = node.children.filter((child) => child.type === "identifier");
    const type = reader.readField(node, "type");
    const list = node.field("value");
    const values = list ? valuesFor(names, list, reader) : [];
    for (const [position, name] of names.entries()) {
        const zero = node.type === "var_spec" ? reader.build.literal(name, null) : reader.build.opaque(name, true);
        declare(name.text, values[position] ?? zero, type, reader).block = node.parent?.block?.id;
    }
}

function assignment(node: Syntax, reader: Reader): undefined {
    const { build } = reader;
    const targets = node.child(0).children;
    const values = valuesFor(targets, node.child(1), reader);
    for (const [position, target] of targets.entries()) {
        const value = values[position];
        if (target.text === "_" || !value) continue;
        if (node.type === "short_var_declaration")
            declare(target.text, value, undefined, reader).block = node.block?.id;
        else {
            const appended = appendedTo(target.text, value);
            const whole = node.has("=") ? value : undefined;
            const block = node.block?.id;
            build.assignments.push({
                target: inspected(reader.read(target)),
                value: appended ?? whole,
                appends: !!appended,
                block,
            });
        }
    }
}

/** The item in `list = append(list, item)`. */
function appendedTo(name: string, value: Expr): Expr | undefined {
    if (value.kind !== "call" || value.callee.kind !== "name" || value.callee.name !== "append") return undefined;
    const [list, item, ...more] = value.args;
    const isOwn = list?.kind === "name" && list.name === name && more.length === 0;
    return isOwn && item?.kind !== "spread" ? item : undefined;
}

function eachName(
    list: Syntax | undefined,
    reader: Reader,
    take: (name: string, type: Expr, isSingle: boolean) => void,
): void {
    for (const declaration of list?.children ?? []) {
        const type = reader.readField(declaration, "type");
        const names = declaration.children.filter((child) => /^(field_)?identifier$/.test(child.type));
        const isSingle = declaration.type !== "variadic_parameter_declaration";
        for (const name of names) if (type) take(name.text, type, isSingle);
    }
}

function readFunction(node: Syntax, reader: Reader): Func {
    const { build } = reader;
    return build.function(node, (func) => {
        const declareOther = (name: string, type: Expr): unknown => build.declare(name, build.opaque(node), type);
        eachName(node.field("receiver"), reader, declareOther);
        eachName(node.field("parameters"), reader, (name, type, isSingle) =>
            isSingle ? build.parameter(func, name, type) : declareOther(name, build.repeated(node, type)),
        );
        const result = node.field("result");
        if (result?.type === "parameter_list") eachName(result, reader, declareOther);
        else func.resultType = result && reader.read(result);
        reader.readAll(node.field("body")?.children ?? []);
    });
}

export const READERS: Readers = {
    ...EXPRESSIONS,
    package_clause(_, { build }) {
        build.file.exports = (build.top.parent ?? build.top).bindings;
    },
    import_spec(node, { build }) {
        const module = build.import(node.child(-1), node.child(-1).text.slice(1, -1));
        inspected(module);
        const alias = node.children.length > 1 ? node.child(0).text : undefined;
        const last = module.module.split("/").findLast((part) => !/^v\d+$/.test(part));
        if (alias === ".") build.file.wildcards.push(module);
        else build.declare(alias ?? last?.replace(/^go-|-go$|-/g, "") ?? "", module);
    },
    block: common.block,
    if_statement: common.block,
    for_statement: common.block,
    expression_switch_statement: common.block,
    expression_case: common.block,
    type_case: common.block,
    default_case: common.block,
    type_switch_statement(node, reader) {
        const { build } = reader;
        build.within(newScope(build.scope), () => {
            build.declare(node.field("alias")?.text ?? "", build.opaque(node));
            reader.readAll(node.children);
        });
    },
    var_spec: specification,
    const_spec: specification,
    short_var_declaration: assignment,
    assignment_statement: assignment,
    inc_statement: (node, reader) => reader.build.assign(reader.read(node.child(0)), undefined),
    dec_statement: (node, reader) => reader.build.assign(reader.read(node.child(0)), undefined),
    range_clause(node, reader) {
        const { build } = reader;
        const source = reader.read(node.child(-1));
        const [key, item] = node.field("left")?.children ?? [];
        if (key) build.declare(key.text, build.opaque(key, true));
        if (item) build.declare(item.text, build.element(source));
    },
    return_statement(node, reader) {
        const [first] = node.children[0]?.children.map((each) => reader.read(each)) ?? [];
        // `return nil, err` gives no value that anything goes on to use.
        if (first?.kind !== "literal" || first.value !== null) reader.build.return(first ?? reader.build.opaque(node));
    },
    func_literal: readFunction,
    method_declaration(node, reader) {
        const { build } = reader;
        const [, type = ""] = /(\w+)(?:\[.*\])?\s*\)$/.exec(node.child(0).text) ?? [];
        const name = node.child(1);
        build.assign(build.member(build.name(node.child(0), type), name, name.text), readFunction(node, reader));
    },
    function_declaration(node, reader) {
        declare(node.child(0).text, readFunction(node, reader), undefined, reader);
    },
    type_spec(node, reader) {
        declare(node.child(0).text, reader.read(node.child(-1)), undefined, reader);
    },
    struct_type(node, reader) {
        const { build } = reader;
        const shape: Shape = { kind: "shape", ...build.span(node), members: new Map<string, Binding>() };
        const members = { bindings: shape.members, isClass: true };
        eachName(node.child(0), reader, (name, type) => build.declare(name, build.opaque(node), type, members));
        return shape;
    },
};
