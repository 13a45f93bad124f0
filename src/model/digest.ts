import { hash } from "node:crypto";

export function sha256(content: Buffer | string): string {
    return hash("sha256", content);
}
