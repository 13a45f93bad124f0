// Wires `scan --write-baseline` to the file.
import { accessSync, constants, lstatSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { STANDARD_INPUT } from "../files/file-text";
import { InputError } from "../model/errors";
import { LIMITS, tooLarge } from "../model/limits";
import type { Report, StackUnit } from "../model/report";
import { PROGRAM } from "../model/settings";
import { count } from "../report/document";
import { configWith, exemptionsFor, type Terms } from "../state/fleet/baseline";
import { isDate } from "../verdict/exemptions";
import { exitCodeOf, hidesHarm } from "../verdict/status";
import type { LoadedConfig, ScanFlags } from "./config";
import { warn } from "./terminal";

export interface BaselineFlags extends ScanFlags {
    writeBaseline?: string;
    reason?: string;
    expires?: string;
    force?: boolean;
}

export interface Baseline {
    file: string;
    terms: Terms;
    flags: BaselineFlags;
}

/** Finds every fault before the scan, which can be long. */
export function planBaseline(flags: BaselineFlags): Baseline | undefined {
    const { writeBaseline: file, reason, expires, force } = flags;
    if (file === undefined) {
        if (reason === undefined && expires === undefined && !force) return undefined;
        throw new InputError("--reason, --expires and --force need --write-baseline.");
    }
    const today = new Date().toISOString().slice(0, 10);
    if (file === STANDARD_INPUT || file === "") throw new InputError("--write-baseline takes the name of a file.");
    if (reason?.trim() === "") throw new InputError("--reason cannot be empty.");
    if (expires !== undefined && (!isDate(expires) || expires < today))
        throw new InputError("--expires takes today or a later date, as YYYY-MM-DD.");
    writing(file, () => {
        accessSync(path.dirname(file), constants.W_OK);
        if (!lstatSync(file, { throwIfNoEntry: false })) return;
        if (!statSync(file).isFile()) throw new InputError(`Cannot write the baseline ${file}: it is not a file.`);
        if (!force) throw new InputError(`${file} exists already. Name another file, or add --force to replace it.`);
    });
    return { file, flags, terms: { reason: reason ?? `Found before enforcement, on ${today}`, expires } };
}

export function writeBaseline({ file, terms, flags }: Baseline, config: LoadedConfig, report: Report<StackUnit>): void {
    if (report.units.length === 0) throw new InputError(`${file} was not written, because no stack could be read.`);
    const exemptions = exemptionsFor(report.units, [...config.failOn, ...config.mandatory], {
        ...terms,
        // With this target an exemption covers the bump itself unless it says otherwise, and a baseline must not.
        ...(config.ownTarget === PROGRAM && { onBump: false }),
    });
    // Without a target of its own, the pack would check another upgrade than the one that was scanned.
    const keepsTarget = config.ownTarget === PROGRAM || (!!config.ownTarget && flags.to === undefined);
    const settings = {
        ...(!keepsTarget && { targetVersion: report.target }),
        ...(flags.strict && { strict: true }),
    };
    const text = `${JSON.stringify(configWith(config.document, settings, exemptions), null, 2)}\n`;
    if (Buffer.byteLength(text) > LIMITS.configBytes)
        throw new InputError(`${tooLarge(`The baseline ${file}`, LIMITS.configBytes).message}. Scan fewer stacks.`);
    // The file can be the given config, which a failed write must leave whole.
    writing(file, () => (flags.force ? writeFileAtomic.sync(file, text) : writeFileSync(file, text, { flag: "wx" })));

    warn(`Wrote ${file}, with ${count(exemptions.length, "new exemption")}.`);
    if (exitCodeOf(report) === 2)
        warn("It does not cover what could not be read or checked, so a preview there can still fail.");
    const hidden = report.units.flatMap(({ hits }) =>
        hits.filter((hit) => hit.state === "open" && hit.finding.type === "change" && hidesHarm(hit)),
    );
    if (hidden.length > 0) {
        warn(
            `It leaves out ${count(hidden.length, "possible finding")} that a secret decides, which a preview can ` +
                "find certain. To cover those, scan with --show-secrets.",
        );
    }
}

function writing(file: string, work: () => void): void {
    try {
        work();
    } catch (error) {
        if (error instanceof InputError) throw error;
        const { code } = error as NodeJS.ErrnoException;
        throw new InputError(
            `Cannot write the baseline ${file}: ${code === "ENOENT" ? "there is no such folder" : code}.`,
        );
    }
}
