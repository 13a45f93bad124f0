// JSON as people save it. No error quotes the text, because Node's own messages would print secrets.
import { isAscii } from "node:buffer";
import { InputError } from "../errors";
import { LIMITS } from "../limits";

/** Below this, parsing anything is cheap, and measuring the result is quicker than measuring the text. */
const MEASURED_FIRST_CHARACTERS = 8 * 2 ** 20;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export function parseDocument(bytes: Buffer): unknown {
    const text = decode(bytes);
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
        throw new InputError(syntaxCause(error.message, json, (offset) => lineAt(text, start + offset)));
    }
}

/** V8's message has either an offset, or up to ten characters from each side of the fault. */
function syntaxCause(message: string, json: string, lineOf: (offset: number) => number): string {
    const openBrackets = measure(json);
    const [, cut, excerpt] =
        /^Unexpected token '.+?', (\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s.exec(message) ?? [];
    if (excerpt) return `it is not valid JSON near line ${lineOf(json.indexOf(excerpt) + (cut ? 10 : 0))}`;
    const [, side, position] = /(in|after) JSON at position (\d+)/.exec(message) ?? [];
    const offset = Number(position ?? json.length);
    if (openBrackets > 0 && offset >= json.length) return "it is truncated: the JSON ends early";
    if (side === "after") return `it has more text after the JSON, at line ${lineOf(offset)}`;
    return `it is not valid JSON at line ${lineOf(offset)}`;
}

function decode(bytes: Buffer): string {
    const [first, second] = bytes;
    // JSON starts with ASCII, so a zero byte tells UTF-16 even without a byte-order mark.
    if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
    if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
    const body = bytes.subarray(first === 0xef && second === 0xbb ? 3 : 0);
    // Nearly all state is ASCII, which Latin-1 decodes several times faster.
    return body.toString(isAscii(body) ? "latin1" : "utf8");
}

/** The CLI prints its update notice last, so `2>&1` puts it below the JSON. */
function endOf(text: string): number {
    const end = text.lastIndexOf("}") + 1;
    const rest = text.slice(end);
    const isProse = /^[ \t\r]*\n/.test(rest) && !/^\s*[\],]/.test(rest) && !rest.includes("{");
    return isProse ? end : text.length;
}

function lineAt(text: string, offset: number): number {
    let line = 1;
    for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
    return line;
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
