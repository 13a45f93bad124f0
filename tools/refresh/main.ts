// The weekly refresh: types, measurements and the list of what a maintainer has yet to judge.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { Command } from "commander";
import { DATA_DIR } from "../../src/dataset/files";
import { InputError } from "../../src/model/errors";
import { normalizeVersion } from "../../src/model/versions";
import { betaBinary } from "../generate/provider/binaries";
import { launch } from "../generate/provider/launch";
import { measureReleases } from "../generate/provider/update";
import { npm, pip } from "../generate/registries";
import { runCommand } from "../generate/run-command";
import { addReleases } from "../generate/update";
import { readLedger } from "../ledger/ledger";
import { reportOf } from "./report";
import { Repository } from "./repository";
import { refresh } from "./steps";

interface Options {
    data: string;
    only?: string[];
    pulumiGcp: string;
    upstream: string;
}

async function run(releases: string[], { data: dataDir, only, pulumiGcp, upstream }: Options): Promise<void> {
    const named = releases.map((text) => {
        const version = normalizeVersion(text);
        if (!version) throw new InputError(`"${text}" is not an exact version.`);
        return version;
    });
    // It would be stored as a whole verification, and never be repeated.
    if (only && path.resolve(dataDir) === DATA_DIR) throw new InputError("With --only, give a copy as --data.");
    const log = console.error;
    const download = (version: string) => betaBinary(version, log);
    const outcome = await refresh({
        dataDir,
        named,
        pulumiGcp: new Repository(pulumiGcp),
        upstream: new Repository(upstream),
        judged: new Set(readLedger().map(({ key }) => key)),
        addTypes: () => addReleases({ dataDir, pip, npm, log }, named),
        measure: (wanted) =>
            measureReleases({ dataDir, download, launch, log }, new Map(wanted.map((each) => [each, undefined]))),
        verify: (from, to) => verifyPlugins([from, to], ["--data", dataDir, ...(only ? ["--only", ...only] : [])]),
    });
    process.stdout.write(reportOf(outcome));
    process.exitCode = outcome.notDone.length > 0 ? 1 : 0;
}

/** Standard output is kept for the report, so the child writes to standard error. */
function verifyPlugins(versions: string[], options: string[]): boolean {
    const script = path.join(__dirname, "..", "verify-plugin", "main.js");
    const args = [script, ...versions, "--write", ...options];
    const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
    if (status !== 0 && status !== 1) throw new InputError("verify:plugin did not finish. See the log.");
    return status === 0;
}

const command = new Command("npm run refresh --")
    .description(
        "Adds new pulumi-gcp releases, measures their provider and plugin, and prints a report in Markdown. " +
            "Exits with 1 if a step was not done.",
    )
    .argument("[release...]", "releases to measure, and to verify the upgrades between, in place of the new ones")
    .option("--data <folder>", "the dataset to update", DATA_DIR)
    .option("--only <resource...>", "verify the plugins on these resources only, as a trial")
    .option("--pulumi-gcp <repository>", "a URL or a local clone", "https://github.com/pulumi/pulumi-gcp")
    .option(
        "--upstream <repository>",
        "the same, for the Terraform provider",
        "https://github.com/hashicorp/terraform-provider-google-beta",
    )
    .action(run);
runCommand(command);
