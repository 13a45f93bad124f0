// The only code that changes the user's files.
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { systemCause } from "../files/file-text";

export interface Rewrite {
    file: string;
    before: string;
    after: string;
    /** Missing for UTF-8. */
    encoding?: "utf16le" | "latin1";
}

/** Whether the file, with every link on its way followed, lies in one of the folders and in no dependency. */
function isWithin(file: string, folders: readonly string[]): boolean {
    const real = realpathSync.native(file);
    return folders.some((folder) => {
        const parts = path.relative(realpathSync.native(folder), real);
        const steps = parts.split(path.sep);
        return !path.isAbsolute(parts) && !steps.includes("..") && !steps.includes("node_modules");
    });
}

export function whyNotWritable(file: string, folders: readonly string[]): string | undefined {
    try {
        if (!isWithin(file, folders)) return "it is outside the given folders";
        // Root could write it anyway.
        if (!(statSync(file).mode & 0o200)) return "it is read-only";
        for (const each of [file, path.dirname(realpathSync.native(file))]) accessSync(each, constants.W_OK);
        return undefined;
    } catch (error) {
        return systemCause(error);
    }
}

/** A reader, or a run after a crash, sees the old file or the new. Returns the reason if it could not be done. */
export function replaceFile(
    { file, before, after, encoding }: Rewrite,
    folders: readonly string[],
): string | undefined {
    const reason = whyNotWritable(file, folders);
    if (reason) return reason;
    try {
        if (!readFileSync(file).equals(Buffer.from(before, encoding))) return "it is not what was read a moment ago";
        writeFileAtomic.sync(file, Buffer.from(after, encoding));
        return undefined;
    } catch (error) {
        return systemCause(error);
    }
}
