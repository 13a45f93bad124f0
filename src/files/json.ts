// JSON as people save it. No error quotes the text, because Node's own messages would print secrets.
import { InputError } from "../model/errors";
import { LIMITS } from "../model/limits";

/** Below this, parsing anything is cheap, and measuring the result is quicker than measuring the text. */
const MEASURED_FIRST_CHARACTERS = 8 * 2 ** 20;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export function parseDocument(text: string): unknown {
    if (!/\S/.test(text)) throw new InputError("it is empty");
    const start = /^\s*\[\s*[[\]{"\d]/.test(text) ? 0 : text.search(/^[ \t\uFEFF]*\{/m);
    if (start < 0) throw new InputError("it holds no JSON object");
    const json = text.slice(start, endOf(text)).trim();
    if (json.length > MEASURED_FIRST_CHARACTERS) measure(json);
    try {
        const document: unknown = JSON.parse(json);
        if (isTooDeep(document as object, LIMITS.nesting)) throw tooDeep();
        return document;
    } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        throw new InputError(syntaxCause(json, text.slice(0, start).split("\n").length));
    }
}

/** `JSON.parse` is much the faster, but gives no position, so a second parser looks for the first fault. */
function syntaxCause(json: string, firstLine: number): string {
    const { visit }: typeof import("jsonc-parser") = require("jsonc-parser");
    const openBrackets = measure(json);
    let depth = 0;
    let cause: string | undefined;
    const [enter, leave] = [(): void => void depth++, (): void => void depth--];
    const onError = (_code: number, offset: number, length: number, line: number): void => {
        if (openBrackets > 0 && offset + length >= json.length) cause ??= "it is truncated: the JSON ends early";
        cause ??= `${depth === 0 ? "it has more text after the JSON," : "it is not valid JSON"} at line ${firstLine + line}`;
    };
    const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
    visit(json, visitor, { disallowComments: true });
    return cause ?? "it is not valid JSON";
}

/** The CLI prints its update notice last, so `2>&1` puts it below the JSON. */
function endOf(text: string): number {
    const end = text.lastIndexOf("}") + 1;
    const rest = text.slice(end);
    const isProse = /^[ \t\r]*\n/.test(rest) && !/^\s*[\],]/.test(rest) && !rest.includes("{");
    return isProse ? end : text.length;
}

function tooDeep(): InputError {
    return new InputError(`its nesting is over the limit of ${LIMITS.nesting} levels`);
}

function isTooDeep(holder: object, levels: number): boolean {
    if (levels === 0) return true;
    if (Array.isArray(holder)) {
        for (const item of holder) if (typeof item === "object" && item && isTooDeep(item, levels - 1)) return true;
        return false;
    }
    for (const key in holder) {
        const value: unknown = holder[key as keyof object];
        if (typeof value === "object" && value && isTooDeep(value, levels - 1)) return true;
    }
    return false;
}

/** Refuses text that would exhaust memory when parsed. Returns how many brackets it leaves open. */
function measure(json: string): number {
    let depth = 0;
    let values = 0;
    for (let at = 0; at < json.length; at++) {
        const character = json.charCodeAt(at);
        if (character === QUOTE) {
            for (at++; at < json.length && json.charCodeAt(at) !== QUOTE; at++) {
                if (json.charCodeAt(at) === BACKSLASH) at++;
            }
        } else if (character === CLOSE_LIST || character === CLOSE_OBJECT) depth--;
        else if (character === COMMA || character === OPEN_LIST || character === OPEN_OBJECT) {
            if (character !== COMMA && ++depth > LIMITS.nesting) throw tooDeep();
            if (++values > LIMITS.stateValues) {
                throw new InputError(`it is over the limit of ${LIMITS.stateValues / 1e6} million JSON values`);
            }
        }
    }
    return depth;
}
