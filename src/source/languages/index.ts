import type { Ecosystem } from "../packages/ecosystem";
import { dotnet } from "./dotnet/packages";
import { GO } from "./go";
import { java } from "./java/packages";
import { JAVASCRIPT } from "./javascript";
import type { Language } from "./language";
import { PYTHON } from "./python";
import { YAML } from "./yaml";

export const LANGUAGES: readonly Language[] = [JAVASCRIPT, PYTHON, GO, YAML];

/** By the name of the runtime in Pulumi.yaml. For .NET and Java, only the version is found. */
export const ECOSYSTEMS: ReadonlyMap<string, Ecosystem> = new Map([
    ...LANGUAGES.map(({ runtime, ecosystem }) => [runtime, ecosystem] as const),
    ...Object.entries({ dotnet, java }),
]);

/** Undefined for a runtime whose source is not read. */
export function languageOfRuntime(runtime: string): Language | undefined {
    return LANGUAGES.find((language) => language.runtime === runtime);
}
