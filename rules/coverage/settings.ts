// Where the config, or the pack's install, does not do what it says.

import type { SettingsGaps } from "../../src/model/gaps/settings";
import { TARGET_VARIABLE } from "../../src/model/settings";
import type { GapRules } from "./rule";

export const SETTINGS_GAPS: GapRules<keyof SettingsGaps> = {
    "library-mismatch": {
        scope: "config",
        loss: () => "unchecked",
        message: () =>
            "The installed @pulumi/policy does not hand the pack a resource's inputs, so NOTHING was checked. Install the version that the pack's package.json names.",
        meaning: "The pack hooks into the decoder of @pulumi/policy, and the installed version has another one.",
        fix: "Remove any override of that package's version, and install the pack again.",
    },
    "settings-disabled": {
        scope: "config",
        loss: () => "unchecked",
        message: () =>
            'The `settings` policy is disabled, so there is no target version and NOTHING was checked. Set `settings` to "remediate".',
        meaning: "The `settings` policy is disabled, so the pack checked nothing.",
        fix: 'Set `settings` to "remediate".',
    },
    "settings-invalid": {
        scope: "config",
        loss: () => "partial",
        message: ({ faults, target }) =>
            `The pack's config is wrong. ${faults.join(" ")} ${target ? `The other settings were used, and the upgrade to ${target} was checked.` : "An upgrade in this deploy is still guarded, but NOTHING else was checked, because a guess at the target or the exemptions could block it."}`,
        meaning:
            "The pack's config has a misspelt setting or a bad value. If that may hide the target or the exemptions, only an upgrade in that deploy was checked.",
        fix: "Correct the config. `gcp-upgrade scan --config FILE` refuses the same faults, so it can test one.",
    },
    "variable-unused": {
        scope: "config",
        loss: () => "none",
        message: ({ target }) =>
            `${TARGET_VARIABLE} is set, and had no effect: \`targetVersion\` (\`--to\` for a scan) comes first, so the target was ${target}.`,
        meaning: "GCP_UPGRADE_TARGET had no effect, because the config or `--to` names another target.",
        fix: "Remove the one that you do not mean.",
    },
    "exemption-expired": {
        scope: "config",
        loss: () => "none",
        message: (gap) => `${entryOf(gap)} expired on ${gap.expires}, and exempts nothing now. Renew it or remove it.`,
        meaning: "An exemption is past its `expires` date, and exempts nothing.",
        fix: "Renew it or remove it.",
    },
    "exemption-invalid": {
        scope: "config",
        loss: () => "none",
        message: (gap) => `${entryOf(gap)} exempts nothing: ${gap.problem}`,
        meaning: "An exemption is malformed, and exempts nothing.",
        fix: "Give it an `id` and a `reason`. Its other keys are `urn`, `exact`, `expires` (YYYY-MM-DD) and `onBump`.",
    },
};

function entryOf({ index, id }: { index: number; id: string | undefined }): string {
    return `\`exemptions[${index}]\`${id === undefined ? "" : ` for ${JSON.stringify(id)}`}`;
}
