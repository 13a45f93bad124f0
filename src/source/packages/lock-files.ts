// What the readers of lock files share.
import { compareVersions, normalizeVersion } from "../../model/versions";
import { FileError, type TextFile } from "../projects/files";
import type { Locked } from "./ecosystem";

export function lockedAt(file: string, written: (string | undefined)[]): Locked | undefined {
    const [oldest, ...rest] = written.flatMap((text) => normalizeVersion(text ?? "") ?? []).sort(compareVersions);
    return oldest ? { file, versions: [oldest, ...rest] } : undefined;
}

export function refuseConflict({ file, text }: TextFile): void {
    if (/^<{7} /m.test(text)) throw new FileError(file, "it holds a merge conflict");
}

/**
 * Parses only the entries of a lock file that match `wanted`, one at a time, because a parser's tree of a whole large
 * file takes gigabytes. `boundary` matches where an entry starts.
 */
export function parseEntries<Entry>(
    { file, text }: TextFile,
    boundary: RegExp,
    wanted: RegExp,
    parse: (entry: TextFile) => Entry,
): Entry[] {
    try {
        return text.split(boundary).flatMap((entry) => (wanted.test(entry) ? [parse({ file, text: entry })] : []));
    } catch (error) {
        // The parser's line number would count from the start of the entry.
        throw error instanceof FileError ? new FileError(file, error.reason.replace(/ at line \d+$/, "")) : error;
    }
}
