import { readUnpacked } from "../files/file-text";
import { parseDocument } from "../files/json";
import { LIMITS } from "../model/limits";
import type { Stack } from "../model/use";
import { toStack } from "./document";

/** Throws an InputError whose message is the cause, without the file's name. */
export async function readStack(file: string): Promise<Stack> {
    return toStack(parseDocument((await readUnpacked(file, LIMITS.stateBytes)).text));
}
