import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { tooLarge } from "../../model/limits";
import type { Position, Problem } from "./project";

/** The lock file of a large workspace has a few MiB. */
const MOST_BYTES = 64 * 2 ** 20;

export class FileError extends InputError {
    constructor(
        readonly file: string,
        readonly reason: string,
    ) {
        super(`Cannot read ${path.relative("", file)}: ${reason}.`);
    }
}

export function problemOf(error: unknown): Problem {
    if (error instanceof FileError) return { file: error.file, reason: error.reason };
    throw error;
}

export interface TextFile {
    file: string;
    text: string;
}

/** Undefined if there is no such file. */
export function readText(file: string): TextFile | undefined {
    let text: string;
    try {
        const stats = statSync(file, { throwIfNoEntry: false });
        if (!stats?.isFile()) return undefined;
        if (stats.size > MOST_BYTES) throw tooLarge("it", MOST_BYTES);
        text = readFileSync(file, "utf8");
    } catch (error) {
        throw new FileError(file, error instanceof InputError ? error.message : systemCause(error));
    }
    if (text.includes("\0")) throw new FileError(file, "it is not UTF-8 text");
    return { file, text };
}

export function exists(...parts: string[]): boolean {
    try {
        return !!statSync(path.join(...parts), { throwIfNoEntry: false });
    } catch {
        return false;
    }
}

export function positionOf({ file, text }: TextFile, offset: number): Position {
    const lines = text.slice(text.startsWith("\uFEFF") ? 1 : 0, offset).split("\n");
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

export function isInside(file: string, dir: string): boolean {
    return file === dir || file.startsWith(dir.endsWith(path.sep) ? dir : dir + path.sep);
}

/** As lock files spell it. Empty for the folder itself. */
export function relativePath(from: string, to: string): string {
    return path.relative(from, to).replaceAll(path.sep, "/");
}
