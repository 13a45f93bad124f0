import path from "node:path";
import { InputError } from "../../../src/model/errors";
import type { Binary } from "./binaries";
import { runIsolated } from "./isolation";

export interface Job {
    binary: Binary;
    /** The release before it, whose state the upgrade plans start from. */
    previous?: Binary;
    /** Terraform types. Without it, all. */
    only?: string[];
}

/** Runs the probe in a new network namespace that has only loopback. Its answers end up in the cache. */
export function launch(job: Job): void {
    const worker = [
        process.execPath,
        "--max-semi-space-size=32",
        path.join(__dirname, "worker.js"),
        JSON.stringify(job),
    ];
    const { status, signal } = runIsolated(worker, { stdio: ["ignore", "inherit", "inherit"] });
    if (status !== 0) {
        const end = signal ?? `exit code ${status}`;
        throw new InputError(
            `The probe of ${job.binary.origin} ended with ${end}. What it measured is kept for the next run.`,
        );
    }
}
