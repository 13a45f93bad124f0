import { hash } from "node:crypto";

export function sha256(content: Buffer | string): string {
    return hash("sha256", content);
}

export function gitBlobId(bytes: Buffer): string {
    return hash("sha1", Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
}
