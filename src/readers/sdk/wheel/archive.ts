import { createHash } from "node:crypto";
import { inflateRawSync } from "node:zlib";
import JSZip from "jszip";
import { InputError, messageOf } from "../../../model/errors";
import { LIMITS, tooLarge } from "../../../model/limits";

/** Where jszip keeps the bytes of an entry that it has located. An empty file has none of these. */
interface Entry {
    _data: { compression?: { magic: string }; compressedContent?: Uint8Array; uncompressedSize?: number };
}

const DEFLATE = "\x08\x00";
const LARGEST_CHUNK = 2 ** 23;

/** A wheel whose files are all present, and checked against its RECORD as they are read. Nothing is written. */
export class WheelArchive {
    private unpacked = 0;
    private readonly hashes = new Map<string, string>();
    metadata = "";

    private constructor(private readonly zip: JSZip) {}

    static async open(bytes: Uint8Array): Promise<WheelArchive> {
        const zip = await JSZip.loadAsync(bytes).catch((error: unknown) => {
            throw new InputError(`it is truncated, or not a zip file (${messageOf(error).split(/ [:?]/)[0]})`);
        });
        const archive = new WheelArchive(zip);
        const record = Object.keys(zip.files).find((name) => /^[^/]+\.dist-info\/RECORD$/.test(name));
        if (!record) throw new InputError("it is not a wheel: it has no .dist-info/RECORD");
        for (const line of archive.inflate(record).toString().split(/\r?\n/)) {
            const [name = "", hash] = line.split(",");
            if (!hash) continue;
            if (!zip.file(name)) throw new InputError(`it is incomplete: RECORD lists ${name}, which is missing`);
            archive.hashes.set(name, hash);
        }
        archive.metadata = archive.read(record.replace(/RECORD$/, "METADATA"));
        return archive;
    }

    get names(): string[] {
        return [...this.hashes.keys()].sort();
    }

    /** As Latin-1, which is much faster to decode and leaves the ASCII that is code intact. */
    read(name: string): string {
        if (!this.hashes.has(name)) throw new InputError(`it is incomplete: ${name} is missing`);
        const bytes = this.inflate(name);
        if (this.hashes.get(name) !== `sha256=${createHash("sha256").update(bytes).digest("base64url")}`) {
            throw new InputError(`it is damaged: ${name} does not match its hash in RECORD`);
        }
        const text = bytes.toString("latin1");
        return text.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
    }

    /** jszip's own inflater is slower than zlib's, and cannot stop at a limit. */
    private inflate(name: string): Buffer {
        const entry = this.zip.file(name) as Entry | null;
        if (!entry) throw new InputError(`it is incomplete: ${name} is missing`);
        const { compression, compressedContent = new Uint8Array(), uncompressedSize = 0 } = entry._data;
        let bytes = Buffer.from(compressedContent.buffer, compressedContent.byteOffset, compressedContent.length);
        try {
            // The sizes that a zip declares can be false, so the limit applies to what comes out.
            const chunkSize = Math.min(Math.max(uncompressedSize, 2 ** 14) + 1, LARGEST_CHUNK);
            const options = { maxOutputLength: LIMITS.wheelEntryBytes, chunkSize };
            if (compression?.magic === DEFLATE) bytes = inflateRawSync(bytes, options);
        } catch (error) {
            if (error instanceof RangeError) throw tooLarge(`${name}, unpacked,`, LIMITS.wheelEntryBytes);
            throw new InputError(`it is damaged: ${name}: ${messageOf(error)}`);
        }
        this.unpacked += bytes.length;
        if (this.unpacked > LIMITS.wheelUnpackedBytes) throw tooLarge("its unpacked size", LIMITS.wheelUnpackedBytes);
        return bytes;
    }
}
