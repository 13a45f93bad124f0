// Where a version is missing, or lies outside the dataset.
import type { StateFault, VersionGaps } from "../../src/model/gaps/versions";
import { majorOf } from "../../src/model/versions";
import type { GapRules } from "./rule";

const ENDS = { from: "The provider's version", to: "The target" };
const STATE_FAULTS: Record<StateFault["cause"], string> = {
    "no-cli": "the Pulumi CLI was not found",
    timeout: "`pulumi stack export` did not finish in time",
    failed: "`pulumi stack export` failed each time that it was tried",
    "too-large": "it is over the size limit",
    "other-stack": "`pulumi stack export` gave the state of another stack",
};
const REFRESH = "Update this package, or refresh its data.";
const GUESSED =
    "So the pack cannot tell whether this deploy upgrades pulumi-gcp, and reports each replacement that an upgrade could bring.";
const NAME_THE_VERSION = "Give the deployed release as `fromVersion`, or as `--from` for a scan.";

export const VERSION_GAPS: GapRules<keyof VersionGaps> = {
    "version-missing": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ assumed }) =>
            `The gcp provider's version is not recorded, so its resources were checked as if on ${assumed}, and changes before that were not. Set \`fromVersion\` (\`--from\` for a scan) to the deployed version.`,
        meaning:
            "The provider's version is not recorded. Its resources were checked from the end of the major line before the target, and every finding is only possible.",
        fix: NAME_THE_VERSION,
    },
    "version-older": {
        scope: "stack",
        versioned: true,
        loss: () => "unchecked",
        message: ({ end, version, oldest }) =>
            `${ENDS[end]}, ${version}, is older than the dataset. Changes after ${oldest} were checked, and earlier ones were not.`,
        meaning: "The version is older than the dataset, so changes before the first indexed release were not checked.",
        fix: "Upgrade to the first indexed release by Pulumi's own guides, then check again.",
    },
    "version-newer": {
        scope: "stack",
        versioned: true,
        loss: () => "unchecked",
        message: ({ end, version, newest }) =>
            `${ENDS[end]}, ${version}, is newer than the dataset. Changes up to ${newest} were checked, and later ones were not. Update the pack or refresh its data.`,
        meaning: "The version is newer than the dataset, so changes after the last indexed release were not checked.",
        fix: REFRESH,
    },
    "version-not-indexed": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ end, version, floor, ceiling }) =>
            `${ENDS[end]}, ${version}, is not an indexed release. ${floor} was checked in its place${ceiling ? `, and changes that show in ${ceiling} count as possible` : ""}.`,
        meaning: "The version lies between two indexed releases, and the earlier one was checked in its place.",
        fix: "Check the version for a typing mistake. `gcp-upgrade versions` lists the indexed releases.",
    },
    "version-unmeasured": {
        scope: "stack",
        versioned: true,
        loss: ({ version, measured }) => (majorOf(measured) < majorOf(version) ? "unchecked" : "none"),
        message: ({ version, measured }) =>
            `Defaults, validation and replacement were measured up to ${measured}. From there to ${version}, only the SDK's types and known bugs were checked.`,
        meaning: "The dataset has the types of this release, but its provider was not measured.",
        fix: `Read the first preview on that release. ${REFRESH}`,
    },
    "major-unknown": {
        scope: "stack",
        policy: "replacement-risk",
        versioned: true,
        loss: () => "unchecked",
        message: ({ version, known }) =>
            `This deploy upgrades pulumi-gcp to ${version}. The pack's data ends at ${known} and the plugin gave no answer, so replacements were NOT ruled out. Update the pack. Or read the preview, and exempt this finding with \`"onBump": true\`.`,
        meaning: "A deploy moves to a major version that the dataset lacks, and its plugin could not be asked.",
        fix: REFRESH,
    },
    "version-unknown": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ end }) =>
            end === "to"
                ? "The program asks for no gcp version, so the pack cannot see an upgrade, and does NOT guard it. Give the provider a `version`."
                : `Saved state records no gcp version. ${GUESSED} Set \`fromVersion\` to the deployed release.`,
        meaning: "The program or the saved state gives no version for the gcp provider.",
        fix: "Give the provider a `version`, and deploy once.",
    },
    "already-at-target": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ version, mayBeBump }) =>
            `The gcp provider is already on the target, ${version}, so only known bugs were checked.${mayBeBump ? " If it is not deployed yet, give the deployed version as `fromVersion` or `--from`." : ""}`,
        meaning: "The provider is already on the target, so only known-bad releases were checked.",
        fix: `Nothing, unless this change is the bump. ${NAME_THE_VERSION}`,
    },
    downgrade: {
        scope: "stack",
        versioned: true,
        loss: () => "partial",
        message: ({ version, target, checkedFrom }) =>
            `The gcp provider is on ${version}, and going back to ${target} is a downgrade, which is not checked.${checkedFrom ? ` The upgrade from ${checkedFrom} was checked instead.` : ""}`,
        meaning: "The provider is past the target, and downgrades are not checked.",
        fix: "Choose a target at or after that version.",
    },
    "from-unused": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ version, fromVersion }) =>
            `\`fromVersion\` (\`--from\` for a scan) is ${fromVersion}, and had no effect: the gcp provider is on ${version}, so the check started there.`,
        meaning:
            "`fromVersion` had no effect, because the provider records a version from which the upgrade is still to come.",
        fix: "Nothing, unless this change is the bump to that version. Then make that version the target.",
    },
    "state-unreadable": {
        scope: "stack",
        loss: () => "partial",
        message: ({ cause, httpStatus }) =>
            `The stack's saved state could not be read: ${STATE_FAULTS[cause]}${httpStatus ? ` (HTTP ${httpStatus})` : ""}. ${GUESSED}`,
        meaning: "`pulumi stack export` did not give this stack's state.",
        fix: "Run `pulumi stack export` in the project to see the error, then try again.",
    },
    "backend-assumed": {
        scope: "stack",
        loss: () => "partial",
        message: () =>
            "The project's folder was not found, so state was read from the backend that you are logged in to. If Pulumi.yaml names another, an upgrade is NOT guarded. Set PULUMI_BACKEND_URL to the project's backend.",
        meaning: "The pack could not see where the Pulumi CLI runs, as on Windows.",
        fix: "Set PULUMI_BACKEND_URL to the project's backend.",
    },
    "bump-unfinished": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ version }) =>
            `An earlier deploy updated a gcp provider, which is on ${version}, and did not reach all its resources. Those were checked as if this deploy upgrades them.`,
        meaning: "A deploy stopped after it updated an explicit provider, so state no longer has the old version.",
        fix: "Finish the deploy. If the old version was not in the major line before, set `fromVersion` to it.",
    },
    "state-migrated": {
        scope: "stack",
        policy: "behavior-change",
        loss: () => "none",
        message: () =>
            "This upgrade converts saved state, and an older release cannot convert it back. Before you deploy, run `pulumi stack export --file before-upgrade.json` and keep that file.",
        meaning: "The upgrade converts the saved state of a resource to a newer schema.",
        fix: "Keep an export from before the upgrade. To go back, import it.",
    },
};
