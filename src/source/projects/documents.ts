// JSON, YAML and TOML files. An error gives the line and never the text, which can hold a secret.
import path from "node:path";
import { type Node, type ParseError, parse, parseTree } from "jsonc-parser";
import { type Document, parseAllDocuments } from "yaml";
import { fieldOf } from "../../model/values";
import { FileError, positionOf, readText, type TextFile } from "./files";
import type { Listings } from "./listings";

// It has a CommonJS build, but types only for its ES module.
const toml: typeof import("smol-toml", { with: { "resolution-mode": "import" }}) = require("smol-toml");

export type Key = string | number;
type Parser<Parsed> = (source: TextFile) => Parsed;

/** Reads each file and folder once, because the projects of a workspace share their manifests and lock file. */
export class Documents {
    private readonly parsed = new Map<Parser<unknown>, Map<string, unknown>>();
    private readonly ancestries = new Map<string, string[]>();

    constructor(private readonly listings: Listings) {}

    /** False in a folder that is missing or cannot be listed. */
    has(dir: string, name: string): boolean {
        try {
            return this.listings.entriesOf(dir).has(name);
        } catch {
            return false;
        }
    }

    /** `dir` and the folders above it, up to the top of its repository. */
    upwardsFrom(dir: string): string[] {
        let dirs = this.ancestries.get(dir);
        if (!dirs) {
            const parent = path.dirname(dir);
            dirs = [dir, ...(parent === dir || this.has(dir, ".git") ? [] : this.upwardsFrom(parent))];
            this.ancestries.set(dir, dirs);
        }
        return dirs;
    }

    /** Undefined if there is no such file. */
    read<Parsed>(file: string, parser: Parser<Parsed>): (TextFile & { content: Parsed }) | undefined {
        const known = this.parsed.get(parser) ?? new Map();
        this.parsed.set(parser, known);
        if (!known.has(file)) {
            const source = readText(file);
            known.set(file, source && { ...source, content: parser(source) });
        }
        return known.get(file);
    }
}

export function valueAt(document: unknown, ...keys: Key[]): unknown {
    return keys.reduce((held, key) => (Array.isArray(held) ? held[Number(key)] : fieldOf(held, String(key))), document);
}

export function textAt(document: unknown, ...keys: Key[]): string | undefined {
    const value = valueAt(document, ...keys);
    return typeof value === "string" ? value : undefined;
}

export function listAt(document: unknown, ...keys: Key[]): unknown[] {
    const value = valueAt(document, ...keys);
    return Array.isArray(value) ? value : [];
}

export function keysAt(document: unknown, ...keys: Key[]): string[] {
    const value = valueAt(document, ...keys);
    return typeof value === "object" && value !== null ? Object.keys(value) : [];
}

export function parseJson(source: TextFile): unknown {
    return checkedJson(source, parse);
}

/** With the offset of every value. */
export function parseJsonTree(source: TextFile): Node | undefined {
    return checkedJson(source, parseTree);
}

function checkedJson<Parsed>(
    source: TextFile,
    read: (text: string, errors: ParseError[], options: object) => Parsed,
): Parsed {
    const errors: ParseError[] = [];
    const parsed = read(blankedMark(source.text), errors, { allowTrailingComma: true });
    if (errors[0]) throw invalid(source, "JSON", positionOf(source, errors[0].offset).line);
    return parsed;
}

/** The last document of the file, as pnpm can put one of its own in front. Undefined for an empty file. */
export function parseYamlTree(source: TextFile): Document.Parsed | undefined {
    const documents = parseAllDocuments(source.text, {
        merge: true,
        uniqueKeys: false,
        prettyErrors: false,
        logLevel: "error",
    });
    const [error] = documents.flatMap(({ errors }) => errors);
    if (error) throw invalid(source, "YAML", positionOf(source, error.pos[0]).line);
    return documents.at(-1);
}

export function parseYaml(source: TextFile): unknown {
    const document = parseYamlTree(source);
    return withAliases(source, () => document?.toJS());
}

/** Aliases are resolved only when values are taken from the tree. */
export function withAliases<Value>({ file }: TextFile, take: () => Value): Value {
    try {
        return take();
    } catch {
        throw new FileError(file, "its YAML aliases cannot be resolved");
    }
}

export function parseToml(source: TextFile): unknown {
    try {
        return toml.parse(blankedMark(source.text));
    } catch (error) {
        throw error instanceof toml.TomlError ? invalid(source, "TOML", error.line) : error;
    }
}

/**
 * Where the string at `keys`, which starts with `opening`, is written. The parser gives no positions, so each
 * occurrence is marked in turn until the mark shows up in that string.
 */
export function offsetInToml({ file, text }: TextFile, keys: Key[], opening: string): number | undefined {
    for (let at = text.indexOf(opening); at >= 0 && opening; at = text.indexOf(opening, at + 1)) {
        if (!/["']/.test(text.charAt(at - 1))) continue;
        const marked = parseToml({ file, text: `${text.slice(0, at)}§${text.slice(at)}` });
        if (textAt(marked, ...keys)?.startsWith("§")) return at;
    }
    return undefined;
}

/** A space in place of a byte-order mark keeps every offset. */
function blankedMark(text: string): string {
    return text.replace(/^\uFEFF/, " ");
}

function invalid({ file }: TextFile, format: string, line: number): FileError {
    return new FileError(file, `it is not valid ${format} at line ${line}`);
}
