import { GO } from "./go";
import { JAVASCRIPT } from "./javascript";
import type { Language } from "./language";
import { PYTHON } from "./python";
import { YAML } from "./yaml";

export const LANGUAGES: readonly Language[] = [JAVASCRIPT, PYTHON, GO, YAML];

/** Undefined for a runtime whose source is not read. */
export function languageOfRuntime(runtime: string): Language | undefined {
    return LANGUAGES.find((language) => language.runtime === runtime);
}
