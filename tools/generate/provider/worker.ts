// The only process that starts a provider. launch.ts runs it in a new network namespace, with a Job as its argument.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../../../src/model/errors";
import { PROVIDER } from "../../../src/model/names";
import { Sandbox } from "./isolation";
import type { Job } from "./launch";
import { Plugin } from "./plugin";
import { probe, probeUpgrade, type Subject } from "./probe";
import { Readings } from "./readings";

async function work({ binary, previous, only }: Job): Promise<void> {
    const home = mkdtempSync(path.join(tmpdir(), "provider-"));
    const subjects: Subject[] = [];
    process.on("exit", () => {
        for (const { provider } of subjects) provider.stop();
        rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    });
    // A provider ignores Ctrl-C, so it has to be stopped from here.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

    const sandbox = await Sandbox.enter(home);
    const log = (line: string) => console.error(`  ${line}`);
    for (const { file, sha256 } of previous ? [previous, binary] : [binary]) {
        const readings = new Readings(sha256);
        const subject = { readings, provider: new Plugin(file, sandbox, readings.schemas?.[PROVIDER]?.fields) };
        subjects.push(subject);
        await probe(subject, log, only);
    }
    const [older, newer] = subjects;
    if (older && newer) await probeUpgrade(older, newer, log);
}

work(JSON.parse(process.argv[2] ?? "")).then(
    () => process.exit(0),
    (error: unknown) => {
        console.error(error instanceof InputError ? error.message : error);
        process.exit(2);
    },
);
