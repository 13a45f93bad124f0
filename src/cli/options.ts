// What the commands' definitions share.
import { Option } from "commander";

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
