import type { Command } from "commander";
import { InputError } from "../../src/model/errors";

/** A fault in the input is shown as its message alone, with exit code 2. */
export function runCommand(command: Command): void {
    command.parseAsync().catch((error: unknown) => {
        console.error(error instanceof InputError ? error.message : error);
        process.exitCode = 2;
    });
}
