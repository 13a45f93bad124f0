import { Command } from "commander";
import { DATA_DIR } from "../../../src/dataset/files";
import { InputError } from "../../../src/model/errors";
import { normalizeVersion } from "../../../src/model/versions";
import { runCommand } from "../run-command";
import { upstreamVersions } from "../upstream-versions";
import { type Binary, condaBinary, localBinary } from "./binaries";
import { launch } from "./launch";
import { measuredReleases, measureReleases } from "./update";

function readArgument(argument: string): [version: string, binary: Binary | undefined] {
    const [name = "", ...file] = argument.split("=");
    const version = normalizeVersion(name);
    if (!version) throw new InputError(`"${name}" is not an exact version. Write 9.0.0, or 9.0.0=<binary>.`);
    return [version, file.length > 0 ? localBinary(file.join("=")) : undefined];
}

async function generate(releases: string[], { data, all }: { data: string; all?: true }): Promise<void> {
    const skipped = all ? [] : measuredReleases(data);
    const listed = all || releases.length === 0 ? Object.keys(upstreamVersions(data)) : [];
    const wanted = new Map([...listed.filter((version) => !skipped.includes(version)), ...releases].map(readArgument));
    const unserved = measureReleases({ dataDir: data, download: condaBinary, launch, log: console.error }, wanted);
    if (unserved.length > 0) console.error(`No binary is served for: ${unserved.join(", ")}`);
    const missed = unserved.filter((version) => !listed.includes(version));
    if (missed.length > 0) throw new InputError(`Not measured. Pass a binary, as ${missed[0]}=<binary>.`);
    console.error(`${data} is up to date.`);
}

const command = new Command("npm run generate:provider --")
    .description("Measures the provider that pulumi-gcp releases bridge: those named, or else each that is missing.")
    .argument("[release...]", "a pulumi-gcp version, or <version>=<provider binary>")
    .option("--all", "write every release again, from cached answers where there are any")
    .option("--data <folder>", "the dataset to update", DATA_DIR)
    .action(generate);
runCommand(command);
