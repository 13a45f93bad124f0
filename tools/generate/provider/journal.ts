import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";

/** Results by key, one appended line each, so that an interrupted run loses only the line it was writing. */
export class Journal<Entry> {
    readonly entries = new Map<string, Entry>();

    constructor(private readonly file: string) {
        if (!existsSync(file)) return;
        const bytes = readFileSync(file);
        const end = bytes.lastIndexOf("\n") + 1;
        if (end < bytes.length) truncateSync(file, end);
        for (const line of bytes.toString("utf8", 0, end).split("\n")) {
            try {
                const [key, entry] = JSON.parse(line);
                this.entries.set(key, entry);
            } catch {
                // A damaged line is measured again.
            }
        }
    }

    add(key: string, entry: Entry): void {
        appendFileSync(this.file, `${JSON.stringify([key, entry])}\n`);
        this.entries.set(key, entry);
    }
}
