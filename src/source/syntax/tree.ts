// Walks a parser's tree with one language's readers.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Builder } from "./builder";
import type { Expr } from "./syntax";
import { parserFor } from "./tree-sitter";
import { doesNotParse, readUnparsed, unparsedParts } from "./unparsed";

/** How one language reads each kind of node. A statement returns nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: with `undefined`, each statement would need a `return`.
export type Readers = Record<string, (node: Syntax, reader: Reader) => Expr | void>;

/** A sum of thousands of terms would overflow the stack. What lies deeper counts as not parsed. */
const MOST_DEPTH = 400;

export async function readTree(build: Builder, grammar: string, readers: Readers): Promise<void> {
    const { text } = build.file;
    const tree = (await parserFor(grammar)).parse(text);
    if (!tree) throw doesNotParse(text, 0);
    try {
        const unparsed = unparsedParts(tree.rootNode, text);
        const reader = new Reader(build, readers, unparsed);
        reader.read(new Syntax(tree.rootNode, reader));
        // No reader may have looked at the place, and the names in it still count.
        const seen = new Set(build.file.unparsed.map(({ start }) => start));
        for (const range of unparsed.values()) if (!seen.has(range.start)) readUnparsed(range, build);
    } finally {
        tree.delete();
    }
}

/** A node of the tree. Each question to the parser's own node crosses into WebAssembly, so the answers are kept. */
export class Syntax {
    readonly start: number;
    private knownType: string | undefined;
    private knownEnd = -1;
    private knownChildren: Syntax[] | undefined;

    constructor(
        private readonly node: Node,
        private readonly reader: Reader,
        readonly parent?: Syntax,
    ) {
        this.start = node.startIndex;
    }

    get id(): number {
        return this.node.id;
    }

    get type(): string {
        this.knownType ??= this.node.type;
        return this.knownType;
    }

    get end(): number {
        if (this.knownEnd < 0) this.knownEnd = this.node.endIndex;
        return this.knownEnd;
    }

    get text(): string {
        return this.reader.build.file.text.slice(this.start, this.end);
    }

    /** The first character of its text. */
    get first(): string {
        return this.reader.build.file.text.charAt(this.start);
    }

    /** For a statement, the node that lists it. */
    get block(): Syntax | undefined {
        return this.parent?.type === "expression_statement" ? this.parent.parent : this.parent;
    }

    /** Without punctuation, keywords, comments and what the parser skipped. */
    get children(): Syntax[] {
        if (!this.knownChildren) {
            this.knownChildren = [];
            for (const node of this.node.namedChildren) {
                const child = node && new Syntax(node, this.reader, this);
                if (!child || child.isComment()) continue;
                if (this.reader.isUnparsed(child) && child.type === "ERROR") this.reader.read(child);
                else this.knownChildren.push(child);
            }
        }
        return this.knownChildren;
    }

    /** For a child that the grammar guarantees. -1 is the last. */
    child(position: number): Syntax {
        const child = this.children.at(position);
        if (!child) throw doesNotParse(this.reader.build.file.text, this.start);
        return child;
    }

    field(name: string): Syntax | undefined {
        const node = this.node.childForFieldName(name);
        return node ? new Syntax(node, this.reader, this) : undefined;
    }

    has(token: string): boolean {
        return this.node.children.some((child) => child?.type === token);
    }

    /** Most nodes are ruled out by their first character. */
    private isComment(): boolean {
        const { first } = this;
        return (first === "/" || first === "#" || first === "\\") && /^(comment|line_continuation)$/.test(this.type);
    }
}

export class Reader {
    private depth = 0;

    constructor(
        readonly build: Builder,
        private readonly readers: Readers,
        private readonly unparsed: ReadonlyMap<number, unknown>,
    ) {}

    isUnparsed(node: Syntax): boolean {
        return this.unparsed.size > 0 && this.unparsed.has(node.id);
    }

    /** A kind of node that has no reader is searched for what it holds, and its own value is unknown. */
    read(node: Syntax): Expr {
        return this.visit(node) || this.build.opaque(node);
    }

    readAll(nodes: Syntax[]): undefined {
        for (const node of nodes) this.visit(node);
    }

    readField(node: Syntax, name: string): Expr | undefined {
        const field = node.field(name);
        return field && this.read(field);
    }

    private visit(node: Syntax): ReturnType<Readers[string]> {
        if (this.isUnparsed(node) || this.depth > MOST_DEPTH) return readUnparsed(node, this.build);
        const reader = this.readers[node.type];
        this.depth++;
        const value = reader ? reader(node, this) : this.readAll(node.children);
        this.depth--;
        return value;
    }
}
