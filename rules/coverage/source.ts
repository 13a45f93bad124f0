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
    "unread-use": {
        scope: "resource",
        loss: ({ hides }) => (hides === "break" ? "unchecked" : hides === "decision" ? "partial" : "none"),
        message: ({ resource, hides }) =>
            `\`${resource}\` is used here in a way that \`check\` cannot follow, so calls made through it were not checked. ${
                hides === "nothing"
                    ? "The upgrade changes none of its inputs."
                    : "Call it directly, or run `gcp-upgrade scan` on the stacks."
            }`,
        meaning:
            "A class, a function or a module of the SDK is passed on as a value, is looked up by a computed name, or is in a statement that did not parse.",
        fix: "Call it directly. Or run the policy pack or `gcp-upgrade scan`, which see the real resources, and exempt this finding.",
    },
};
