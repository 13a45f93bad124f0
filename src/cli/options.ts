// What the commands' definitions share.
import { type Command, Option } from "commander";
import { BLOCKING } from "../model/policies";

export function formatOption(...others: string[]): Option {
    return new Option("--format <format>", "how to print").choices(["text", ...others]).default("text");
}

export function addToList(text: string, earlier: string[] = []): string[] {
    return [...earlier, ...text.split(",").map((item) => item.trim())];
}

export function examples(...lines: string[]): string {
    return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export const EXIT_CODES = `
Exit codes:
  0  No open finding is in a policy of --fail-on.
  1  An open finding is.
  2  Something could not be read, and may hide a break or a replacement.
     Wrong usage gives 2 as well.`;

/** The options that `scan`, `check` and `fix` share. `source` is where the command finds the deployed release. */
export function addUpgradeOptions(command: Command, source: string): Command {
    return command
        .option(
            "--to <version>",
            "the target release, such as 9.37.0 or 9 (default: the config's, else GCP_UPGRADE_TARGET, else the latest)",
        )
        .option("--from <version>", `the release to upgrade from, if ${source} names none or already has the target`)
        .option("--config <file>", "the policy pack's config file")
        .option(
            "--fail-on <policies>",
            `the policies whose findings give exit code 1, or none (default: ${BLOCKING.join(", ")})`,
            addToList,
        );
}
