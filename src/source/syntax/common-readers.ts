// Readers for the kinds of node that the grammars have in common.
import { type Builder, inspected, newScope } from "./builder";
import type { Entry, Expr, Spread } from "./syntax";
import type { Reader, Readers, Syntax } from "./tree";

type NodeRead = Readers[string];

export const ignore: NodeRead = () => undefined;
export const firstChild: NodeRead = (node, reader) => reader.read(node.child(0));
export const name: NodeRead = (node, { build }) => build.name(node, node.text);
export const member: NodeRead = (node, reader) =>
    plainMember(node, reader) ?? reader.build.member(reader.read(node.child(0)), node.child(-1), node.child(-1).text);
export const block: NodeRead = (node, reader) =>
    reader.build.within(newScope(reader.build.scope), () => reader.readAll(node.children));

const DOTTED_NAME = /^(?!(?:true|false|null|undefined|nil|True|False|None)\.)[A-Za-z_]\w*(?:\.\w+)+$/;

/** Most members are as plain as `gcp.storage.Bucket`. Their text says all, far sooner than the parser's nodes do. */
export function plainMember({ start, text }: Syntax, { build }: Reader): Expr | undefined {
    return DOTTED_NAME.test(text) ? dottedName(text, start, build) : undefined;
}

export function dottedName(text: string, start: number, build: Builder): Expr {
    const members = text.split(".");
    const first = members.shift() ?? "";
    let read: Expr = build.name({ start, end: start + first.length }, first);
    for (const word of members)
        read = build.member(read, { start: read.end + 1, end: read.end + 1 + word.length }, word);
    return read;
}

/** Reads a type, which names a class and never calls it. */
export function asType(read: NodeRead): NodeRead {
    return (node, reader) => inspected(read(node, reader) || reader.build.opaque(node));
}

export function constant(value: boolean | null): NodeRead {
    return (node, { build }) => build.literal(node, value);
}

/** Always has a value, though not one that can be read. */
export const computed: NodeRead = (node, reader) => {
    for (const operand of node.children) inspected(reader.read(operand));
    return reader.build.opaque(node, true);
};

/** A duration or a size is often written as a product. */
export const binary: NodeRead = (node, reader) => {
    const operator = node.field("operator")?.type;
    if (operator !== "+" && operator !== "-" && operator !== "*") return computed(node, reader);
    const [left, right] = [reader.read(node.child(0)), reader.read(node.child(1))];
    return { kind: "arithmetic", ...reader.build.span(node), operator, left, right };
};

export const number: NodeRead = (node, { build }) => {
    const digits = node.text.replaceAll("_", "");
    // A leading zero means octal in Go and in old JavaScript.
    const value = /^0\d+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
    return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? build.literal(node, value) : build.opaque(node, true);
};

export const signed: NodeRead = (node, reader) => {
    const operand = inspected(reader.read(node.child(0)));
    const isNegative = node.text.startsWith("-") && operand.kind === "literal" && typeof operand.value === "number";
    return isNegative ? reader.build.literal(node, -Number(operand.value)) : reader.build.opaque(node, true);
};

export const index: NodeRead = (node, reader) => {
    const [object, ...inside] = node.children.map((child) => reader.read(child));
    const key = inside.map(inspected).at(-1);
    return object && key && reader.build.index(object, { start: key.start, end: node.end }, key);
};

/** No rule turns on a text that needs an escape, so such a text is left unread. */
export function text(node: Syntax, { build }: Reader, content: string): Expr {
    return content.includes("\\") ? build.opaque(node, true) : build.literal(node, content);
}

export function spread(node: Syntax, reader: Reader): Spread {
    return { kind: "spread", ...reader.build.span(node), value: reader.read(node.child(0)) };
}

export function entry(node: Syntax, key: string | undefined, reader: Reader): Entry {
    const value = node.child(-1);
    return {
        kind: "entry",
        file: reader.build.file,
        start: node.start,
        end: node.end,
        key,
        keyEnd: node.child(0).end,
        value: reader.read(value),
        valueStart: value.start,
    };
}

/** Each part is the source of a regular expression. With `wrapper`, the value is the argument of such a call. */
export function plainEntryPattern(key: string, separator: string, booleans: string, wrapper = ""): RegExp {
    const scalar = String.raw`("[^"\\\n]*"|0|[1-9]\d{0,14}|${booleans})`;
    const value = wrapper ? String.raw`(${wrapper})\(${scalar}\)` : `()${scalar}`;
    return new RegExp(String.raw`(${key})${separator} *${value}(?=\s*[,)}])`, "y");
}

/** Most entries are as plain as `port: 80`. Their text says all, far sooner than the parser's nodes do. */
export function plainEntry({ start }: Syntax, pattern: RegExp, { build }: Reader): Entry | undefined {
    const { file } = build;
    pattern.lastIndex = start;
    const match = pattern.exec(file.text);
    if (!match) return undefined;
    const [whole, key = "", wrapper = "", scalar = ""] = match;
    const end = start + whole.length;
    const scalarEnd = wrapper ? end - 1 : end;
    const range = { start: scalarEnd - scalar.length, end: scalarEnd };
    const valueStart = wrapper ? range.start - wrapper.length - 1 : range.start;
    let value = build.literal(range, scalar[0] === '"' ? scalar.slice(1, -1) : JSON.parse(scalar.toLowerCase()));
    if (wrapper) value = build.call({ start: valueStart, end }, dottedName(wrapper, valueStart, build), [value]);
    const name = key[0] === '"' ? key.slice(1, -1) : key;
    return { kind: "entry", file, start, end, key: name, keyEnd: start + key.length, value, valueStart };
}

export function keyOf(key: Expr): string | undefined {
    return key.kind === "literal" ? String(key.value) : undefined;
}

export function items(nodes: Syntax[], spreadType: string, reader: Reader): (Expr | Spread)[] {
    return nodes.map((node) => (node.type === spreadType ? spread(node, reader) : reader.read(node)));
}

export function list(node: Syntax, spreadType: string, reader: Reader): Expr {
    const { build } = reader;
    const parts = node.children.map((child) => build.span(child));
    return { kind: "list", ...build.span(node), items: items(node.children, spreadType, reader), parts };
}

/** `a || b` is `b` where `a` is missing, so it is missing only where `b` is. */
export function fallback(node: Syntax, reader: Reader): Expr {
    const [first, second] = [reader.read(node.child(0)), reader.read(node.child(1))];
    const options = [first, second];
    return { kind: "choice", ...reader.build.span(node), options, isFallback: true };
}
