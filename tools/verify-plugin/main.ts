import { Command } from "commander";
import { type Dataset, StoredDataset } from "../../src/dataset/dataset";
import { DATA_DIR } from "../../src/dataset/files";
import { InputError } from "../../src/model/errors";
import { isBefore, normalizeVersion } from "../../src/model/versions";
import { installedPlugin, pluginAt } from "../../src/plugin/locate";
import { runCommand } from "../generate/run-command";
import { EXPLANATIONS } from "./explained";
import { observe, store } from "./observations";
import { compare, report } from "./report";
import { ask, type Run } from "./run";
import { ReleasePlugin } from "./release-plugin";
import { typesIn } from "./sweep";

function pluginOf(argument: string, dataset: Dataset): ReleasePlugin {
    const [name = "", ...file] = argument.split("=");
    const version = normalizeVersion(name);
    if (!version) throw new InputError(`"${name}" is not an exact version. Write 9.35.0, or 9.35.0=<plugin>.`);
    if (!dataset.sdk.versions.includes(version)) throw new InputError(`data/sdk lacks ${version}. Generate it first.`);
    return new ReleasePlugin(version, file.length > 0 ? pluginAt(file.join("=")) : installedPlugin(version));
}

/** A refusal is stored if `scan` misses it, or if it finds it only because it is stored already. */
async function record(run: Run, newer: ReleasePlugin, { plugin }: Dataset): Promise<void> {
    const missed = new Set(compare(run).checks.disagreements.map(({ probe }) => probe));
    const isStored = (resource: string, path: string): boolean =>
        !!plugin
            .history(resource)
            ?.get(path)
            ?.some(([, state]) => Object.values(state ?? {}).some((one) => one.refuses));
    const seen = await observe(run, newer, (probe, path) => missed.has(probe) || isStored(probe.type.resource, path));
    store(DATA_DIR, plugin, run, newer.sha256, seen);
}

async function verify(from: string, to: string, { only, write }: { only?: string[]; write?: true }): Promise<void> {
    const dataset = new StoredDataset();
    const [older, newer] = [pluginOf(from, dataset), pluginOf(to, dataset)];
    if (!isBefore(older.version, newer.version)) throw new InputError("Give the older release first.");
    const all = typesIn(dataset, older.version, newer.version);
    const unknown = only?.find((name) => !all.some(({ resource }) => resource === name));
    if (unknown) throw new InputError(`${older.version} has no resource ${unknown}.`);
    const types = all.filter(({ resource }) => only?.includes(resource) ?? true);
    try {
        const run = await ask(dataset, types, older, newer);
        if (write) await record(run, newer, dataset);
        const { lines, unexplained } = report(run, compare(run), EXPLANATIONS);
        console.log(lines.join("\n"));
        process.exitCode = unexplained > 0 ? 1 : 0;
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
    .option("--write", "store what the plugins showed in data/plugin, then compare")
    .action(verify);
runCommand(command);
