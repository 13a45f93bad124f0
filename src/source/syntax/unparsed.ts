// A grammar is always behind its language, so a valid file can have parts that do not parse. The rest is still read.
import type { Node } from "@vscode/tree-sitter-wasm";
import { InputError } from "../../model/errors";
import type { Builder, Range } from "./builder";
import { dottedName } from "./common-readers";
import { lineAndColumn } from "./positions";

/** An error spoils the smallest of these around it. */
const SPOILT_WHOLE =
    /^(call|(call|new)_expression|(expression|return|assignment|import|import_from)_statement|(lexical|variable|short_var)_declaration|(var|const|import)_spec)$/;
/** In these, it spoils only the text that the parser skipped. */
const READ_AROUND = /block$|_body$|^statement_list$|_(definition|declaration)$/;
const OPENING = ["(", "[", "{", "${"];
const CLOSING = [")", "]", "}"];

/** Gives the place alone, because the text there could be a secret. */
export function doesNotParse(text: string, offset: number): InputError {
    const { line, column } = lineAndColumn({ text }, offset);
    return new InputError(`it does not parse at line ${line}, column ${column}`);
}

/** The nodes that cannot be read, by id. Throws where brackets do not match, as then no scope can be trusted. */
export function unparsedParts(root: Node, text: string): Map<number, Range> {
    const parts = new Map<number, Range>();
    if (!root.hasError) return parts;
    let first: Node | undefined;
    const search = (node: Node, around: Node | undefined): void => {
        if (node.isError || node.isMissing || !node.children.some((child) => child?.hasError)) {
            first ??= node;
            const { id, startIndex, endIndex } = around ?? node;
            parts.set(id, { start: startIndex, end: endIndex });
            return;
        }
        const inner = SPOILT_WHOLE.test(node.type) ? node : READ_AROUND.test(node.type) ? undefined : around;
        for (const child of node.children) if (child?.hasError) search(child, inner);
    };
    search(root, undefined);
    const count = (types: string[]): number => root.descendantsOfType(types).filter((node) => !node?.isMissing).length;
    if (parts.has(root.id) || count(OPENING) !== count(CLOSING)) throw doesNotParse(text, first?.startIndex ?? 0);
    return parts;
}

/** Such code can do anything with the names in it: call them, pass them on or change their values. */
export function readUnparsed(range: Range, build: Builder): undefined {
    const { file } = build;
    const text = file.text.slice(range.start, range.end);
    if (file.language.ecosystem.sdkName.test(text)) throw doesNotParse(file.text, range.start);
    file.unparsed.push(build.span(range));
    for (const { 0: words, index } of text.matchAll(/[A-Za-z_$][\w$]*(?:\.[\w$]+)*/g)) {
        const target = dottedName(words, range.start + index, build);
        build.assignments.push({ target: { kind: "element", ...build.span(target), list: target }, value: undefined });
    }
}
