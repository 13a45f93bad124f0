import { Fleet } from "../check/fleet/fleet";
import { StoredDataset } from "../dataset/dataset";
import { DATA_DIR } from "../dataset/files";
import { InputError } from "../model/errors";
import type { ScanResult } from "../model/scan-result";
import { STANDARD_INPUT } from "../readers/file-text";
import { findStateFiles } from "../readers/state/find-files";
import { readStack } from "../readers/state/stack";
import { render } from "../report/render";
import { scanDocument } from "../report/scan-document";
import { scanJson } from "../report/scan-json";
import { scanSarif } from "../report/scan-sarif";
import { loadConfig, type ScanFlags } from "./config";
import { describeFault, Progress, print, terminal, warn } from "./terminal";

export interface ScanOptions extends ScanFlags {
    format: "text" | "json" | "markdown" | "sarif";
    all?: boolean;
}

export async function scan(paths: string[], options: ScanOptions): Promise<number> {
    if (options.config === STANDARD_INPUT && paths.includes(STANDARD_INPUT)) {
        throw new InputError("Standard input cannot hold both the config and a stack.");
    }
    const dataset = new StoredDataset(DATA_DIR, true);
    const config = await loadConfig(options, dataset.sdk.versions);
    for (const warning of config.warnings) warn(`The config ${options.config}: ${warning}`);
    const fleet = new Fleet(dataset, config);
    const found = findStateFiles(paths, options.config);
    const progress = new Progress(found.files.length);
    for (const file of found.files) {
        progress.step();
        const name = file === STANDARD_INPUT ? "(standard input)" : file;
        try {
            await addFile(fleet, file, name);
        } catch (error) {
            found.problems.push({
                file: name,
                cause: error instanceof InputError ? error.message : describeFault(error),
            });
        }
    }
    progress.end();
    for (const { file, cause } of found.problems) warn(`Cannot scan ${file}: ${cause}.`);
    const result = fleet.finish(found);
    await print(format(result, options));
    return result.exitCode;
}

/** A function of its own, so that nothing refers to one file while the next is read. */
async function addFile(fleet: Fleet, file: string, name: string): Promise<void> {
    fleet.add(name, await readStack(file));
}

function format(result: ScanResult, { format, all = false }: ScanOptions): Iterable<string> {
    if (format === "json") return scanJson(result);
    return format === "sarif" ? scanSarif(result) : render(scanDocument(result, all), format, terminal());
}
