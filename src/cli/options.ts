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
