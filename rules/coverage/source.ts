// Where a program's source could not be read.
import type { SourceGaps } from "../../src/model/gaps/source";
import type { GapRules } from "./rule";

export const SOURCE_GAPS: GapRules<keyof SourceGaps> = {
    "language-unread": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ runtime }) =>
            `${runtime === "dotnet" ? "C# and F#" : runtime === "java" ? "Java" : "This runtime's"} source is not read, so the project was NOT checked. The policy pack and \`gcp-upgrade scan\` work for every language.`,
        meaning: "`check` reads TypeScript, JavaScript, Python, Go and YAML, and this project is in another language.",
        fix: "Run the policy pack or `gcp-upgrade scan` on its stacks.",
    },
};
