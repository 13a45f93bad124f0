import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { tooLarge } from "../../model/limits";
import type { FileProblem } from "../../model/report";
import { lineAndColumn } from "../syntax/positions";
import type { Position } from "./project";

/** The lock file of a large workspace has a few MiB. */
const MOST_BYTES = 64 * 2 ** 20;
export const MOST_SOURCE_BYTES = 2 * 2 ** 20;
const BYTE_ORDER_MARKS: Record<string, TextFile["encoding"]> = { fffe: "utf16le", feff: "utf16be" };

export class FileError extends InputError {
    constructor(
        readonly file: string,
        readonly reason: string,
    ) {
        super(`Cannot read ${path.relative("", file)}: ${reason}.`);
    }
}

export function problemOf(error: unknown): FileProblem {
    if (error instanceof FileError) return { file: error.file, reason: error.reason };
    throw error;
}

export interface TextFile {
    file: string;
    /** With its byte-order mark, if it has one. */
    text: string;
    /** Missing for UTF-8. */
    encoding?: "utf16le" | "utf16be" | "latin1";
}

/** Undefined if there is no such file. */
export function readBytes(file: string, limit = MOST_BYTES): Buffer | undefined {
    try {
        const stats = statSync(file, { throwIfNoEntry: false });
        if (!stats?.isFile()) return undefined;
        if (stats.size > limit) throw tooLarge("it", limit);
        return readFileSync(file);
    } catch (error) {
        throw new FileError(file, error instanceof InputError ? error.message : systemCause(error));
    }
}

/** Undefined if there is no such file. */
export function readText(file: string): TextFile | undefined {
    const bytes = readBytes(file);
    const source = bytes && decode(file, bytes);
    if (source?.text.includes("\0")) throw new FileError(file, "it is not text");
    return source;
}

export function readSource(file: string, limit = MOST_SOURCE_BYTES): TextFile {
    const bytes = readBytes(file, limit);
    if (!bytes) throw new FileError(file, "it is not a regular file");
    return decode(file, bytes);
}

/** The encoding is kept, so that an edit changes no other byte. Windows PowerShell's `>` writes UTF-16. */
export function decode(file: string, bytes: Buffer): TextFile {
    const encoding = BYTE_ORDER_MARKS[bytes.toString("hex", 0, 2)] ?? (isUtf8(bytes) ? undefined : "latin1");
    const text =
        encoding === "utf16be"
            ? new TextDecoder("utf-16be", { ignoreBOM: true }).decode(bytes)
            : bytes.toString(encoding);
    return { file, text, ...(encoding && { encoding }) };
}

/** Empty if the file cannot be read. */
export function textOrNothing(file: string): string {
    try {
        return readSource(file, MOST_BYTES).text.replaceAll("\0", "");
    } catch {
        return "";
    }
}

export function pathExists(...parts: string[]): boolean {
    try {
        return !!statSync(path.join(...parts), { throwIfNoEntry: false });
    } catch {
        return false;
    }
}

export function positionOf(source: TextFile, offset: number): Position {
    return { file: source.file, ...lineAndColumn(source, offset) };
}

export function isInside(file: string, dir: string): boolean {
    return file === dir || file.startsWith(dir.endsWith(path.sep) ? dir : dir + path.sep);
}

/** As lock files spell it. Empty for the folder itself. */
export function relativePath(from: string, to: string): string {
    return path.relative(from, to).replaceAll(path.sep, "/");
}
