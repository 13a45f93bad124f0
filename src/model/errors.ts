/** A fault in what the user supplied or in the data on disk. Its message is complete: show it without a stack. */
export class InputError extends Error {}

export function errorText(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
