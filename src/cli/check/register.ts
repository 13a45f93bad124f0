// The options of `check` and `fix`. Their code, and with it the parsers, loads only once one of them runs.
import type { Command } from "commander";
import { addUpgradeOptions, EXIT_CODES, examples, formatOption } from "../options";

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function defineProgramCommands(program: Command): void {
    const command = (name: string, description: string): Command =>
        addUpgradeOptions(program.command(name), "the project")
            .description(description)
            .argument("[folder...]", "where to look for programs (default: the working folder)")
            .option(
                "--state <path>",
                "a stack export, or a folder of them, to settle what source cannot; can be repeated",
                repeated,
            )
            .option("--all", "list every finding and every place, not only the first few");

    command("check", "check the source of Pulumi programs, without running them")
        .addOption(formatOption("json", "markdown", "sarif"))
        .option("--strict", "treat a possible break or replacement like a certain one")
        .addHelpText(
            "after",
            `${examples("gcp-upgrade check --to 10", "gcp-upgrade check infra/ --state exports/ --format sarif")}\n${EXIT_CODES}`,
        )
        .action(async (folders, options) => {
            const { check }: typeof import("./command") = require("./command");
            process.exitCode = await check(folders, options);
        });

    command("fix", "edit the source of Pulumi programs, where the edit is known to be safe")
        .option(
            "--decide <id=value>",
            "answer a decision everywhere: old, new or a value; the id takes *; can be repeated",
            repeated,
        )
        .option("--bump", "also change the version, with the edits that need it, unless something must be fixed first")
        .option("--force", "with --bump: change the version anyway, and list what is open")
        .option("--dry-run", "print a patch, and change no file")
        .addHelpText(
            "after",
            `${examples("gcp-upgrade fix --to 10", "gcp-upgrade fix --to 10 --decide '*.disableOnDestroy=new'", "gcp-upgrade fix infra/ --to 10 --bump --dry-run")}\n\nThe exit code is the one that check would give after the edits, and not 0 if a bump is held back.`,
        )
        .action(async (folders, options) => {
            const { fix }: typeof import("../fix/command") = require("../fix/command");
            process.exitCode = await fix(folders, options);
        });
}
