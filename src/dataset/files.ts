import { readFileSync } from "node:fs";
import path from "node:path";
import { errorText, InputError } from "../model/errors";
import { FORMAT_VERSION } from "../model/facts";

/** Relative to the compiled file, dist/src/dataset/files.js. */
export const DATA_DIR = path.join(__dirname, "..", "..", "..", "data");

/** The dataset cannot be trusted, so nothing that needs this file can be called clean. */
export class DataError extends InputError {
    constructor(file: string, problem: string) {
        const shown = file.split(path.sep).slice(-3).join("/");
        super(`${shown} ${problem}. Reinstall the package, or restore the file from version control.`);
    }
}

export function readDataFile(file: string): Buffer {
    try {
        return readFileSync(file);
    } catch (error) {
        const code = (error as NodeJS.ErrnoException).code;
        throw new DataError(file, code === "ENOENT" ? "is missing" : `cannot be read (${code})`);
    }
}

/** Reads a JSON file that carries a `formatVersion`. The caller checks the rest of its shape. */
export function readVersionedFile<Content>(file: string): Partial<Content> {
    const text = new TextDecoder().decode(readDataFile(file));
    let content: { formatVersion?: unknown } | null;
    try {
        content = JSON.parse(text);
    } catch (error) {
        throw new DataError(file, `is not valid JSON (${errorText(error)})`);
    }
    const found = content?.formatVersion;
    if (typeof found !== "number") throw new DataError(file, "has no formatVersion");
    if (found !== FORMAT_VERSION) {
        throw new DataError(file, `has format version ${found}, and this release reads only ${FORMAT_VERSION}`);
    }
    return content as Partial<Content>;
}
