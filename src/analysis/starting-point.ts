// Decides which release a resource is checked from, and says where the dataset falls short.
import type { Table } from "../dataset/table";
import { isBefore, majorOf } from "../dataset/version";
import { coverage } from "./coverage";
import type { Finding } from "./finding";
import type { Settings } from "./settings";

export interface StartingPoint {
    from: string;
    /** The release that the program is written against. It is the target in the pull request that bumps it. */
    running: string;
    /** Set where `from` is a guess. */
    doubt?: string;
    coverage: Finding[];
}

export function startingPoint(sdk: Table<unknown>, settings: Settings, own: string | undefined): StartingPoint {
    const { target, fromVersion } = settings;
    const known = fromVersion && (!own || isBumped(own, fromVersion, target)) ? fromVersion : own;
    const findings = gapAt(sdk, target, "The target");
    if (own && fromVersion && known !== fromVersion) {
        const message =
            `\`fromVersion\` (\`--from\` for a scan) is ${fromVersion}, and had no effect: the gcp provider is on ${own}, ` +
            `which was checked from. If this change is the bump to ${own}, make that the target.`;
        findings.push(coverage("from-unused", message, { version: own }));
    }
    if (!known) {
        const from =
            sdk.versions.findLast((release) => majorOf(release) < majorOf(target)) ?? sdk.versions[0] ?? target;
        const message =
            `The gcp provider's version is not recorded, so its resources were checked as if on ${from}, and changes ` +
            "before that were not. Set `fromVersion` (`--from` for a scan) to the deployed version.";
        findings.push(coverage("version-missing", message, { unchecked: true }));
        return { from, running: from, doubt: "the provider's version is a guess", coverage: findings };
    }
    const newest = own && isBefore(known, own) ? own : known;
    if (isBefore(target, newest)) {
        const instead = isBefore(known, target) ? `The upgrade from ${known} was` : "Only known-bad releases were";
        const message = `The gcp provider is on ${newest}, which is past the target ${target}. Downgrades are not checked. ${instead} checked instead.`;
        findings.push(coverage("downgrade", message, { version: newest }));
    } else if (known === target) {
        const message =
            `The gcp provider is already on the target, ${target}, so only known-bad releases were checked. ` +
            "If this change is the bump, set `fromVersion` (`--from` for a scan) to the deployed version.";
        findings.push(coverage("already-at-target", message, { version: target }));
    }
    if (isBefore(known, target)) findings.push(...gapAt(sdk, known, "The provider's version"));
    return { from: known, running: own ?? known, coverage: findings };
}

/** Whether the program has made the step from `from` already: to the target, or into the target's major line. */
function isBumped(own: string, from: string, target: string): boolean {
    return !isBefore(own, target) || (majorOf(own) === majorOf(target) && majorOf(from) < majorOf(target));
}

function gapAt(sdk: Table<unknown>, version: string, subject: string): Finding[] {
    const floor = sdk.floor(version);
    if (floor === version) return [];
    const [oldest = version, newest = version] = [sdk.versions[0], sdk.versions.at(-1)];
    if (!floor) {
        const message = `${subject}, ${version}, is older than the dataset. Changes after ${oldest} were checked, and earlier ones were not.`;
        return [coverage("version-older", message, { version, unchecked: majorOf(version) < majorOf(oldest) })];
    }
    if (isBefore(newest, version)) {
        const message = `${subject}, ${version}, is newer than the dataset. Changes up to ${newest} were checked, and later ones were not. Update the pack or refresh its data.`;
        return [coverage("version-newer", message, { version, unchecked: true })];
    }
    const ceiling = sdk.standIn(version) ? undefined : sdk.ceiling(version);
    const between = ceiling ? `, and changes that show in ${ceiling} count as possible` : "";
    const message = `${subject}, ${version}, is not an indexed release. ${floor} was checked in its place${between}.`;
    return [coverage("version-not-indexed", message, { version })];
}
