// Where the real plugin gave no answer.

import type { PluginGaps } from "../../src/model/gaps/plugin";
import type { Inconclusive } from "../../src/model/rehearsal";
import type { GapRules } from "./rule";

const CAUSES: Record<Inconclusive, string> = {
    missing: "it was not found in the project's `plugins`, on the PATH or in Pulumi's cache",
    "no-start": "it did not start",
    "other-version": "the program that was found does not report that version",
    error: "it returned an error",
    crash: "it crashed",
    hang: "it did not answer in time",
    "hidden-value": "the answer depends on an encrypted secret",
    "no-state": "state has no id or no outputs for the resource",
    "needs-api": "it needs Google's API to plan this resource, and runs offline here",
    "missing-asset": "the file of an asset or an archive was not found",
    "also-on-deployed": "the deployed release's plugin replaces or refuses the resource in the same way",
};

const REMEDIES: Partial<Record<Inconclusive, string>> = {
    error: " `--show-plugin-errors` prints the error.",
    "hidden-value": " Export the stack with `--show-secrets` to settle it.",
    "missing-asset": " Scan from the program's folder, after its build.",
};

/** No rehearsal can settle these, so they ask for a review and do not fail the run. */
const EXPECTED: Inconclusive[] = ["no-state", "needs-api", "also-on-deployed"];

export const PLUGIN_GAPS: GapRules<keyof PluginGaps> = {
    "rehearsal-inconclusive": {
        scope: "resource",
        loss: ({ cause }) => (EXPECTED.includes(cause) ? "partial" : "unchecked"),
        message: ({ cause }) =>
            `The plugin gave no answer, because ${CAUSES[cause]}. The rules were still checked.${REMEDIES[cause] ?? ""}`,
        meaning: "The plugin could not say what the upgrade does to this resource.",
        fix: "The finding names the cause. Read this resource's part of the first preview on the new version.",
    },
    "plugin-unanswered": {
        scope: "stack",
        loss: () => "partial",
        message: ({ version, cause }) =>
            `The gcp plugin ${version} could not say whether the bump replaces this resource, because ${CAUSES[cause]}. ` +
            "Wherever that happens, only the dataset is checked: read the preview for replacements.",
        meaning: "During a bump the pack asks the new plugin about each resource, and it got no answer for some.",
        fix: "Read the preview for replacements before you deploy.",
    },
};
