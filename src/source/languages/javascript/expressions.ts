import { inspected } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Entry, Expr, Spread } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { readFunction } from "./declarations";
import { assignPattern, propertyName } from "./patterns";

const PLAIN_ENTRY = common.plainEntryPattern('[A-Za-z]\\w*|"\\w+"', ":", "true|false");

function property(node: Syntax, reader: Reader): Entry | Spread {
    if (node.type === "pair") return common.entry(node, propertyName(node.child(0), reader), reader);
    if (node.type === "spread_element") return common.spread(node, reader);
    const { build } = reader;
    const key = node.field("name") ?? node;
    const value =
        key === node ? Object.assign(build.name(node, node.text), { shorthand: true }) : readFunction(node, reader);
    return { kind: "entry", ...build.span(node), key: key.text, keyEnd: key.end, value, valueStart: node.start };
}

function call(node: Syntax, reader: Reader): Expr {
    const { build } = reader;
    const [head, tail] = [node.child(0), node.child(-1)];
    const args = tail.type === "arguments" ? common.items(tail.children, "spread_element", reader) : [];
    const [first] = args;
    const loads = head.type === "import" || (head.type === "identifier" && head.text === "require");
    const isMerge = head.text === "Object.assign" && first?.kind === "object";
    if (isMerge && args.every((each) => each.kind !== "spread")) return build.merged(node, args);
    if (loads && first?.kind === "literal") return build.import(first, String(first.value));
    // `createRequire` makes a `require` that can have any name.
    if (loads || (head.type === "identifier" && head.text === "createRequire"))
        build.file.computedImports.push(build.span(node));
    const callee = reader.read(head);
    if (tail.type !== "template_string") return build.call(node, callee, args);
    reader.read(tail);
    return build.opaque(node, true);
}

function assignment(node: Syntax, reader: Reader): Expr {
    const { build } = reader;
    const left = node.child(0);
    const value = reader.read(node.child(1));
    const [whole, exported = "default"] = /^(?:module\.)?exports(?:\.(\w+))?$/.exec(left.text) ?? [];
    if (whole) exportValue(exported, value, reader);
    else assignPattern(left, value, reader, (target, part) => build.assign(reader.read(target), part, node.block?.id));
    return left.type === "identifier" && !whole && node.block === node.parent ? reader.read(left) : value;
}

/** In `module.exports = { a, b }` each key is an export. */
function exportValue(name: string, value: Expr, { build }: Reader): void {
    build.export(name, value);
    for (const entry of name === "default" && value.kind === "object" ? value.entries : []) {
        if (entry.kind === "entry" && entry.key && entry.value.kind === "name") build.export(entry.key, entry.value);
    }
}

function changeInPlace(node: Syntax, reader: Reader): Expr {
    reader.build.assign(reader.read(node.child(0)), undefined);
    reader.readAll(node.children.slice(1));
    return reader.build.opaque(node, true);
}

export const EXPRESSIONS: Readers = {
    identifier: common.name,
    this: common.name,
    super: common.name,
    shorthand_property_identifier_pattern: common.name,
    member_expression: (node, reader) => common.plainMember(node, reader) ?? member(node, reader),
    nested_identifier: common.member,
    subscript_expression: common.index,
    call_expression: call,
    new_expression: call,
    number: common.number,
    true: common.constant(true),
    false: common.constant(false),
    null: common.constant(null),
    undefined: common.constant(null),
    string: (node, reader) => common.text(node, reader, node.text.slice(1, -1)),
    template_string: (node, reader) =>
        node.text.includes("${") ? common.computed(node, reader) : common.text(node, reader, node.text.slice(1, -1)),
    array: (node, reader) => common.list(node, "spread_element", reader),
    object(node, reader) {
        const entries = node.children.map(
            (child) => common.plainEntry(child, PLAIN_ENTRY, reader) ?? property(child, reader),
        );
        return { kind: "object", ...reader.build.span(node), style: "braces", entries, parts: entries };
    },
    parenthesized_expression: common.firstChild,
    await_expression: common.firstChild,
    non_null_expression: common.firstChild,
    as_expression: (node, reader) => cast(node.child(0), node.children[1], reader),
    satisfies_expression: (node, reader) => cast(node.child(0), node.children[1], reader),
    type_assertion: (node, reader) => cast(node.child(1), node.child(0).child(0), reader),
    ternary_expression(node, reader) {
        return reader.build.choice(node, node.children.map((child) => reader.read(child)).slice(1));
    },
    binary_expression(node, reader) {
        const operator = node.field("operator")?.type;
        if (operator === "||" || operator === "??") return common.fallback(node, reader);
        if (operator !== "&&") return common.binary(node, reader);
        inspected(reader.read(node.child(0)));
        return reader.build.choice(node, [reader.build.literal(node, null), reader.read(node.child(1))]);
    },
    unary_expression: (node, reader) =>
        node.has("delete") ? changeInPlace(node, reader) : common.signed(node, reader),
    assignment_expression: assignment,
    augmented_assignment_expression: changeInPlace,
    update_expression: changeInPlace,
};

/** The grammar takes `x as a.b.C` for `(x as a.b).C`, though only parentheses could make it that. */
function member(node: Syntax, reader: Reader): ReturnType<Readers[string]> {
    const names: Syntax[] = [];
    let root = node;
    for (; root.type === "member_expression"; root = root.child(0)) names.unshift(root.child(-1));
    const isCast = root.type === "as_expression" || root.type === "satisfies_expression";
    const along = (start: Expr): Expr =>
        names.reduce((object, name) => reader.build.member(object, name, name.text), start);
    if (!isCast) return along(reader.read(root));
    return cast(root.child(0), root.child(-1), reader, (type) => inspected(along(type)));
}

/** A cast is read as a variable of that type, which is all that it means for a value. */
function cast(value: Syntax, type: Syntax | undefined, reader: Reader, complete = (start: Expr): Expr => start): Expr {
    const { build } = reader;
    const inner = reader.read(value);
    if (!type || type.type === "predefined_type") return inner;
    const scope = { owner: build.scope.owner, bindings: new Map() };
    return build.refer(value, build.declare("", inner, complete(reader.read(type)), scope));
}
