#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError } from "../model/errors";
import { packageVersion } from "../report/package-version";
import { defineProgramCommands } from "./check/register";
import { addToList, examples, formatOption } from "./options";
import { defineScan } from "./scan-command";
import { describeFault, warn } from "./terminal";

const COULD_NOT_CHECK = 2;

const program = new Command("gcp-upgrade")
    .description("Finds what a pulumi-gcp upgrade would break, replace or change. Works offline.")
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError("(add --help for usage and examples)")
    .addHelpText(
        "after",
        examples(
            "gcp-upgrade check --to 10",
            "gcp-upgrade fix --to 10 --bump --dry-run",
            "pulumi stack export | gcp-upgrade scan - --to 9",
            "gcp-upgrade scan --backend --to 10 --format html > upgrade.html",
            "gcp-upgrade diff 8.41.1 9.0.0 --only compute",
            "gcp-upgrade explain resource-removed:iap.Brand",
            "gcp-upgrade versions",
        ),
    );

// Each command loads its own code, so that a scan does not wait for the wheel reader.
defineScan(program);
defineProgramCommands(program);

program
    .command("diff")
    .description("show what changes between two releases, without a stack")
    .argument("<from>", "a version, or a local .whl file")
    .argument("<to>", "a later version, or a local .whl file")
    .option("--only <names>", "services (compute) or resources (compute.Disk) to show", addToList)
    .option("--all", "also list changes that may lie just outside this upgrade")
    .addOption(formatOption("json", "markdown"))
    .addHelpText(
        "after",
        examples(
            "gcp-upgrade diff 8 9.0.0",
            "gcp-upgrade diff 8.41.1 10 --only storage,sql.DatabaseInstance --format markdown",
            "gcp-upgrade diff old.whl new.whl --format json",
        ),
    )
    .action((from, to, options) => {
        const { diff }: typeof import("./diff") = require("./diff");
        return diff(from, to, options);
    });

program
    .command("explain")
    .description("explain a finding, with its evidence and an exemption to paste")
    .argument("<id>", "a finding's id")
    .addHelpText(
        "after",
        examples(
            "gcp-upgrade explain known-bad-release:compute.Disk@9.15.0",
            "gcp-upgrade explain version-missing:Provider",
        ),
    )
    .action((id) => {
        const { explain }: typeof import("./explain") = require("./explain");
        return explain(id);
    });

program
    .command("versions")
    .description("list the releases that the dataset covers")
    .addOption(formatOption("json"))
    .addHelpText("after", examples("gcp-upgrade versions --format json"))
    .action((options) => {
        const { versions }: typeof import("./versions") = require("./versions");
        return versions(options);
    });

program.parseAsync().catch((error: unknown) => {
    // Commander has printed its own message, or the help that was asked for.
    if (!(error instanceof CommanderError))
        warn(error instanceof InputError ? error.message : `${describeFault(error)}.`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_CHECK;
});
