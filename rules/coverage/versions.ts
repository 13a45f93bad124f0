// Where a version is missing, or lies outside the dataset.
import type { StateFault, VersionGaps } from "../../src/model/gaps/versions";
import { majorOf } from "../../src/model/versions";
import type { GapRules } from "./rule";

const ENDS = { from: "The provider's version", to: "The target" };
const STATE_FAULTS: Record<StateFault, string> = {
    "no-cli": "`pulumi` is not on PATH",
    timeout: "`pulumi stack export` did not finish in time",
    failed: "`pulumi stack export` failed, or did not print state",
    "other-stack": "what `pulumi stack export` gave belongs to another stack",
};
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
        loss: ({ version, oldest }) => (majorOf(version) < majorOf(oldest) ? "unchecked" : "partial"),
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
        fix: "Update this package, or refresh its data.",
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
    "version-unknown": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ end }) =>
            `${end === "to" ? "The program asks for no gcp version" : "Saved state records no gcp version"}, so a bump cannot be seen, and these resources were NOT checked.`,
        meaning: "The pack guards bumps, and the program or the saved state gives no version for the provider.",
        fix: "Give the provider a `version`, and deploy once.",
    },
    "already-at-target": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ version }) =>
            `The gcp provider is already on the target, ${version}, so only known-bad releases were checked. If this change is the bump, set \`fromVersion\` (\`--from\` for a scan) to the deployed version.`,
        meaning: "The provider is already on the target, so only known-bad releases were checked.",
        fix: `Nothing, unless this change is the bump. ${NAME_THE_VERSION}`,
    },
    downgrade: {
        scope: "stack",
        versioned: true,
        loss: () => "partial",
        message: ({ version, target, checkedFrom }) =>
            `The gcp provider is on ${version}, which is past the target ${target}. Downgrades are not checked. ${checkedFrom ? `The upgrade from ${checkedFrom} was` : "Only known-bad releases were"} checked instead.`,
        meaning: "The provider is past the target, and downgrades are not checked.",
        fix: "Choose a target at or after that version.",
    },
    "from-unused": {
        scope: "stack",
        versioned: true,
        loss: () => "none",
        message: ({ version, fromVersion }) =>
            `\`fromVersion\` (\`--from\` for a scan) is ${fromVersion}, and had no effect: the gcp provider is on ${version}, which was checked from. If this change is the bump to ${version}, make that the target.`,
        meaning:
            "`fromVersion` had no effect, because the provider records a version from which the upgrade is still to come.",
        fix: "Nothing, unless this change is the bump to that version. Then make that version the target.",
    },
    "state-unreadable": {
        scope: "stack",
        loss: ({ fallback }) => (fallback ? "partial" : "unchecked"),
        message: ({ cause, fallback }) =>
            `The stack's saved state could not be used: ${STATE_FAULTS[cause]}. ${fallback ? "Resources were checked from the versions that the program asks for." : "So a bump cannot be seen, and NOTHING was checked."}`,
        meaning: '`fromVersion` is "deployed", and `pulumi stack export` did not give this stack\'s state in time.',
        fix: "Put `pulumi` on PATH. If the project names its own backend, also set PULUMI_BACKEND_URL to it.",
    },
};
