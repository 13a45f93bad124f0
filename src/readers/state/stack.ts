import { LIMITS } from "../../model/limits";
import type { Stack } from "../../model/use";
import { readText } from "../file-text";
import { parseDocument } from "../json";
import { toStack } from "./document";

export { toStack };

/** Throws an InputError whose message is the cause, without the file's name. */
export async function readStack(file: string): Promise<Stack> {
    return toStack(parseDocument((await readText(file, LIMITS.stateBytes)).text));
}
