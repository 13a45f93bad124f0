// Standard output and standard error.

import { InputError } from "../model/errors";
import { text } from "../report/document";
import { render, type Terminal } from "../report/render";

const CHUNK_CHARACTERS = 2 ** 16;
const WIDEST = 120;
const CLEAR_LINE = "\r\x1b[K";

// A write's callback gets the error too. Without a listener, a closed pipe would crash the process.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

export function terminal({ isTTY, columns }: NodeJS.WriteStream = process.stdout): Terminal {
    if (!isTTY) return { colour: false };
    return { colour: !process.env.NO_COLOR && process.env.TERM !== "dumb", width: Math.min(columns || WIDEST, WIDEST) };
}

/** Waits for each write, so that a long report is never held whole. Stops quietly once the reader has gone. */
export async function print(pieces: Iterable<string>): Promise<void> {
    let chunk = "";
    for (const piece of pieces) {
        chunk += piece;
        if (chunk.length < CHUNK_CHARACTERS) continue;
        if (!(await write(chunk))) return;
        chunk = "";
    }
    await write(chunk);
}

async function write(chunk: string): Promise<boolean> {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
        process.stdout.write(chunk, done),
    );
    if (error && error.code !== "EPIPE") throw new InputError(`Cannot write to standard output (${error.code}).`);
    return !error;
}

export function warn(message: string): void {
    process.stderr.write([...render([text(message)], "text", terminal(process.stderr))].join(""));
}

/** An unexpected error's message could quote a value from state, so this gives only its kind and place. */
export function describeFault(error: unknown): string {
    const name = error instanceof Error ? error.name : "an error";
    const frames = error instanceof Error ? (error.stack ?? "").replace(error.message, "") : "";
    const place = /[\w-]+\.js:\d+/.exec(frames)?.[0];
    return `gcp-upgrade failed with ${name}${place ? ` in ${place}` : ""}, which is a fault in the command`;
}

/** One line that is rewritten on a terminal, and a line every few seconds in a log. */
export class Progress {
    private current = 0;
    private shownAt = Number.NEGATIVE_INFINITY;

    constructor(
        private readonly total: number,
        private readonly doing = "Scanning file",
    ) {}

    step(): void {
        this.current++;
        const { isTTY } = process.stderr;
        if (this.total < 2 || performance.now() - this.shownAt < (isTTY ? 100 : 5000)) return;
        this.shownAt = performance.now();
        const line = `${this.doing} ${this.current} of ${this.total}`;
        process.stderr.write(isTTY ? `${CLEAR_LINE}${line}` : `${line}\n`);
    }

    end(): void {
        if (this.total > 1 && process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    }
}
