// Where the dataset or a value is missing, or a check failed.

import type { DataGaps } from "../../src/model/gaps/data";
import { code } from "../phrases";
import { fewOf } from "../wording";
import type { GapRules } from "./rule";

const REFRESH = "Update this package, or refresh its data.";

const MOST_IDS = 3;

export const DATA_GAPS: GapRules<keyof DataGaps> = {
    "unknown-resource": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ resource }) =>
            `${resource ? code(resource) : "A gcp type"} is in no indexed release, so it was NOT checked. Update the pack or refresh its data.`,
        meaning: "No indexed release has this resource type, so it was not checked.",
        fix: REFRESH,
    },
    "unknown-value": {
        scope: "resource",
        loss: ({ mayBlock }) => (mayBlock ? "unchecked" : "partial"),
        message({ path, hidden, inSource }) {
            const skipped = `${hidden.length === 1 ? "this check" : "these checks"} could not run: ${fewOf(hidden, MOST_IDS)}`;
            if (!inSource)
                return `${code(path)} is an encrypted secret, or is not known until apply, so ${skipped}. The resource's other inputs were checked. To check inside a secret, run \`gcp-upgrade scan\` on an export made with \`--show-secrets\`.`;
            return `${path ? `${code(path)} comes` : "Some inputs come"} from code that could not be followed, so ${skipped}. Run \`gcp-upgrade scan\` or the policy pack, which see the real values.`;
        },
        meaning:
            "This block could not be read, so the checks inside it could not run. It is an encrypted secret, is not known until apply, or comes from code that `check` could not follow.",
        fix: "Check again once the value is known. For a secret, pipe `pulumi stack export --show-secrets` into `gcp-upgrade scan -`.",
    },
    "state-not-given": {
        scope: "stack",
        loss: () => "partial",
        message: ({ hidden }) =>
            `Only saved state shows whether these affect the program's resources: ${fewOf(hidden, MOST_IDS)}. Pass its stack exports with \`--state\`, or run \`gcp-upgrade scan\`.`,
        meaning:
            "Some changes affect a resource only if its saved state holds a certain value, and no state was given.",
        fix: "Pass the stack exports with `--state`, or run `gcp-upgrade scan`. `check --all` lists the calls.",
    },
    "data-damaged": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ problem }) => `${problem} Resources that need this file were NOT checked.`,
        meaning: "A file of the dataset is missing or damaged, so the resources that need it were not checked.",
        fix: "Reinstall the package, or restore the file from version control.",
    },
    "data-missing": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ problem }) => problem,
        meaning:
            "The dataset lacks the facts about functions or class names, so `check` could not look for their changes.",
        fix: REFRESH,
    },
    "rule-failed": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ step, error }) =>
            `${step} failed with ${error}, and was NOT checked. This is a fault in the pack or in a note.`,
        meaning: "A check failed with an error, which is a fault in the pack or in a note. The other checks ran.",
        fix: "Report it with this id, and check that input by hand.",
    },
};
