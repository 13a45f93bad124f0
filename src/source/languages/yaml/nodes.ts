// YAML's maps, lists and scalars, with `${…}` read as an expression.
import { isAlias, isMap, isScalar, isSeq, type Node, type Pair, type YAMLMap } from "yaml";
import type { Builder, Range } from "../../syntax/builder";
import type { Binding, Entry, Expr, Spread } from "../../syntax/syntax";

const REFERENCE = /\$\$|\$\{([^}]*)\}/g;
const GCP_TOKEN = /^gcp:[\w/]+:\w+$/;
const STEP = /\["([^"]*)"\]|\[(\d+)\]|[^.[\]]+/g;

export class NodeReader {
    private readonly anchors = new Map<string, Binding>();
    /** By their offsets, the texts that name a gcp type and that no resource or invoke has taken yet. */
    private tokens = new Map<number, [Range, string]>();

    constructor(private readonly build: Builder) {}

    read(node: unknown, around: Range): Expr {
        const { build } = this;
        if (isAlias(node)) {
            const anchor = this.anchors.get(node.source);
            if (anchor) anchor.references++;
            return anchor ? build.refer(this.rangeOf(node), anchor) : build.opaque(this.rangeOf(node));
        }
        if (!isScalar(node) && !isSeq(node) && !isMap(node)) return build.literal(around, null);
        const value = this.plain(node);
        if (!node.anchor) return value;
        const anchor = build.declare(node.anchor, value, undefined, { bindings: new Map() });
        anchor.references++;
        this.anchors.set(node.anchor, anchor);
        return build.refer(value, anchor);
    }

    import(range: Range, token: string): Expr {
        this.tokens.delete(range.start);
        return this.build.import(range, token.replace(/^pulumi:providers:gcp$/, "gcp:Provider"));
    }

    /** Nothing takes these imports, so each is reported as a use that was not read. */
    noteUnreadTokens(): void {
        for (const [range, token] of this.tokens.values()) this.import(range, token);
    }

    /** A block's own range takes in the comments and blank lines after it. This one ends with its last value. */
    rangeOf(node: Node): Range {
        const [start = 0, end = 0] = node.range ?? [];
        const last = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined;
        const inner = (isMap(node) && last ? ((last as Pair).value ?? (last as Pair).key) : last) as Node | undefined;
        if (inner) return { start, end: this.rangeOf(inner).end };
        return { start, end: start + this.build.file.text.slice(start, end).trimEnd().length };
    }

    private plain(node: Node): Expr {
        const { build } = this;
        const range = this.rangeOf(node);
        if (isSeq(node)) {
            const items = node.items.map((item) => this.read(item, range));
            const parts = node.items.map((item) => build.span(this.rangeOf(item as Node)));
            return { kind: "list", ...build.span(range), items, parts, isBlock: !node.flow };
        }
        if (isMap(node)) return this.map(node, range);
        const value = isScalar(node) ? node.value : undefined;
        if (typeof value === "string") return this.text(value, range);
        return build.literal(range, typeof value === "number" || typeof value === "boolean" ? value : null);
    }

    private map(node: YAMLMap, range: Range): Expr {
        const { build } = this;
        const parts = node.items.map((pair) => this.entry(pair));
        const [only] = parts;
        if (parts.length === 1 && only?.key && /^fn::/i.test(only.key)) return this.builtIn(only.key.slice(4), only);
        // A merged key never overrides a key of the map itself.
        const own = parts.filter(({ key }) => key !== "<<");
        const merged = (): Spread[] => parts.flatMap(({ key, value }) => (key === "<<" ? mergedBy(value) : []));
        const entries = own.length === parts.length ? own : [...merged().reverse(), ...own];
        return { kind: "object", ...build.span(range), style: node.flow ? "braces" : "block", entries, parts };
    }

    private entry(pair: Pair): Entry {
        const key = this.rangeOf(pair.key as Node);
        const name = isScalar(pair.key) ? pair.key.source : undefined;
        // An alias names the type that a resource had before, and makes nothing.
        const { tokens } = this;
        if (name === "aliases") this.tokens = new Map();
        const value = this.read(pair.value, { start: key.end, end: key.end });
        this.tokens = tokens;
        const span = this.build.span({ start: key.start, end: Math.max(key.end, value.end) });
        return { kind: "entry", ...span, key: name, keyEnd: key.end, value, valueStart: value.start };
    }

    private builtIn(name: string, entry: Entry): Expr {
        const { build } = this;
        const { value } = entry;
        if (name.toLowerCase() === "secret") return value;
        if (name.includes(":")) return build.call(entry, this.import({ ...entry, end: entry.keyEnd }, name), [value]);
        const token = entryOf(value, "function")?.value;
        if (name.toLowerCase() !== "invoke" || token?.kind !== "literal") return build.opaque(entry, true);
        const args = entryOf(value, "arguments")?.value;
        const call = build.call(
            { start: token.start, end: value.end },
            this.import(token, String(token.value)),
            args ? [args] : [],
        );
        const taken = entryOf(value, "return")?.value;
        return taken?.kind === "literal" ? build.member(call, taken, String(taken.value)) : call;
    }

    private text(value: string, range: Range): Expr {
        const { build } = this;
        if (GCP_TOKEN.test(value)) this.tokens.set(range.start, [range, value]);
        if (!value.includes("$")) return build.literal(range, value);
        const source = build.file.text.slice(range.start, range.end);
        const references = [...source.matchAll(REFERENCE)].flatMap(({ 1: path, index }) =>
            path ? [this.reference(path, range.start + index + 2)] : [],
        );
        const [first] = references;
        if (!first) return build.literal(range, value.replaceAll("$$", "$"));
        return /^\$\{[^}]*\}$/.test(value) ? build.choice(range, [first]) : build.opaque(range, true);
    }

    private reference(path: string, offset: number): Expr {
        const { build } = this;
        let value: Expr | undefined;
        for (const { 0: word, 1: quoted, 2: position, index } of path.matchAll(STEP)) {
            const range = { start: offset + index, end: offset + index + word.length };
            if (!value) value = build.name(range, quoted ?? word);
            else if (position) value = build.index(value, range, build.literal(range, Number(position)));
            else value = build.member(value, range, quoted ?? word);
        }
        return value ?? build.opaque({ start: offset, end: offset }, true);
    }
}

/** What an anchor or an alias stands for. */
export function written(value: Expr): Expr {
    return (value.kind === "name" && value.binding?.values[0]) || value;
}

export function entriesOf(map: Expr | undefined): Entry[] {
    const object = map && written(map);
    if (object?.kind !== "object") return [];
    if (object.entries.every((entry) => entry.kind === "entry")) return object.entries;
    return object.entries.flatMap((entry) => (entry.kind === "entry" ? [entry] : mergedEntries(entry.value)));
}

/** One level deep, so that merges of merges cannot multiply. */
function mergedEntries(value: Expr): Entry[] {
    const object = written(value);
    return object.kind === "object" ? object.entries.filter((entry) => entry.kind === "entry") : [];
}

/** For the keys of the language itself, which Pulumi takes in any case. */
export function entryOf(map: Expr | undefined, key: string): Entry | undefined {
    return entriesOf(map).findLast((entry) => entry.key?.toLowerCase() === key);
}

function mergedBy(value: Expr): Spread[] {
    const sources = value.kind === "list" ? value.items : [value];
    return sources.map((source) => (source.kind === "spread" ? source : { ...source, kind: "spread", value: source }));
}
