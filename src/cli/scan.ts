import { StoredDataset } from "../dataset/dataset";
import { STANDARD_INPUT } from "../files/file-text";
import { InputError } from "../model/errors";
import type { Rehearser } from "../plugin/rehearser";
import type { StackSource } from "../state/backend/backend";
import { readEarlierReport } from "../state/fleet/earlier-report";
import { Fleet } from "../state/fleet/fleet";
import { progressSince } from "../state/fleet/progress";
import { exitCodeOf } from "../verdict/status";
import { loadConfig } from "./config";
import { type OutputFlags, printReport } from "./output";
import type { RehearseFlags } from "./rehearse";
import { findSources, type SourceFlags } from "./scan-sources";
import { describeFault, Progress, warn } from "./terminal";
import { type BaselineFlags, planBaseline, writeBaseline } from "./write-baseline";

export interface ScanOptions extends SourceFlags, RehearseFlags, BaselineFlags, OutputFlags {
    since?: string;
}

export async function scan(paths: string[], options: ScanOptions): Promise<number> {
    refuseClashes(paths, options);
    const baseline = planBaseline(options);
    const dataset = new StoredDataset();
    const config = await loadConfig(options, dataset.sdk.versions);
    for (const warning of config.warnings) warn(`The config ${options.config}: ${warning}`);
    const earlier = options.since === undefined ? undefined : await readEarlierReport(options.since);
    const fleet = new Fleet(dataset, config);
    const sources = await findSources(paths, options, [options.config, options.since, options.writeBaseline]);
    const rehearser = options.rehearse ? rehearsing().startRehearsal(options, config.settings.target) : undefined;
    const progress = new Progress(sources.total, options.backend ? "Scanning stack" : undefined);
    for (const source of sources.stacks) {
        progress.step();
        try {
            await addStack(fleet, source, rehearser);
        } catch (error) {
            const reason = error instanceof InputError ? error.message : describeFault(error);
            sources.problems.push({ file: source.name, reason });
        }
    }
    progress.end();
    await rehearser?.stop();
    const skipped = sources.skipped.map((file) => ({
        file,
        reason: "the name is not that of a stack's current state",
    }));
    const report = fleet.finish({ unread: sources.problems, skipped });
    report.rollout.progress = earlier && progressSince(earlier, report.units, config.disabled);
    await printReport(report, options);
    if (baseline) writeBaseline(baseline, config, report);
    return exitCodeOf(report);
}

function refuseClashes(paths: string[], options: ScanOptions): void {
    const piped = [
        options.config === STANDARD_INPUT && "the config",
        options.since === STANDARD_INPUT && "the earlier report",
        paths.includes(STANDARD_INPUT) && "a stack",
    ].filter(Boolean);
    if (piped.length > 1) throw new InputError(`Standard input cannot hold both ${piped[0]} and ${piped[1]}.`);
    if (!options.rehearse && (options.plugin !== undefined || options.showPluginErrors)) {
        throw new InputError("--plugin and --show-plugin-errors need --rehearse.");
    }
}

/** A function of its own, so that nothing refers to one stack while the next is read. */
async function addStack(fleet: Fleet, { name, read }: StackSource, rehearser: Rehearser | undefined): Promise<void> {
    const stack = await read();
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
