import { InputError } from "./errors";

const MIB = 2 ** 20;

/** Far above anything real. docs/limits.md lists them. */
export const LIMITS = {
    wheelBytes: 128 * MIB,
    wheelEntryBytes: 128 * MIB,
    wheelUnpackedBytes: 1024 * MIB,
    stateBytes: 256 * MIB,
    stateValues: 10_000_000,
    configBytes: 32 * MIB,
    nesting: 100,
} as const;

export function tooLarge(subject: string, limitBytes: number): InputError {
    return new InputError(`${subject} is over the limit of ${limitBytes / MIB} MiB`);
}
