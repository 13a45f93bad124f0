import { Command } from "commander";
import { DATA_DIR } from "../../src/dataset/files";
import { InputError } from "../../src/model/errors";
import { normalizeVersion } from "../../src/model/versions";
import { addWheels } from "./add-wheels";
import { npm, pip } from "./registries";
import { runCommand } from "./run-command";
import { addReleases } from "./update";

async function generate(releases: string[], { data }: { data: string }): Promise<void> {
    const update = { dataDir: data, pip, npm, log: console.error };
    const isWheel = (argument: string): boolean => argument.endsWith(".whl");
    const wheels = releases.filter(isWheel);
    const versions = releases
        .filter((argument) => !isWheel(argument))
        .map((argument) => {
            const version = normalizeVersion(argument);
            if (!version) throw new InputError(`"${argument}" is neither an exact version nor a .whl file.`);
            return version;
        });
    if (wheels.length > 0) await addWheels(update, wheels);
    if (versions.length > 0 || wheels.length === 0) {
        const unserved = await addReleases(update, versions);
        if (unserved.length > 0) console.error(`Not served, and tried again next time: ${unserved.join(", ")}`);
    }
    console.error(`${data} is up to date.`);
}

const command = new Command("npm run generate --")
    .description("Adds pulumi-gcp releases to the dataset: those named, or else every stable one that it lacks.")
    .argument("[release...]", "a version, or a local .whl file")
    .option("--data <folder>", "the dataset to update", DATA_DIR)
    .action(generate);
runCommand(command);
