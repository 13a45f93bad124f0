import { Command, Option } from "commander";
import { type Dataset, StoredDataset } from "../../src/dataset/dataset";
import { DATA_DIR } from "../../src/dataset/files";
import { InputError } from "../../src/model/errors";
import type { Observation, Snapshot } from "../../src/model/facts";
import { isBefore, normalizeVersion } from "../../src/model/versions";
import { installedPlugin, pluginAt } from "../../src/plugin/locate";
import { runCommand } from "../generate/run-command";
import { EXPLANATIONS } from "./explained";
import { replayLivedIn } from "./lived-in";
import { observeLivedIn } from "./lived-in-facts";
import { observe } from "./observations";
import { ReleasePlugin } from "./release-plugin";
import { compare, type Report, report, reportLivedIn } from "./report";
import { ask, CREATES_AT_ONCE, forEachType } from "./run";
import type { Comparing } from "./scan";
import { STATES, type StateKind, store } from "./store";
import { type Type, typesIn } from "./sweep";

function pluginOf(argument: string, dataset: Dataset): ReleasePlugin {
    const [name = "", ...file] = argument.split("=");
    const version = normalizeVersion(name);
    if (!version) throw new InputError(`"${name}" is not an exact version. Write 9.35.0, or 9.35.0=<plugin>.`);
    if (!dataset.sdk.versions.includes(version)) throw new InputError(`data/sdk lacks ${version}. Generate it first.`);
    return new ReleasePlugin(version, file.length > 0 ? pluginAt(file.join("=")) : installedPlugin(version));
}

interface Flags {
    only?: string[];
    state?: StateKind;
    data: string;
    write?: true;
}

interface Job extends Comparing {
    dataDir: string;
    types: Type[];
    older: ReleasePlugin;
    newer: ReleasePlugin;
    write: boolean;
}

async function verifyFresh({ types, older, newer, write, ...comparing }: Job): Promise<Report> {
    const dataset = new StoredDataset(comparing.dataDir);
    const run = await ask(dataset, types, older, newer, comparing);
    if (write) {
        // A refusal is stored if `scan` misses it, or if it finds it only because it is stored already.
        const missed = new Set(compare(run).checks.disagreements.map(({ probe }) => probe));
        const isStored = (resource: string, path: string): boolean =>
            !!dataset.plugin
                .history(resource)
                ?.get(path)
                ?.some(([, state]) => Object.values(state ?? {}).some((one) => one.refuses));
        const seen = await observe(
            run,
            newer,
            (probe, path) => missed.has(probe) || isStored(probe.type.resource, path),
        );
        store(comparing.dataDir, dataset.plugin, run, newer.sha256, seen);
    }
    return report(run, compare(run), EXPLANATIONS);
}

async function verifyLivedIn({ types, older, newer, write, ...comparing }: Job): Promise<Report> {
    const dataset = new StoredDataset(comparing.dataDir);
    const seen: Snapshot<Observation> = new Map();
    const entries = await forEachType("Lived-in", types, CREATES_AT_ONCE, async (type) => {
        const replays = await replayLivedIn(dataset, type, older, newer);
        if (write && typeof replays !== "string") seen.set(type.resource, await observeLivedIn(replays, newer));
        return [type.resource, replays] as const;
    });
    if (write) store(comparing.dataDir, dataset.plugin, comparing, newer.sha256, seen, "lived-in");
    return reportLivedIn(new Map(entries), comparing, EXPLANATIONS);
}

async function verify(from: string, to: string, { only, state, data, write }: Flags): Promise<void> {
    const dataset = new StoredDataset(data);
    const [older, newer] = [pluginOf(from, dataset), pluginOf(to, dataset)];
    if (!isBefore(older.version, newer.version)) throw new InputError("Give the older release first.");
    const all = typesIn(dataset, older.version, newer.version);
    const unknown = only?.find((name) => !all.some(({ resource }) => resource === name));
    if (unknown) throw new InputError(`${older.version} has no resource ${unknown}.`);
    const types = all.filter(({ resource }) => only?.includes(resource) ?? true);
    const job = { from: older.version, to: newer.version, dataDir: data, types, older, newer, write: !!write };
    try {
        for (const kind of state ? [state] : STATES) {
            const { lines, unexplained } = await (kind === "fresh" ? verifyFresh(job) : verifyLivedIn(job));
            console.log(lines.join("\n"));
            if (unexplained > 0) process.exitCode = 1;
        }
    } finally {
        await Promise.all([older.stop(), newer.stop()]);
    }
}

const command = new Command("npm run verify:plugin --")
    .description(
        "Compares `scan` with what two real pulumi-gcp plugins do. Exits with 1 on an unexplained disagreement.",
    )
    .argument("<old>", "a pulumi-gcp version, or <version>=<plugin>")
    .argument("<new>", "the same, for the target")
    .option("--only <resource...>", "resources such as compute.Subnetwork, in place of all")
    .addOption(new Option("--state <kind>", "only one kind of state, in place of both").choices(STATES))
    .option("--data <folder>", "the dataset to read, scan with and write to", DATA_DIR)
    .option("--write", "store what the plugins showed in data/plugin, then compare")
    .action(verify);
runCommand(command);
