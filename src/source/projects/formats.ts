// JSON, YAML and TOML files. An error gives the line and never the text, which can hold a secret.
import { findNodeAtLocation, type ParseError, parse, parseTree } from "jsonc-parser";
import type { AST } from "toml-eslint-parser";
import { type Document, isAlias, isMap, isScalar, isSeq, parseAllDocuments, visit } from "yaml";
import { weaklyMemoized } from "../../model/collections";
import { valueAt } from "../../model/values";
import { FileError, positionOf, type TextFile } from "./files";

export type Key = string | number;

/** A string's value, and the offset of its first character in the file. */
export interface Written {
    text: string;
    start: number;
}

/** A file's values, and where its strings are written. */
export interface Located {
    values: unknown;
    stringAt(...keys: Key[]): Written | undefined;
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

/** The path of each entry of the table at `keys`. */
export function entryPathsAt(document: unknown, ...keys: string[]): string[][] {
    return keysAt(document, ...keys).map((key) => [...keys, key]);
}

export function parseJsonFile(source: TextFile): unknown {
    const errors: ParseError[] = [];
    const values = parse(blankedMark(source.text), errors, { allowTrailingComma: true });
    if (errors[0]) throw invalid(source, "JSON", errors[0].offset);
    return values;
}

export function locateJson(source: TextFile): Located {
    const values = parseJsonFile(source);
    const tree = parseTree(blankedMark(source.text));
    return {
        values,
        stringAt(...keys) {
            const node = tree && findNodeAtLocation(tree, keys);
            return node?.type === "string" ? { text: node.value, start: node.offset + 1 } : undefined;
        },
    };
}

/** The first document of the file, which is the one that Pulumi reads. Undefined for an empty file. */
export function parseYaml(source: TextFile): Document.Parsed | undefined {
    const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
    const [document] = parseAllDocuments(source.text, options);
    if (document?.errors[0]) throw invalid(source, "YAML", document.errors[0].pos[0]);
    return document;
}

export function locateYaml(source: TextFile): Located {
    const document = parseYaml(source);
    return {
        values: withAliases(source, () => document?.toJS()),
        stringAt: (...keys) => document && yamlStringAt(document, document.contents, ...keys),
    };
}

/** Aliases are resolved only when values are taken from the tree. */
export function withAliases<Value>({ file }: TextFile, take: () => Value): Value {
    try {
        return take();
    } catch {
        throw new FileError(file, "its YAML aliases cannot be resolved");
    }
}

/** Follows aliases and `<<`. Keys match in any case, as they do in Pulumi YAML. */
export function yamlNodeAt(document: Document, start: unknown, ...keys: Key[]): unknown {
    const resolved = (node: unknown): unknown => (isAlias(node) ? targetsOfAliases(document).get(node) : node);
    const child = (parent: unknown, wanted: string): unknown => {
        const maps = new Set([parent]);
        for (const map of maps) {
            for (const { key, value } of isMap(map) ? map.items : []) {
                const name = isScalar(key) ? key.source?.toLowerCase() : undefined;
                if (name === wanted) return resolved(value);
                const merged = name === "<<" ? resolved(value) : undefined;
                for (const other of isSeq(merged) ? merged.items : [merged]) maps.add(resolved(other));
            }
        }
        return undefined;
    };
    return keys.reduce((node, key) => child(node, String(key).toLowerCase()), resolved(start));
}

/** The library searches the whole document for each alias, which is slow where every resource has one. */
const targetsOfAliases = weaklyMemoized((document: Document) => {
    const [anchors, targets] = [new Map<string, unknown>(), new Map<unknown, unknown>()];
    visit(document, {
        Node(_key, node) {
            if (isAlias(node)) targets.set(node, anchors.get(node.source));
            else if (node.anchor) anchors.set(node.anchor, node);
        },
    });
    return targets;
});

/** As it is written, so that `8.40` is no number. */
export function yamlStringAt(document: Document, start: unknown, ...keys: Key[]): Written | undefined {
    const node = yamlNodeAt(document, start, ...keys);
    if (!isScalar(node) || !node.range || node.value === null || node.source === undefined) return undefined;
    return { text: node.source, start: node.range[0] + (node.type === "PLAIN" ? 0 : 1) };
}

export function locateToml(source: TextFile): Located {
    // Loaded here, because most projects have no TOML.
    const toml: typeof import("toml-eslint-parser") = require("toml-eslint-parser");
    const strings = new Map<string, Written>();
    const note = (node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, at: Key[]) => {
        if (node.type === "TOMLKeyValue") note(node.value, [...at, ...toml.getStaticTOMLValue(node.key)]);
        else if (node.type === "TOMLArray")
            for (const [index, item] of node.elements.entries()) note(item, [...at, index]);
        else if (node.type !== "TOMLValue")
            for (const entry of node.body) note(entry, node.type === "TOMLTable" ? node.resolvedKey : at);
        else if (node.kind === "string")
            strings.set(at.join("\0"), { text: node.value, start: node.range[0] + (node.multiline ? 3 : 1) });
    };
    try {
        const program = toml.parseTOML(blankedMark(source.text), { tomlVersion: "1.1" });
        note(program.body[0], []);
        return { values: toml.getStaticTOMLValue(program), stringAt: (...keys) => strings.get(keys.join("\0")) };
    } catch (error) {
        throw error instanceof toml.ParseError
            ? invalid(source, "TOML", Math.min(error.index, source.text.trimEnd().length))
            : error;
    }
}

/** A space in place of a byte-order mark keeps every offset. */
function blankedMark(text: string): string {
    return text.replace(/^\uFEFF/, " ");
}

function invalid(source: TextFile, format: string, offset: number): FileError {
    return new FileError(source.file, `it is not valid ${format} at line ${positionOf(source, offset).line}`);
}
