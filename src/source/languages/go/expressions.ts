import * as common from "../../syntax/common-readers";
import type { Expr } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";

const PLAIN_FIELD = common.plainEntryPattern("[A-Z]\\w*", ":", "true|false", "pulumi\\.\\w+");

function isList(type: Syntax | undefined, elements: Syntax[]): boolean {
    if (elements.length > 0) return elements[0]?.type !== "keyed_element";
    return !!type && /^\[|Array$/.test(type.text);
}

/** `type` is missing where the enclosing list or map gives it. */
function composite(node: Syntax, body: Syntax, type: Syntax | undefined, reader: Reader): Expr {
    const { build } = reader;
    const typeExpr = type && reader.read(type);
    if (isList(type, body.children)) return { ...common.list(body, "", reader), start: node.start };
    const isMap = !!type && /^map\[|Map$/.test(type.text);
    const entries = body.children.map((element) => {
        const plain = !isMap && common.plainEntry(element, PLAIN_FIELD, reader);
        if (plain) return plain;
        const key = element.child(0);
        const isField = !isMap && /^\w+$/.test(key.text);
        return common.entry(element, isField ? key.text : common.keyOf(reader.read(key)), reader);
    });
    return { kind: "object", ...build.span(body), style: "braces", entries, parts: entries, type: typeExpr };
}

function call(node: Syntax, reader: Reader): Expr {
    const callee = reader.read(node.child(0));
    const args = common.items(node.child(-1).children, "variadic_argument", reader);
    const [index] = args;
    // An output list is read with `.Index(pulumi.Int(0))`.
    if (callee.kind === "member" && callee.name === "Index" && args.length === 1 && index && index.kind !== "spread") {
        return reader.build.index(callee.object, { start: callee.start, end: node.end }, index);
    }
    return reader.build.call(node, callee, args);
}

export const EXPRESSIONS: Readers = {
    identifier: common.name,
    package_identifier: common.name,
    selector_expression: common.member,
    index_expression: common.index,
    call_expression: call,
    composite_literal: (node, reader) => composite(node, node.child(1), node.child(0), reader),
    literal_value: (node, reader) => composite(node, node, undefined, reader),
    literal_element: common.firstChild,
    parenthesized_expression: common.firstChild,
    interpreted_string_literal: (node, reader) => common.text(node, reader, node.text.slice(1, -1)),
    raw_string_literal: (node, { build }) => build.literal(node, node.text.slice(1, -1)),
    int_literal: common.number,
    float_literal: common.number,
    true: common.constant(true),
    false: common.constant(false),
    nil: common.constant(null),
    binary_expression: common.binary,
    unary_expression: (node, reader) =>
        node.first === "&" || node.first === "*" ? reader.read(node.child(0)) : common.signed(node, reader),
    type_assertion_expression(node, reader) {
        reader.read(node.child(1));
        return reader.read(node.child(0));
    },
    type_identifier: common.asType((node, { build }) =>
        /^(string|bool|u?int\d*|float\d+)$/.test(node.text) ? build.opaque(node, true) : build.name(node, node.text),
    ),
    qualified_type: common.asType(common.member),
    pointer_type: (node, reader) =>
        reader.build.choice(node, [reader.read(node.child(0)), reader.build.literal(node, null)]),
    slice_type: (node, reader) => reader.build.repeated(node, reader.read(node.child(0))),
};
