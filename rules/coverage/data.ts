// Where the dataset or a value is missing, or a check failed.

import type { DataGaps } from "../../src/model/gaps/data";
import { code } from "../phrases";
import type { GapRules } from "./rule";

const REFRESH = "Update this package, or refresh its data.";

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
        loss: () => "partial",
        message: ({ path, checks }) =>
            `${code(path)} is not known yet, or is an encrypted secret, so ${checks === 1 ? "one check" : `${checks} checks`} inside it could not run. The resource's other inputs were checked. Check again once the value can be read.`,
        meaning:
            "This block is not known until apply, or is an encrypted secret, so the checks inside it could not run.",
        fix: "Check again once the value is known. For a secret, pipe `pulumi stack export --show-secrets` into `gcp-upgrade scan -`.",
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
        loss: () => "partial",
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
