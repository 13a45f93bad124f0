// Reads and unpacks one file, and stops at a size limit.
import { createReadStream, readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { InputError } from "../model/errors";
import { tooLarge } from "../model/limits";

export const STANDARD_INPUT = "-";

const GZIP = Buffer.from([0x1f, 0x8b]);
const ZSTD = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const MOST_EMPTY_CHUNKS = 8;
const SYSTEM_CAUSES: Record<string, string> = {
    ENOENT: "there is no such file or folder",
    ENOTDIR: "there is no such file or folder",
    EACCES: "permission to read it is denied",
    EISDIR: "it is a folder",
};

export interface FileText {
    bytes: Buffer;
    /** As UTF-8, unless a byte-order mark says otherwise. */
    text: string;
}

/** The content of a file, a pipe or standard input, unpacked if it is gzip or zstd, whatever its name. */
export async function readUnpacked(file: string, limit: number): Promise<FileText> {
    const raw = await readRaw(file, limit);
    const startsWith = (magic: Buffer): boolean => raw.subarray(0, magic.length).equals(magic);
    const bytes = startsWith(GZIP) ? gunzip(raw, limit) : startsWith(ZSTD) ? await unzstd(raw, limit) : raw;
    const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
    return { bytes, text: legacyHookDecode(bytes) };
}

export function systemCause(error: unknown): string {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    return SYSTEM_CAUSES[code] ?? `it cannot be read (${code})`;
}

async function readRaw(file: string, limit: number): Promise<Buffer> {
    try {
        const stats = file === STANDARD_INPUT ? undefined : statSync(file);
        if (stats?.isFile()) {
            if (stats.size > limit) throw tooLarge("it", limit);
            return readFileSync(file);
        }
        const chunks: Buffer[] = [];
        let size = 0;
        for await (const chunk of stats ? createReadStream(file) : process.stdin) {
            size += chunk.length;
            if (size > limit) throw tooLarge("it", limit);
            chunks.push(chunk);
        }
        return Buffer.concat(chunks);
    } catch (error) {
        throw error instanceof InputError ? error : new InputError(systemCause(error));
    }
}

function gunzip(bytes: Buffer, limit: number): Buffer {
    try {
        return gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 2 ** 18 });
    } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
            throw tooLarge("its unpacked size", limit);
        throw new InputError("its gzip data is truncated or damaged");
    }
}

async function unzstd(bytes: Buffer, limit: number): Promise<Buffer> {
    const { ZSTDDecoder } = await import("zstddec/stream");
    const decoder = new ZSTDDecoder();
    await decoder.init();
    const damaged = new InputError("its zstd data is truncated or damaged");
    const chunks: Uint8Array[] = [];
    let size = 0;
    let emptyChunks = 0;
    try {
        for (const chunk of decoder.decodeStreaming([bytes])) {
            // On damaged data the decoder does not throw: it yields empty chunks for ever.
            emptyChunks = chunk.length === 0 ? emptyChunks + 1 : 0;
            if (emptyChunks > MOST_EMPTY_CHUNKS) throw damaged;
            size += chunk.length;
            if (size > limit) throw tooLarge("its unpacked size", limit);
            chunks.push(chunk);
        }
    } catch (error) {
        throw error instanceof InputError ? error : damaged;
    }
    return Buffer.concat(chunks);
}
