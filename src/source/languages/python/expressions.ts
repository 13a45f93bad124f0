import { type Builder, inspected, newScope } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Call, Expr, ObjectExpr } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { assignTarget } from "./statements";

const PLAIN_KEYWORD = common.plainEntryPattern("\\w+", "=", "True|False");
const PLAIN_ITEM = common.plainEntryPattern('"\\w+"', ":", "True|False");

function call(node: Syntax, reader: Reader): Expr {
    const { build } = reader;
    const [head, list] = [node.child(0), node.child(-1)];
    // `super().__init__(…)` runs the base class's constructor.
    const isSuper = head.type === "attribute" && /^super\(.*\)\.__init__$/.test(head.text);
    const callee = isSuper ? build.name(head, " base") : reader.read(head);
    if (list.type !== "argument_list") return build.call(node, callee, [reader.read(list)]);
    const args: Call["args"] = [];
    const keywords: ObjectExpr = { kind: "object", ...build.span(list), style: "keywords", entries: [], parts: [] };
    for (const part of list.children) {
        const plain = common.plainEntry(part, PLAIN_KEYWORD, reader);
        if (plain) keywords.entries.push(plain);
        else if (part.type === "keyword_argument")
            keywords.entries.push(common.entry(part, part.child(0).text, reader));
        else if (part.type === "dictionary_splat") keywords.entries.push(common.spread(part, reader));
        else args.push(part.type === "list_splat" ? common.spread(part, reader) : reader.read(part));
        keywords.parts.push(plain ?? build.span(part));
    }
    return lookUp(node, callee, args, build) ?? Object.assign(build.call(node, callee, args), { keywords });
}

/** The calls that only look a name up: `getattr`, `cast` and `import_module`. */
function lookUp(node: Syntax, callee: Expr, [first, second, ...more]: Call["args"], build: Builder): Expr | undefined {
    if (!("name" in callee) || !first || first.kind === "spread" || second?.kind === "spread") return undefined;
    if (second && more.length === 0 && callee.name === "getattr") return build.index(first, node, second);
    if (second && callee.name === "cast") {
        inspected(first);
        return second;
    }
    if (callee.name === "import_module" && first.kind === "literal" && !second)
        return build.import(first, `${first.value}`);
    if (callee.name === "import_module" || callee.name === "__import__")
        build.file.computedImports.push(build.span(node));
    return undefined;
}

function string(node: Syntax, reader: Reader): ReturnType<Readers[string]> {
    const [opening = "", prefix = "", quotes = ""] = /^(\w*)("""|'''|"|')/.exec(node.text) ?? [];
    if (/[ft]/i.test(prefix) && node.text.includes("{")) return common.computed(node, reader);
    return common.text(node, reader, node.text.slice(opening.length, -quotes.length));
}

function comprehension(node: Syntax, reader: Reader): Expr {
    const { build } = reader;
    return build.within(newScope(build.scope), () => {
        reader.readAll(node.children.slice(1));
        const body = reader.read(node.child(0));
        return node.type === "dictionary_comprehension" ? build.opaque(node, true) : build.repeated(node, body);
    });
}

const list: Readers[string] = (node, reader) => common.list(node, "list_splat", reader);

export const EXPRESSIONS: Readers = {
    identifier: common.name,
    attribute: common.member,
    subscript(node, reader) {
        if (node.child(0).text === "sys.modules") reader.build.file.computedImports.push(reader.build.span(node));
        return common.index(node, reader);
    },
    call,
    string,
    string_start: common.ignore,
    string_content: common.ignore,
    concatenated_string: common.computed,
    integer: common.number,
    float: common.number,
    true: common.constant(true),
    false: common.constant(false),
    none: common.constant(null),
    unary_operator: common.signed,
    not_operator: common.computed,
    comparison_operator: common.computed,
    binary_operator(node, reader) {
        if (node.field("operator")?.type !== "|") return common.binary(node, reader);
        return reader.build.merged(
            node,
            node.children.map((side) => inspected(reader.read(side))),
        );
    },
    parenthesized_expression: common.firstChild,
    await: common.firstChild,
    list,
    tuple: list,
    expression_list: list,
    list_comprehension: comprehension,
    set_comprehension: comprehension,
    dictionary_comprehension: comprehension,
    generator_expression: comprehension,
    for_in_clause(node, reader) {
        assignTarget(node.child(0), reader.build.element(reader.read(node.child(1))), reader);
    },
    dictionary(node, reader) {
        const entries = node.children.map(
            (part) =>
                common.plainEntry(part, PLAIN_ITEM, reader) ??
                (part.type === "pair"
                    ? common.entry(part, common.keyOf(reader.read(part.child(0))), reader)
                    : common.spread(part, reader)),
        );
        return { kind: "object", ...reader.build.span(node), style: "braces", entries, parts: entries };
    },
    conditional_expression(node, reader) {
        inspected(reader.read(node.child(1)));
        return reader.build.choice(node, [reader.read(node.child(0)), reader.read(node.child(2))]);
    },
    boolean_operator(node, reader) {
        if (node.has("or")) return common.fallback(node, reader);
        reader.read(node.child(0));
        return reader.build.choice(node, [reader.build.literal(node, null), reader.read(node.child(1))]);
    },
};
