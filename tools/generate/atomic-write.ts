import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

/** A reader, or a run that follows a kill, sees the old content or the new, never a part. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(`${file}.tmp`, content);
    renameSync(`${file}.tmp`, file);
}
