// Reads TypeScript and JavaScript. This file has their modules and types.
import { inspected } from "../../syntax/builder";
import * as common from "../../syntax/common-readers";
import type { Expr } from "../../syntax/syntax";
import type { Reader, Readers, Syntax } from "../../syntax/tree";
import { DECLARATIONS } from "./declarations";
import { EXPRESSIONS } from "./expressions";

/** Generic types that hold one value of their argument's type. */
const WRAPPERS = /(^|\.)(Input|Output|Promise|Readonly|Awaited)$/;

function moduleOf(source: Syntax, { build }: Reader): Expr {
    return inspected(build.import(source, source.text.slice(1, -1)));
}

/** `name` or `name as alias`, taken from `module`. */
function specified(specifier: Syntax, module: Expr, { build }: Reader): Expr {
    const name = specifier.child(0);
    return build.member(module, name, name.text, specifier.children.length === 1 ? " as " : undefined);
}

function importStatement(node: Syntax, reader: Reader): undefined {
    const { build } = reader;
    const clause = node.child(0);
    if (clause.type === "import_require_clause") {
        build.declare(clause.child(0).text, moduleOf(clause.child(1), reader));
        return;
    }
    const module = moduleOf(node.field("source") ?? clause, reader);
    for (const part of clause.type === "import_clause" ? clause.children : []) {
        if (part.type === "identifier") build.declare(part.text, build.member(module, part, "default"));
        else if (part.type === "namespace_import") build.declare(part.child(0).text, module);
        else for (const each of part.children) build.declare(each.child(-1).text, specified(each, module, reader));
    }
}

function exportStatement(node: Syntax, reader: Reader): undefined {
    const { build } = reader;
    const source = node.field("source");
    const module = source && moduleOf(source, reader);
    const first = node.children.find((child) => child.type !== "decorator") ?? node.child(0);
    if (first.type === "export_clause") {
        for (const each of first.children) {
            const local = (): Expr => Object.assign(build.name(each.child(0), each.child(0).text), { shorthand: true });
            build.export(each.child(-1).text, module ? specified(each, module, reader) : local());
        }
    } else if (module && first.type === "namespace_export") build.export(first.child(0).text, module);
    else if (module) build.file.wildcards.push(module);
    else if (node.field("declaration") && !node.has("default")) {
        const declaredBefore = build.file.bindings.length;
        reader.read(first);
        for (const binding of build.file.bindings.slice(declaredBefore)) {
            if (build.scope.bindings.get(binding.name) !== binding) continue;
            binding.exported = true;
            if (build.scope === build.top) build.file.exports.set(binding.name, binding);
        }
    } else build.export("default", reader.read(first));
}

const TYPES: Readers = {
    type_annotation: common.firstChild,
    parenthesized_type: common.firstChild,
    readonly_type: common.firstChild,
    literal_type: (node, { build }) =>
        /^(undefined|null)$/.test(node.text) ? build.literal(node, null) : build.opaque(node, true),
    predefined_type: (node, { build }) => build.opaque(node, /^(string|number|boolean)$/.test(node.text)),
    type_identifier: common.asType(common.name),
    nested_type_identifier: common.asType(common.member),
    type_query: (node, reader) => void inspected(reader.read(node.child(0))),
    array_type: (node, reader) => reader.build.repeated(node, reader.read(node.child(0))),
    union_type: (node, reader) =>
        reader.build.choice(
            node,
            node.children.map((child) => reader.read(child)),
        ),
    generic_type(node, reader) {
        const name = node.child(0).text;
        const [argument] = node.child(1).children.map((child) => reader.read(child));
        if (argument && /^(Readonly)?Array$/.test(name)) return reader.build.repeated(node, argument);
        return WRAPPERS.test(name) ? argument : reader.read(node.child(0));
    },
};

export const READERS: Readers = {
    ...EXPRESSIONS,
    ...DECLARATIONS,
    ...TYPES,
    import_statement: importStatement,
    export_statement: exportStatement,
    import_alias(node, reader) {
        reader.build.declare(node.child(0).text, reader.read(node.child(1)));
    },
};
