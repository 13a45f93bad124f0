// The parser, and direct questions to its trees. Asking through the library's `Node` objects costs half as much again
// as the parse. So this file calls the WebAssembly exports that they wrap, and package.json pins the library's version.
import path from "node:path";
import { Language, type Node, Parser, type Tree } from "@vscode/tree-sitter-wasm";

export type Grammar = "typescript" | "tsx" | "javascript" | "python" | "go";

/** What the parser needs to find a node again. `alias` is the name that its parent's rule gives it. */
export interface Handle {
    readonly id: number;
    readonly start: number;
    readonly alias: number;
}

export type MakeNode<Made> = (nodes: Nodes, id: number, start: number, alias: number) => Made;

/** A function reads its node from the transfer buffer, and leaves a node, or a count and an address, there. */
interface Exports {
    /** Replaced whenever the memory grows. */
    HEAP32: Int32Array;
    _ts_init(): number;
    _free(address: number): void;
    _ts_node_symbol_wasm(tree: number): number;
    _ts_node_end_index_wasm(tree: number): number;
    _ts_node_children_wasm(tree: number): void;
    _ts_node_named_children_wasm(tree: number): void;
    _ts_node_child_by_field_id_wasm(tree: number, field: number): void;
}

/** A node is five numbers: id, start, row, column and alias. Rows and columns are not needed here. */
const [START, ALIAS, NODE_SIZE] = [1, 4, 5];
const FOLDER = path.dirname(require.resolve("@vscode/tree-sitter-wasm"));

/** `Parser.init` adds the exports to the options that it is given. */
const options = { locateFile: (file: string): string => path.join(FOLDER, file) };
const wasm = options as typeof options & Exports;
const parsers = new Map<Grammar, Promise<Parser>>();
let started: Promise<void> | undefined;
let transfer = 0;

export function parserFor(grammar: Grammar): Promise<Parser> {
    started ??= Parser.init(options).then(() => {
        transfer = wasm._ts_init() >>> 2;
    });
    const parser =
        parsers.get(grammar) ??
        started
            .then(() => Language.load(path.join(FOLDER, `tree-sitter-${grammar}.wasm`)))
            .then((language) => new Parser().setLanguage(language));
    parsers.set(grammar, parser);
    return parser;
}

/** The library keeps a tree's address, and a node's alias, at index 0. */
const hiddenNumberOf = (object: Tree | Node): number => Reflect.get(object, 0);

/** The nodes of one tree. */
export class Nodes {
    private readonly address: number;

    constructor(
        private readonly tree: Tree,
        readonly source: string,
    ) {
        this.address = hiddenNumberOf(tree);
    }

    root<Made>(make: MakeNode<Made>): Made {
        const { rootNode } = this.tree;
        return make(this, rootNode.id, rootNode.startIndex, hiddenNumberOf(rootNode));
    }

    typeOf(node: Handle): string {
        send(node);
        return this.tree.language.types[wasm._ts_node_symbol_wasm(this.address)] ?? "ERROR";
    }

    endOf(node: Handle): number {
        send(node);
        return wasm._ts_node_end_index_wasm(this.address);
    }

    childrenOf<Made>(node: Handle, which: "named" | "all", make: MakeNode<Made>): Made[] {
        send(node);
        if (which === "named") wasm._ts_node_named_children_wasm(this.address);
        else wasm._ts_node_children_wasm(this.address);
        const count = wasm.HEAP32[transfer] ?? 0;
        const list = wasm.HEAP32[transfer + 1] ?? 0;
        const children: Made[] = [];
        for (let index = 0; index < count; index++) children.push(this.receive((list >>> 2) + index * NODE_SIZE, make));
        if (count > 0) wasm._free(list);
        return children;
    }

    fieldOf<Made>(node: Handle, name: string, make: MakeNode<Made>): Made | undefined {
        const field = this.tree.language.fields.indexOf(name);
        if (field < 0) return undefined;
        send(node);
        wasm._ts_node_child_by_field_id_wasm(this.address, field);
        return wasm.HEAP32[transfer] === 0 ? undefined : this.receive(transfer, make);
    }

    private receive<Made>(at: number, make: MakeNode<Made>): Made {
        const memory = wasm.HEAP32;
        return make(this, memory[at] ?? 0, memory[at + START] ?? 0, memory[at + ALIAS] ?? 0);
    }
}

function send({ id, start, alias }: Handle): void {
    const memory = wasm.HEAP32;
    memory[transfer] = id;
    memory[transfer + START] = start;
    memory[transfer + ALIAS] = alias;
}
