import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { tooLarge } from "../../model/limits";

type Decoding = typeof import("@exodus/bytes/encoding-lite.js", { with: { "resolution-mode": "import" }});

export const MOST_SOURCE_BYTES = 2 * 2 ** 20;
/** A larger file is still searched for the SDK's name, so that a bundle or a table of data stops no project. */
const MOST_SEARCHED_BYTES = 128 * 2 ** 20;

export interface SourceText {
    text: string;
    /** Only then does writing the text back give the same bytes. It keeps a byte-order mark for that. */
    isUtf8: boolean;
}

export function readSourceText(file: string, limit = MOST_SOURCE_BYTES): SourceText {
    try {
        const stats = statSync(file);
        if (!stats.isFile()) throw new InputError("it is not a regular file");
        if (stats.size > limit) throw tooLarge("it", MOST_SOURCE_BYTES);
        const bytes = readFileSync(file);
        if (isUtf8(bytes)) return { text: bytes.toString(), isUtf8: true };
        const { legacyHookDecode }: Decoding = require("@exodus/bytes/encoding-lite.js");
        return { text: legacyHookDecode(bytes), isUtf8: false };
    } catch (error) {
        throw error instanceof InputError ? error : new InputError(systemCause(error));
    }
}

/** The text of a file that is to be edited. */
export function readSource(file: string): string {
    const source = readSourceText(file);
    if (!source.isUtf8) throw new InputError("it is not UTF-8 text");
    return source.text;
}

export function readLeniently(file: string): SourceText {
    return readSourceText(file, MOST_SEARCHED_BYTES);
}
