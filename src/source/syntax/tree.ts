// A thin view of the parser's trees. Each question to a node crosses into WebAssembly, so answers are kept.
import type { Node, Parser } from "@vscode/tree-sitter-wasm";
import { InputError } from "../../model/errors";
import type { Builder } from "./builder";
import { positionOf } from "./positions";
import type { Expr } from "./syntax";
import { type Handle, type MakeNode, Nodes } from "./tree-sitter";

/** The tree lives only while `read` runs. */
export function withTree(parser: Parser, text: string, read: (root: Syntax) => void): void {
    const tree = parser.parse(text);
    if (!tree) throw new InputError("it does not parse");
    try {
        if (tree.rootNode.hasError) throw doesNotParse(text, firstError(tree.rootNode).startIndex);
        read(new Nodes(tree, text).root(makeSyntax));
    } finally {
        tree.delete();
    }
}

/** Gives the place alone, because the text there could be a secret. */
export function doesNotParse(text: string, offset: number): InputError {
    const { line, column } = positionOf({ text }, offset);
    return new InputError(`it does not parse at line ${line}, column ${column}`);
}

function firstError(node: Node): Node {
    const inner = node.children.find((child) => child?.hasError);
    return inner ? firstError(inner) : node;
}

const makeSyntax: MakeNode<Syntax> = (nodes, id, start, alias) => new Syntax(nodes, id, start, alias);

/** A comment or a continued line. Most nodes are ruled out by their first character. */
function isFiller(node: Syntax): boolean {
    const { first } = node;
    return (
        (first === "/" || first === "#" || first === "\\") &&
        (node.type === "comment" || node.type === "line_continuation")
    );
}

export class Syntax implements Handle {
    private knownType: string | undefined;
    private knownEnd = -1;
    private knownChildren: Syntax[] | undefined;

    constructor(
        private readonly nodes: Nodes,
        readonly id: number,
        readonly start: number,
        readonly alias: number,
    ) {}

    get type(): string {
        this.knownType ??= this.nodes.typeOf(this);
        return this.knownType;
    }

    get end(): number {
        if (this.knownEnd < 0) this.knownEnd = this.nodes.endOf(this);
        return this.knownEnd;
    }

    get text(): string {
        return this.nodes.source.slice(this.start, this.end);
    }

    /** The first character of its text. */
    get first(): string {
        return this.nodes.source.charAt(this.start);
    }

    /** Without punctuation, keywords and comments. */
    get children(): Syntax[] {
        if (!this.knownChildren) {
            const named = this.nodes.childrenOf(this, "named", makeSyntax);
            this.knownChildren = named.some(isFiller) ? named.filter((child) => !isFiller(child)) : named;
        }
        return this.knownChildren;
    }

    /** For a child that the grammar guarantees. -1 is the last. */
    child(position: number): Syntax {
        const { children } = this;
        const child = children[position < 0 ? children.length + position : position];
        if (!child) throw doesNotParse(this.nodes.source, this.start);
        return child;
    }

    field(name: string): Syntax | undefined {
        return this.nodes.fieldOf(this, name, makeSyntax);
    }

    has(token: string): boolean {
        return this.nodes.childrenOf(this, "all", makeSyntax).some((child) => child.type === token);
    }
}

/** How one language reads each kind of node. A statement returns nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: with `undefined`, each statement would need a `return`.
export type Readers = Record<string, (node: Syntax, reader: Reader) => Expr | void>;

export class Reader {
    constructor(
        readonly build: Builder,
        private readonly readers: Readers,
    ) {}

    /** A kind of node that has no reader is searched for what it holds, and its own value is unknown. */
    read(node: Syntax): Expr {
        const reader = this.readers[node.type];
        if (!reader) this.readAll(node.children);
        return reader?.(node, this) || this.build.opaque(node);
    }

    readAll(nodes: Syntax[]): undefined {
        for (const node of nodes) {
            const reader = this.readers[node.type];
            if (reader) reader(node, this);
            else this.readAll(node.children);
        }
    }

    readField(node: Syntax, name: string): Expr | undefined {
        const field = node.field(name);
        return field && this.read(field);
    }
}
