import type { Command } from "commander";
import { addToList, examples, formatOption } from "./options";

export function defineScan(program: Command): void {
    program
        .command("scan")
        .description("check saved stacks against a target release")
        .argument("[path...]", "a stack export or checkpoint, a folder of them, or - for standard input")
        .option(
            "--to <version>",
            "the target: 9.37.0, 9, 9.x or latest (default: the config, GCP_UPGRADE_TARGET, latest)",
        )
        .option("--from <version>", "the deployed release, where state records none or is already bumped")
        .option("--config <file>", "the policy pack's config file")
        .addOption(formatOption("json", "markdown", "sarif", "html"))
        .option(
            "--fail-on <policies>",
            "policies that give exit code 1, or none (default: replacement-risk,breaking-change,breaking-change-on-bump,known-bad-release)",
            addToList,
        )
        .option("--strict", "treat a possible break or replacement like a certain one")
        .option("--all", "list every resource of each finding, and the findings that ask for nothing")
        .option(
            "--backend [url]",
            "export stacks with your Pulumi CLI, from that backend or the one you are logged in to",
        )
        .option("--org <name>", "only this organization's stacks")
        .option("--project <name>", "only this project's stacks")
        .option("--tag <name[=value]>", "only stacks with this tag")
        .option("--parallel <number>", "how many exports run at once (default: 4)")
        .option("--show-secrets", "have the CLI decrypt secrets, in memory, so that they are checked too")
        .option("--write-baseline <file>", "write the config, with an exemption for each finding that fails today")
        .option("--reason <text>", "the reason for those exemptions")
        .option("--expires <date>", "their last day, as YYYY-MM-DD")
        .option("--force", "let the baseline replace a file")
        .option("--since <report>", "say what is new, fixed and open since an earlier --format json report")
        .option("--rehearse", "also ask the target release's real plugin about each resource, offline")
        .option("--plugin <file>", "the target's plugin for --rehearse (default: from Pulumi's plugin cache)")
        .option("--show-plugin-errors", "print the plugin's errors, which can quote values, to standard error")
        .addHelpText(
            "after",
            `${examples(
                "pulumi stack export | gcp-upgrade scan - --to 9",
                "pulumi stack export --show-secrets | gcp-upgrade scan - --to 9 --rehearse",
                "gcp-upgrade scan --backend --org acme --to 10 --format html > upgrade.html",
                "gcp-upgrade scan --backend --to 10 --config enforcing.json --write-baseline baseline.json",
                "gcp-upgrade scan ~/.pulumi --to 10 --config policy-config.json",
                "gcp-upgrade scan exports/ --fail-on replacement-risk,breaking-change --format sarif",
            )}\n\nExit code: 0 nothing to fail on, 1 findings to fail on, 2 could not check.`,
        )
        .action(async (paths, options) => {
            const { scan }: typeof import("./scan") = require("./scan");
            process.exitCode = await scan(paths, options);
        });
}
