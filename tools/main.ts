import { InputError } from "../src/model/errors";

/** Runs a tool. Exit code 0 if `main` succeeds, 1 if it returns false, 2 if it cannot run. */
export function runMain(main: () => Promise<boolean>): void {
    // Node skips "exit" handlers, and so the removal of temporary folders, when a signal ends it.
    process.once("SIGINT", () => process.exit(130));
    process.once("SIGTERM", () => process.exit(143));
    main().then(
        (ok) => {
            process.exitCode = ok ? 0 : 1;
        },
        (error: unknown) => {
            console.error(error instanceof InputError ? error.message : error);
            process.exitCode = 2;
        },
    );
}
