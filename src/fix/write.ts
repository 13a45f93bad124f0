// The only code that changes the user's files.
import { randomUUID } from "node:crypto";
import {
    accessSync,
    chmodSync,
    chownSync,
    constants,
    readFileSync,
    realpathSync,
    renameSync,
    rmSync,
    statSync,
    writeFileSync,
} from "node:fs";
import path from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { systemCause } from "../files/file-text";
import { InputError } from "../model/errors";

export interface Rewrite {
    file: string;
    before: string;
    after: string;
    /** Missing for UTF-8. */
    encoding?: "utf16le" | "latin1";
}

/** Whether the file, with every link on its way followed, lies in one of the folders and in no dependency. */
export function isWithin(file: string, folders: readonly string[]): boolean {
    const real = realpathSync.native(file);
    return folders.some((folder) => {
        const parts = path.relative(realpathSync.native(folder), real);
        const steps = parts.split(path.sep);
        return !path.isAbsolute(parts) && !steps.includes("..") && !steps.includes("node_modules");
    });
}

/** A reader, or a run after a crash, sees the old file or the new. Throws an InputError that says why it could not. */
export function replaceFile({ file, before, after }: Rewrite, folders: readonly string[]): void {
    let temporary: string | undefined;
    try {
        if (!isWithin(file, folders)) throw new InputError("it is outside the given folders");
        // Renaming over a link would replace the link, and not the file behind it.
        const real = realpathSync.native(file);
        const { mode, uid, gid } = statSync(real);
        if (!(mode & 0o200)) throw new InputError("it is read-only");
        accessSync(real, constants.W_OK);
        if (!readFileSync(real).equals(Buffer.from(before)))
            throw new InputError("it is not what was read a moment ago");
        temporary = path.join(path.dirname(real), `.gcp-upgrade-${randomUUID()}.tmp`);
        writeFileSync(temporary, after, { flag: "wx", mode: 0o600, flush: true });
        // Only root can keep the owner, and only root would otherwise lock that owner out.
        if (process.getuid?.() === 0) chownSync(temporary, uid, gid);
        chmodSync(temporary, mode);
        renameSync(temporary, real);
    } catch (error) {
        if (temporary) rmSync(temporary, { force: true });
        throw error instanceof InputError ? error : new InputError(systemCause(error));
    }
}

/** For `git apply` or `patch -p1`, from the working folder. */
export function unifiedDiff({ file, before, after }: Rewrite): string {
    const name = path.relative("", file).replaceAll(path.sep, "/");
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options);
}
