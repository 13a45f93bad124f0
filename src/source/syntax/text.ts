import { readFileSync, statSync } from "node:fs";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { tooLarge } from "../../model/limits";

export const MOST_SOURCE_BYTES = 2 * 2 ** 20;

/** Strict, and keeps a byte-order mark, so that writing the text back gives the same bytes. */
const DECODER = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function readSource(file: string): string {
    try {
        if (statSync(file).size > MOST_SOURCE_BYTES) throw tooLarge("it", MOST_SOURCE_BYTES);
        return DECODER.decode(readFileSync(file));
    } catch (error) {
        if (error instanceof InputError) throw error;
        throw new InputError(error instanceof TypeError ? "it is not UTF-8 text" : systemCause(error));
    }
}
