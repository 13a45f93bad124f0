// The parser, and a thin view of its trees. Each question to a node crosses into WebAssembly, so answers are kept.
import path from "node:path";
import { Language, type Node, Parser } from "@vscode/tree-sitter-wasm";
import { InputError } from "../../model/errors";
import type { Builder } from "./builder";
import { positionOf } from "./positions";
import type { Expr } from "./syntax";

export type Grammar = "typescript" | "tsx" | "javascript" | "python" | "go";

const FOLDER = path.dirname(require.resolve("@vscode/tree-sitter-wasm"));
const parsers = new Map<Grammar, Promise<Parser>>();
let started: Promise<void> | undefined;

export function parserFor(grammar: Grammar): Promise<Parser> {
    started ??= Parser.init();
    const parser =
        parsers.get(grammar) ??
        started
            .then(() => Language.load(path.join(FOLDER, `tree-sitter-${grammar}.wasm`)))
            .then((language) => new Parser().setLanguage(language));
    parsers.set(grammar, parser);
    return parser;
}

/** The tree lives only while `read` runs. */
export function withTree(parser: Parser, text: string, read: (root: Syntax) => void): void {
    const tree = parser.parse(text);
    if (!tree) throw new InputError("it does not parse");
    try {
        if (tree.rootNode.hasError) throw doesNotParse(text, firstError(tree.rootNode).startIndex);
        read(new Syntax(tree.rootNode, text));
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

export class Syntax {
    readonly start: number;
    private knownType: string | undefined;
    private knownEnd = -1;
    private knownChildren: Syntax[] | undefined;

    constructor(
        private readonly node: Node,
        private readonly source: string,
    ) {
        this.start = node.startIndex;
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
        return this.source.slice(this.start, this.end);
    }

    /** Without punctuation, keywords and comments. */
    get children(): Syntax[] {
        if (!this.knownChildren) {
            this.knownChildren = [];
            for (const node of this.node.namedChildren) {
                const child = node && new Syntax(node, this.source);
                if (child && !child.isFiller) this.knownChildren.push(child);
            }
        }
        return this.knownChildren;
    }

    /** A comment or a continued line. Most nodes are ruled out by their first character. */
    private get isFiller(): boolean {
        return (
            "/#\\".includes(this.source.charAt(this.start)) &&
            (this.type === "comment" || this.type === "line_continuation")
        );
    }

    /** For a child that the grammar guarantees. -1 is the last. */
    child(position: number): Syntax {
        const child = this.children.at(position);
        if (!child) throw doesNotParse(this.source, this.start);
        return child;
    }

    field(name: string): Syntax | undefined {
        const node = this.node.childForFieldName(name);
        return node ? new Syntax(node, this.source) : undefined;
    }

    has(token: string): boolean {
        return this.node.children.some((child) => child?.type === token);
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
