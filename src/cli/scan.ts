import { Fleet } from "../check/fleet/fleet";
import { StoredDataset } from "../dataset/dataset";
import { DATA_DIR } from "../dataset/files";
import { InputError } from "../model/errors";
import type { ScanResult } from "../model/scan-result";
import type { Rehearser } from "../plugin/rehearser";
import { STANDARD_INPUT } from "../readers/file-text";
import { findStateFiles } from "../readers/state/find-files";
import { readStack } from "../readers/state/stack";
import { render } from "../report/render";
import { scanDocument } from "../report/scan-document";
import { scanJson } from "../report/scan-json";
import { scanSarif } from "../report/scan-sarif";
import { loadConfig, type ScanFlags } from "./config";
import type { RehearseFlags } from "./rehearse";
import { describeFault, Progress, print, terminal, warn } from "./terminal";

export interface ScanOptions extends ScanFlags, RehearseFlags {
    format: "text" | "json" | "markdown" | "sarif";
    all?: boolean;
}

export async function scan(paths: string[], options: ScanOptions): Promise<number> {
    if (options.config === STANDARD_INPUT && paths.includes(STANDARD_INPUT)) {
        throw new InputError("Standard input cannot hold both the config and a stack.");
    }
    if (!options.rehearse && (options.plugin !== undefined || options.showPluginErrors)) {
        throw new InputError("--plugin and --show-plugin-errors need --rehearse.");
    }
    const dataset = new StoredDataset(DATA_DIR, true);
    const config = await loadConfig(options, dataset.sdk.versions);
    for (const warning of config.warnings) warn(`The config ${options.config}: ${warning}`);
    const fleet = new Fleet(dataset, config);
    const found = findStateFiles(paths, options.config);
    const rehearser = options.rehearse ? rehearsing().startRehearsal(options, config.settings.target) : undefined;
    const progress = new Progress(found.files.length);
    for (const file of found.files) {
        progress.step();
        const name = file === STANDARD_INPUT ? "(standard input)" : file;
        try {
            await addFile(fleet, file, name, rehearser);
        } catch (error) {
            found.problems.push({
                file: name,
                cause: error instanceof InputError ? error.message : describeFault(error),
            });
        }
    }
    progress.end();
    await rehearser?.stop();
    for (const { file, cause } of found.problems) warn(`Cannot scan ${file}: ${cause}.`);
    const result = fleet.finish(found);
    await print(format(result, options));
    return result.exitCode;
}

/** A function of its own, so that nothing refers to one file while the next is read. */
async function addFile(fleet: Fleet, file: string, name: string, rehearser: Rehearser | undefined): Promise<void> {
    const stack = await readStack(file);
    fleet.add(
        name,
        stack,
        rehearser && (await rehearsing().rehearse(rehearser, fleet.questionsFor(stack), stack.name ?? name)),
    );
}

/** Loaded on request, so that a plain scan does not wait for gRPC. */
function rehearsing(): typeof import("./rehearse") {
    return require("./rehearse");
}

function format(result: ScanResult, { format, all = false }: ScanOptions): Iterable<string> {
    if (format === "json") return scanJson(result);
    return format === "sarif" ? scanSarif(result) : render(scanDocument(result, all), format, terminal());
}
