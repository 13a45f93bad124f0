import type { Command } from "commander";
import { addUpgradeOptions, EXIT_CODES, examples, formatOption } from "./options";

export function defineScan(program: Command): void {
    addUpgradeOptions(program.command("scan"), "state")
        .description("check the saved state of stacks against a target release")
        .argument("[path...]", "a stack export or checkpoint, a folder of them, or - for standard input")
        .addOption(formatOption("json", "markdown", "sarif", "html"))
        .option("--strict", "treat a possible break or replacement like a certain one")
        .option("--all", "list every resource of each finding, and the findings that need no action")
        .option(
            "--backend [url]",
            "export the stacks with your Pulumi CLI, from this backend or the one you are logged in to",
        )
        .option("--org <name>", "with --backend: only this organization's stacks")
        .option("--project <name>", "with --backend: only this project's stacks")
        .option("--tag <name[=value]>", "with --backend: only stacks with this tag")
        .option("--parallel <number>", "with --backend: how many exports run at once (default: 4)")
        .option("--show-secrets", "with --backend: decrypt secrets in memory, so that they are checked too")
        .option("--write-baseline <file>", "write the config, with an exemption for each finding that fails today")
        .option("--reason <text>", "with --write-baseline: the reason for each exemption")
        .option("--expires <date>", "with --write-baseline: the last day of each exemption, as YYYY-MM-DD")
        .option("--force", "with --write-baseline: replace the file if it exists")
        .option("--since <report>", "say what is new, fixed and open since an earlier --format json report")
        .option("--rehearse", "also ask the target release's real plugin about each resource, offline")
        .option("--plugin <file>", "with --rehearse: the target's plugin (default: from Pulumi's plugin cache)")
        .option("--show-plugin-errors", "with --rehearse: print the plugin's errors, which can quote values")
        .addHelpText(
            "after",
            `${examples(
                "pulumi stack export | gcp-upgrade scan - --to 9",
                "pulumi stack export | gcp-upgrade scan - --to 9 --rehearse",
                "gcp-upgrade scan --backend --org acme --to 10 --format html > upgrade.html",
                "gcp-upgrade scan --backend --to 10 --config enforcing.json --write-baseline baseline.json",
                "gcp-upgrade scan ~/.pulumi --to 10 --config policy-config.json",
                "gcp-upgrade scan exports/ --fail-on replacement-risk,breaking-change --format sarif",
            )}\n${EXIT_CODES}`,
        )
        .action(async (paths, options) => {
            const { scan }: typeof import("./scan") = require("./scan");
            process.exitCode = await scan(paths, options);
        });
}
