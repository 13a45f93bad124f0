import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../model/digest";
import { errorText, InputError } from "../../model/errors";
import type { Release } from "../../model/facts";
import { LIMITS, tooLarge } from "../../model/limits";

/** Reads one release file with `read`, records its hash, and names the file in any error. */
export async function readRelease<Content extends { version: string }>(
    file: string,
    read: (bytes: Buffer) => Promise<Content>,
): Promise<Omit<Content, "version"> & { release: Release }> {
    try {
        const stats = statSync(file, { throwIfNoEntry: false });
        if (!stats?.isFile()) throw new InputError("there is no such file");
        if (stats.size > LIMITS.wheelBytes) throw tooLarge("it", LIMITS.wheelBytes);
        const bytes = readFileSync(file);
        const { version, ...content } = await read(bytes);
        return { release: { version, origin: path.basename(file), sha256: sha256(bytes) }, ...content };
    } catch (error) {
        throw new InputError(`Cannot read ${file}: ${errorText(error)}.`, { cause: error });
    }
}

export function inFile<Result>(name: string, read: () => Result): Result {
    try {
        return read();
    } catch (error) {
        throw new InputError(`${name}: ${errorText(error)}`, { cause: error });
    }
}
