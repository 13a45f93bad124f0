// The findings of the `coverage` policy, with all their wording.

import { InputError } from "../src/model/errors";
import type { GapFinding, GapScope, Loss } from "../src/model/finding";
import type { Gap, GapKind, GapOf, StateFault } from "../src/model/gap";
import { formatId } from "../src/model/ids";
import { PROVIDER } from "../src/model/names";
import type { Inconclusive } from "../src/model/rehearsal";
import { TARGET_VARIABLE } from "../src/model/settings";
import { majorOf } from "../src/model/versions";
import { code } from "./phrases";

export interface GapRule<Kind extends GapKind> {
    scope: GapScope;
    /** Set where the id ends in `@<version>`. */
    versioned?: true;
    loss(gap: GapOf<Kind>): Loss;
    message(gap: GapOf<Kind>): string;
    /** For `explain`, which has only the id. */
    meaning: string;
    fix: string;
}

const ENDS = { from: "The provider's version", to: "The target" };
const STATE_FAULTS: Record<StateFault, string> = {
    "no-cli": "`pulumi` is not on PATH",
    timeout: "`pulumi stack export` did not finish in time",
    failed: "`pulumi stack export` failed, or did not print state",
    "other-stack": "what `pulumi stack export` gave belongs to another stack",
};
const INCONCLUSIVE: Record<Inconclusive, string> = {
    "hidden-value": "a secret is encrypted; export with `--show-secrets`",
    "no-state": "state has no id or no outputs for it",
    error: "the plugin gave an error, as it does for an asset whose file is missing",
    crash: "the plugin crashed",
    hang: "the plugin did not answer in time",
    "also-on-deployed": "the deployed release's plugin replaces or refuses it in the same way",
};
const REFRESH = "Update this package, or refresh its data.";
const NAME_THE_VERSION = "Give the deployed release as `fromVersion`, or as `--from` for a scan.";

const GAP_RULES: { [Kind in GapKind]: GapRule<Kind> } = {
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
    "version-unknown": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ end }) =>
            `${end === "to" ? "The program asks for no gcp version" : "Saved state records no gcp version"}, so a bump cannot be seen, and these resources were NOT checked.`,
        meaning: "The pack guards bumps, and the program or the saved state gives no version for the provider.",
        fix: "Give the provider a `version`, and deploy once.",
    },
    "state-unreadable": {
        scope: "stack",
        loss: ({ fallback }) => (fallback ? "partial" : "unchecked"),
        message: ({ cause, fallback }) =>
            `The stack's saved state could not be used: ${STATE_FAULTS[cause]}. ${fallback ? "Resources were checked from the versions that the program asks for." : "So a bump cannot be seen, and NOTHING was checked."}`,
        meaning: '`fromVersion` is "deployed", and `pulumi stack export` did not give this stack\'s state in time.',
        fix: "Put `pulumi` on PATH. If the project names its own backend, also set PULUMI_BACKEND_URL to it.",
    },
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
    "rehearsal-inconclusive": {
        scope: "resource",
        loss: () => "partial",
        message: ({ cause }) =>
            `The rehearsal gave no answer, because ${INCONCLUSIVE[cause]}. The rules were still checked.`,
        meaning: "The plugin could not say what the upgrade does to this resource.",
        fix: "Scan state that was exported with `--show-secrets`, from the project's folder if it has assets. `--show-plugin-errors` gives the plugin's own words.",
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
    "language-unread": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ runtime }) =>
            `${runtime === "dotnet" ? "C# and F#" : runtime === "java" ? "Java" : "This runtime's"} source is not read, so the project was NOT checked. The policy pack and \`gcp-upgrade scan\` work for every language.`,
        meaning: "`check` reads TypeScript, JavaScript, Python, Go and YAML, and this project is in another language.",
        fix: "Run the policy pack or `gcp-upgrade scan` on its stacks.",
    },
    "rule-failed": {
        scope: "stack",
        loss: () => "unchecked",
        message: ({ step, error }) =>
            `${step} failed with ${error}, and was NOT checked. This is a fault in the pack or in a note.`,
        meaning: "A check failed with an error, which is a fault in the pack or in a note. The other checks ran.",
        fix: "Report it with this id, and check that input by hand.",
    },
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
            `The pack's config is wrong. ${faults.join(" ")} ${target ? `The other settings were used, and the upgrade to ${target} was checked.` : "NOTHING was checked, because a guess at the target or the exemptions could block this deploy."}`,
        meaning:
            "The pack's config has a misspelt setting or a bad value. If that may hide the target or the exemptions, nothing was checked.",
        fix: "Correct the config. `gcp-upgrade scan --config FILE` refuses the same faults, so it can test one.",
    },
    "settings-weakened": {
        scope: "stack",
        loss: () => "partial",
        message: () =>
            "The `settings` policy is not at `remediate`, so the pack cannot tell a value that you set from the provider's default. A break or replacement that hangs on that is only possible, and blocks only with `strict`. Set it to `remediate`, or run `gcp-upgrade scan`, which can tell.",
        meaning:
            "The `settings` policy is not at `remediate`, so a value that you set cannot be told from the provider's default, and what hangs on that is only possible.",
        fix: 'Set `settings` to "remediate". Where that level is not available, set `strict`, or run `gcp-upgrade scan`.',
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
        fix: "Give it an `id` and a `reason`. Its only other keys are `urn` and `expires` (YYYY-MM-DD).",
    },
};

export const GAP_KINDS = Object.keys(GAP_RULES) as GapKind[];

export function gapRuleFor(kind: GapKind): GapRule<GapKind> {
    return GAP_RULES[kind] as GapRule<GapKind>;
}

export function gapFinding(gap: Gap): GapFinding {
    const rule = gapRuleFor(gap.kind);
    const id = formatId({
        kind: gap.kind,
        resource: ("resource" in gap && gap.resource) || PROVIDER,
        path: "path" in gap ? gap.path : "",
        version: rule.versioned && "version" in gap ? gap.version : undefined,
    });
    return {
        type: "gap",
        gap,
        id,
        policy: "coverage",
        action: rule.scope === "config" ? "fix" : rule.loss(gap) === "none" ? "none" : "decide",
        scope: rule.scope,
        loss: rule.loss(gap),
        message: rule.message(gap),
    };
}

/** Only the dataset's own errors are quoted: any other error's text could hold one of the user's values. */
export function failure(error: unknown, step: string, resource: string = PROVIDER, path = ""): GapFinding {
    if (error instanceof InputError) return gapFinding({ kind: "data-damaged", problem: error.message });
    return gapFinding({
        kind: "rule-failed",
        resource,
        path,
        step,
        error: error instanceof Error ? error.name : "an error",
    });
}

function entryOf({ index, id }: { index: number; id: string | undefined }): string {
    return `\`exemptions[${index}]\`${id === undefined ? "" : ` for ${JSON.stringify(id)}`}`;
}
