// Where the real plugin gave no answer.

import type { PluginGaps } from "../../src/model/gaps/plugin";
import type { Inconclusive } from "../../src/model/rehearsal";
import type { GapRules } from "./rule";

const INCONCLUSIVE: Record<Inconclusive, string> = {
    "hidden-value": "a secret is encrypted; export with `--show-secrets`",
    "no-state": "state has no id or no outputs for it",
    error: "the plugin gave an error, as it does for an asset whose file is missing",
    crash: "the plugin crashed",
    hang: "the plugin did not answer in time",
    "also-on-deployed": "the deployed release's plugin replaces or refuses it in the same way",
};

export const PLUGIN_GAPS: GapRules<keyof PluginGaps> = {
    "rehearsal-inconclusive": {
        scope: "resource",
        loss: () => "partial",
        message: ({ cause }) =>
            `The rehearsal gave no answer, because ${INCONCLUSIVE[cause]}. The rules were still checked.`,
        meaning: "The plugin could not say what the upgrade does to this resource.",
        fix: "Scan state that was exported with `--show-secrets`, from the project's folder if it has assets. `--show-plugin-errors` gives the plugin's own words.",
    },
};
