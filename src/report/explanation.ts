// What `explain` prints.
import { typeName } from "../../rules/phrases";
import type { CoverageKind } from "../analysis/coverage";
import { policyOf, wordsOf } from "../analysis/finding";
import type { Sighting } from "../cli/explain/find-changes";
import type { Change, Evidence } from "../dataset/change";
import { POLICY_DETAILS } from "../pack/catalog";
import { type Block, item, json, name, section, text, title } from "./document";

const EVIDENCE: Record<Evidence, string> = {
    sdk: "the types in the published SDKs",
    typings: "the typings in the published npm packages",
    provider: "measured on the Terraform provider that each release wraps",
    note: "a note, from the sources below",
};

const REFRESH = "Update this package, or refresh its data.";
const NAME_THE_VERSION = "Give the deployed release as `fromVersion`, or as `--from` for a scan.";

const GAPS: Record<CoverageKind, [meaning: string, fix: string]> = {
    "version-missing": [
        "The provider's version is not recorded. Its resources were checked from the end of the major line before the target, and every finding is only possible.",
        NAME_THE_VERSION,
    ],
    "version-older": [
        "The version is older than the dataset, so changes before the first indexed release were not checked.",
        "Upgrade to the first indexed release by Pulumi's own guides, then check again.",
    ],
    "version-newer": [
        "The version is newer than the dataset, so changes after the last indexed release were not checked.",
        REFRESH,
    ],
    "version-not-indexed": [
        "The version lies between two indexed releases, and the earlier one was checked in its place.",
        "Check the version for a typing mistake. `gcp-upgrade versions` lists the indexed releases.",
    ],
    "already-at-target": [
        "The provider is already on the target, so only known-bad releases were checked.",
        `Nothing, unless this change is the bump. ${NAME_THE_VERSION}`,
    ],
    downgrade: [
        "The provider is past the target, and downgrades are not checked.",
        "Choose a target at or after that version.",
    ],
    "unknown-resource": ["No indexed release has this resource type, so it was not checked.", REFRESH],
    "unknown-value": [
        "This block is not known until apply, or is an encrypted secret, so the checks inside it could not run.",
        "Check again once the value is known. For a secret, pipe `pulumi stack export --show-secrets` into `gcp-upgrade scan -`.",
    ],
    "data-damaged": [
        "A file of the dataset is missing or damaged, so the resources that need it were not checked.",
        "Reinstall the package, or restore the file from version control.",
    ],
    "rule-failed": [
        "A check failed with an error, which is a fault in the pack or in a note. The other checks ran.",
        "Report it with this id, and check that input by hand.",
    ],
    "settings-disabled": [
        "The `settings` policy is disabled, so the pack checked nothing.",
        'Set `settings` to "remediate".',
    ],
    "settings-invalid": [
        "The pack's config has a misspelt setting or a bad value. If that may hide the target or the exemptions, nothing was checked.",
        "Correct the config. `gcp-upgrade scan --config FILE` refuses the same faults, so it can test one.",
    ],
    "settings-weakened": [
        "The `settings` policy is not at `remediate`, so a value that you set cannot be told from the provider's default, and what hangs on that is only possible.",
        'Set `settings` to "remediate". Where that level is not available, set `strict`, or run `gcp-upgrade scan`.',
    ],
    "from-unused": [
        "`fromVersion` had no effect, because the provider records a version from which the upgrade is still to come.",
        "Nothing, unless this change is the bump to that version. Then make that version the target.",
    ],
    "variable-unused": [
        "GCP_UPGRADE_TARGET had no effect, because the config or `--to` names another target.",
        "Remove the one that you do not mean.",
    ],
    "exemption-expired": ["An exemption is past its `expires` date, and exempts nothing.", "Renew it or remove it."],
    "exemption-invalid": [
        "An exemption is malformed, and exempts nothing.",
        "Give it an `id` and a `reason`. Its only other keys are `urn` and `expires` (YYYY-MM-DD).",
    ],
};

export function* coverageDocument(id: string, kind: CoverageKind): Iterable<Block> {
    const [meaning, fix] = GAPS[kind];
    yield title(undefined, name(id));
    yield item(`Policy: coverage. ${POLICY_DETAILS.coverage.description}`);
    yield item(`Meaning: ${meaning}`);
    yield item(`Fix: ${fix}`);
    if (/^(exemption-|settings-(disabled|invalid)|variable-)/.test(kind)) return yield item("It cannot be exempted.");
    const [undated = id, version = "*"] = id.split("@");
    const hasVersion = /^(version-(older|newer|not-indexed)|already-at-target|downgrade|from-unused)$/.test(kind);
    yield* exemption(hasVersion ? `${undated}@${version}` : undated);
}

export function* changeDocument(id: string, sightings: Sighting[]): Iterable<Block> {
    yield title(undefined, name(id));
    for (const { change, versions } of sightings) {
        const { release, fixedIn, fixSince, successor, doubt, evidence, links } = change;
        const policy = policyOf(change, versions, !doubt);
        const words = wordsOf(change, versions);
        const [before, after] = beforeAndAfter(change);
        yield section(undefined, `Release ${release}${fixedIn ? `, fixed in ${fixedIn}` : ""}`);
        yield item(`Policy, coming from ${versions.from}: ${policy}. ${POLICY_DETAILS[policy].description}`);
        yield item(`Change: ${words.change}`);
        if (before) yield item(`Before: ${before}`);
        if (after) yield item(`After: ${after}`);
        yield item(`Effect: ${words.effect}`);
        if (doubt) yield item(`Only possible, because ${doubt}.`);
        yield item(`Fix: ${words.fix}`);
        if (successor) yield item("Successor: ", name(successor));
        if (fixSince) yield item(`The fix works from: ${fixSince}`);
        yield item(`Evidence: ${evidence.map((source) => EVIDENCE[source]).join("; ")}`);
        for (const link of links?.length ? links : [`https://github.com/pulumi/pulumi-gcp/releases/tag/v${release}`]) {
            yield item(`Source: ${link}`);
        }
    }
    yield* exemption(id);
}

function beforeAndAfter({ kind, before, after, successor, newInput }: Change): [before?: string, after?: string] {
    const defaultOf = (value: unknown): string =>
        value === undefined || value === null ? "no default" : `defaults to ${JSON.stringify(value)}`;
    const valuesOf = (values: unknown): string => (values ? `accepts ${JSON.stringify(values)}` : "accepts any value");
    switch (kind) {
        case "resource-removed":
            return ["a resource type", "gone"];
        case "input-removed":
            return ["an input", "gone"];
        case "input-renamed":
            return ["an input", successor ? `named \`${successor}\`` : "renamed"];
        case "input-read-only":
            return ["an input", "an output only"];
        case "input-required":
            return ["can be left out", "required"];
        case "type-changed":
        case "shape-changed":
            return before && after ? [typeName(before), typeName(after)] : [];
        case "value-removed":
            return after ? [valuesOf(before), valuesOf(after)] : ["accepted", "rejected"];
        case "validation":
            return ["accepted", "rejected"];
        case "default-changed":
            return [newInput ? "no such input" : defaultOf(before), defaultOf(after)];
        case "became-computed":
            return ["empty when unset", "filled in by the API when unset"];
        case "no-longer-computed":
            return ["filled in by the API when unset", "empty when unset"];
        case "forces-replacement":
            return ["an edit updates the resource", "an edit replaces it"];
        case "became-unordered":
            return ["a list", "a set"];
        case "deprecated":
            return ["supported", "deprecated"];
        default:
            return [];
    }
}

function* exemption(id: string): Iterable<Block> {
    yield section(undefined, "Exemption");
    yield text(
        'Add this to `settings.exemptions` with your own reason. Narrow `urn` to your resource; "expires": "YYYY-MM-DD" is optional.',
    );
    yield json(`{ "id": ${JSON.stringify(id)}, "urn": "*", "reason": "Why this is accepted" }`);
}
