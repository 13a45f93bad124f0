// Reads Python. This file has its modules and types.
import { inspected } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Expr } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { EXPRESSIONS } from "./expressions";
import { STATEMENTS } from "./statements";

function importStatement(node: Syntax, { build }: Reader): undefined {
    for (const part of node.children) {
        const isAliased = part.type === "aliased_import";
        const dotted = isAliased ? part.child(0) : part;
        const module = build.import(dotted, dotted.text);
        inspected(module);
        // `import a.b` makes only `a` a name.
        const first = dotted.child(0);
        if (isAliased) build.declare(part.child(1).text, module);
        else if (!build.scope.bindings.has(first.text)) build.declare(first.text, { ...module, module: first.text });
    }
}

function importFrom(node: Syntax, { build }: Reader): undefined {
    const module = inspected(build.import(node.child(0), node.child(0).text));
    for (const part of node.children.slice(1)) {
        if (part.type === "wildcard_import") build.file.wildcards.push(module);
        else if (part.type !== "aliased_import")
            build.declare(part.text, build.member(module, part, part.text, " as "));
        else build.declare(part.child(1).text, build.member(module, part.child(0), part.child(0).text));
    }
}

function readType(node: Syntax, reader: Reader): Expr {
    const { build } = reader;
    const each = (nodes: Syntax[]): Expr[] => nodes.map((inner) => readType(inner, reader));
    if (node.type === "type") return readType(node.child(0), reader);
    if (node.type === "union_type" || node.type === "binary_operator") return build.choice(node, each(node.children));
    if (node.type === "member_type")
        return inspected(build.member(readType(node.child(0), reader), node.child(1), node.child(1).text));
    if (node.type === "string") return build.opaque(node);
    if (/^(str|int|float|bool)$/.test(node.text)) return build.opaque(node, true);
    if (node.type !== "generic_type" && node.type !== "subscript") return inspected(reader.read(node));
    const name = node.child(0).text.split(".").at(-1) ?? "";
    const inner = build.choice(node, each(node.type === "subscript" ? node.children.slice(1) : node.child(1).children));
    if (/^(list|List|Sequence|Iterable)$/.test(name)) return build.repeated(node, inner);
    if (name === "Optional") return build.choice(node, [inner, build.literal(node, null)]);
    return /^(Input|Output|Union|Awaitable|Final)$/.test(name) ? inner : build.opaque(node, true);
}

export const READERS: Readers = {
    ...EXPRESSIONS,
    ...STATEMENTS,
    import_statement: importStatement,
    import_from_statement: importFrom,
    future_import_statement: common.ignore,
    type: readType,
    dotted_name: common.ignore,
    module(node, reader) {
        const { file, top } = reader.build;
        reader.readAll(node.children);
        file.exports = top.bindings;
        // Any other file can import any name, except from the one that Pulumi runs.
        for (const binding of top.bindings.values()) binding.exported = !file.path.endsWith("__main__.py");
    },
};
