import { createHash } from "node:crypto";
import JSZip from "jszip";
import { errorText, InputError } from "../../../model/errors";
import { LIMITS, tooLarge } from "../../../model/limits";

/** A wheel whose files are all present, and checked against its RECORD as they are read. Nothing is written. */
export class WheelArchive {
    private unpacked = 0;
    private readonly hashes = new Map<string, string>();
    metadata = "";

    private constructor(private readonly zip: JSZip) {}

    static async open(bytes: Uint8Array): Promise<WheelArchive> {
        const zip = await JSZip.loadAsync(bytes).catch((error: unknown) => {
            throw new InputError(`it is truncated, or not a zip file (${errorText(error).split(/ [:?]/)[0]})`);
        });
        const archive = new WheelArchive(zip);
        const record = Object.keys(zip.files).find((name) => /^[^/]+\.dist-info\/RECORD$/.test(name));
        if (!record) throw new InputError("it is not a wheel: it has no .dist-info/RECORD");
        for (const line of (await archive.inflate(record)).toString().split(/\r?\n/)) {
            const [name = "", hash] = line.split(",");
            if (!hash) continue;
            if (!zip.file(name)) throw new InputError(`it is incomplete: RECORD lists ${name}, which is missing`);
            archive.hashes.set(name, hash);
        }
        archive.metadata = await archive.read(record.replace(/RECORD$/, "METADATA"));
        return archive;
    }

    get names(): string[] {
        return [...this.hashes.keys()].sort();
    }

    has(name: string): boolean {
        return this.hashes.has(name);
    }

    /** As Latin-1, which is much faster to decode and leaves the ASCII that is code intact. */
    async read(name: string): Promise<string> {
        if (!this.hashes.has(name)) throw new InputError(`it is incomplete: ${name} is missing`);
        const bytes = await this.inflate(name);
        if (this.hashes.get(name) !== `sha256=${createHash("sha256").update(bytes).digest("base64url")}`) {
            throw new InputError(`it is damaged: ${name} does not match its hash in RECORD`);
        }
        const text = bytes.toString("latin1");
        return text.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
    }

    /** The sizes that a zip declares can be false, so the limits apply to what comes out. */
    private inflate(name: string): Promise<Buffer> {
        return new Promise((resolve, reject) => {
            const stream = this.zip.file(name)?.nodeStream();
            if (!stream) throw new InputError(`it is incomplete: ${name} is missing`);
            const chunks: Buffer[] = [];
            let size = 0;
            const stop = (error: InputError): void => {
                stream.pause();
                reject(error);
            };
            stream.on("data", (chunk: Buffer) => {
                size += chunk.length;
                this.unpacked += chunk.length;
                if (size > LIMITS.wheelEntryBytes) stop(tooLarge(`${name}, unpacked,`, LIMITS.wheelEntryBytes));
                else if (this.unpacked > LIMITS.wheelUnpackedBytes)
                    stop(tooLarge("its unpacked size", LIMITS.wheelUnpackedBytes));
                else chunks.push(chunk);
            });
            stream.on("error", (error) => stop(new InputError(`it is damaged: ${name}: ${errorText(error)}`)));
            stream.on("end", () => resolve(Buffer.concat(chunks)));
        });
    }
}
