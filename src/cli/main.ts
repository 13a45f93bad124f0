#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { InputError } from "../model/errors";
import { packageVersion } from "../report/package-version";
import { describeFault, warn } from "./terminal";

const COULD_NOT_CHECK = 2;

function formatOption(...others: string[]): Option {
    return new Option("--format <format>", "how to print").choices(["text", ...others]).default("text");
}

function addToList(text: string, earlier: string[] = []): string[] {
    return [...earlier, ...text.split(",").map((item) => item.trim())];
}

function examples(...lines: string[]): string {
    return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

const program = new Command("gcp-upgrade")
    .description("Finds what a pulumi-gcp upgrade would break, replace or change. Works offline.")
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError("(add --help for usage and examples)")
    .addHelpText(
        "after",
        examples(
            "pulumi stack export | gcp-upgrade scan - --to 9",
            "gcp-upgrade scan exports/ --to 9.37.0 --format markdown",
            "gcp-upgrade diff 8.41.1 9.0.0 --only compute",
            "gcp-upgrade explain resource-removed:iap.Brand",
            "gcp-upgrade versions",
        ),
    );

// Each command loads its own code, so that a scan does not wait for the wheel reader.
program
    .command("scan")
    .description("check saved stacks against a target release")
    .argument("<path...>", "a stack export or checkpoint, a folder of them, or - for standard input")
    .option("--to <version>", "the target: 9.37.0, 9, 9.x or latest (default: the config, GCP_UPGRADE_TARGET, latest)")
    .option("--from <version>", "the deployed release, where state records none or is already bumped")
    .option("--config <file>", "the policy pack's config file")
    .addOption(formatOption("json", "markdown", "sarif"))
    .option(
        "--fail-on <policies>",
        "policies that give exit code 1, or none (default: replacement-risk,breaking-change,breaking-change-on-bump,known-bad-release)",
        addToList,
    )
    .option("--strict", "treat a possible break or replacement like a certain one")
    .option("--all", "list every resource of each finding, and the findings that ask for nothing")
    .addHelpText(
        "after",
        `${examples(
            "pulumi stack export | gcp-upgrade scan - --to 9",
            "gcp-upgrade scan ~/.pulumi --to 10 --config policy-config.json",
            "gcp-upgrade scan exports/ --fail-on replacement-risk,breaking-change --format sarif",
        )}\n\nExit code: 0 nothing to fail on, 1 findings to fail on, 2 could not check.`,
    )
    .action(async (paths, options) => {
        const { scan }: typeof import("./scan") = require("./scan");
        process.exitCode = await scan(paths, options);
    });

program
    .command("diff")
    .description("show what changes between two releases, without a stack")
    .argument("<from>", "a version, or a local .whl file")
    .argument("<to>", "the same, and not older")
    .option("--only <names>", "services (compute) or resources (compute.Disk) to show", addToList)
    .option("--all", "also list changes that cannot be dated to this upgrade for certain")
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
    .description("give a finding in full, with the exemption to paste")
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
