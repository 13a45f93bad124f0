// The steps of the refresh. One that fails is reported, and does not stop the others.
import path from "node:path";
import { StoredDataset } from "../../src/dataset/dataset";
import { StoredTable } from "../../src/dataset/stored-table";
import { errorText, InputError } from "../../src/model/errors";
import { compareVersions, isBefore, majorOf, normalizeVersion } from "../../src/model/versions";
import { recordUpstreamVersion, upstreamVersions } from "../generate/upstream-versions";
import { type BugFix, bugFixesIn } from "../ledger/changelog";
import type { Repository } from "./repository";

export interface Refresh {
    dataDir: string;
    /** The releases to measure. Without any, those that are new. */
    named: string[];
    pulumiGcp: Pick<Repository, "submoduleAt">;
    upstream: Pick<Repository, "tagsAt" | "fileAt">;
    /** The keys of the ledger. */
    judged: ReadonlySet<string>;
    /** Returns what the registries did not serve. */
    addTypes(): Promise<string[]>;
    /** Returns the releases whose provider could not be had. */
    measure(releases: string[]): string[];
    /** Returns whether `scan` agrees with the plugins. */
    verify(from: string, to: string): boolean;
}

export interface Outcome {
    done: string[];
    /** Each leaves the data short of a release, or needs a maintainer. */
    notDone: string[];
    unjudged: BugFix[];
}

export async function refresh(job: Refresh): Promise<Outcome> {
    const outcome: Outcome = { done: [], notDone: [], unjudged: [] };
    for (const [name, step] of Object.entries(STEPS)) {
        await attempt(name, outcome, () => step(job, outcome));
    }
    return outcome;
}

async function attempt(name: string, { notDone }: Outcome, work: () => unknown): Promise<void> {
    try {
        await work();
    } catch (error) {
        if (!(error instanceof InputError)) console.error(error);
        notDone.push(`${name} failed: ${errorText(error)}`);
    }
}

const STEPS: Record<string, (job: Refresh, outcome: Outcome) => unknown> = {
    "Reading the SDKs": addTypes,
    "Finding the bridged versions": findBridgedVersions,
    "Probing the provider": measure,
    "Verifying the plugins": verify,
    "Reading upstream's changelog": listUnjudged,
};

async function addTypes({ dataDir, addTypes }: Refresh, { done, notDone }: Outcome): Promise<void> {
    const known = new StoredDataset(dataDir).sdk.versions;
    const unserved = await addTypes();
    const { versions } = new StoredDataset(dataDir).sdk;
    const added = versions.filter((release) => !known.includes(release));
    if (added.length > 0) done.push(`Added the SDK types of ${added.join(", ")}.`);
    // The registries list a few old releases that they no longer serve. Only a new one is missed.
    const missed = unserved.filter((entry) => !isBefore(entry.replace(/ .*/, ""), known.at(-1) ?? "0.0.0"));
    if (missed.length > 0) notDone.push(`The registries did not serve ${missed.join(", ")}.`);
}

function findBridgedVersions({ dataDir, pulumiGcp, upstream }: Refresh, { done, notDone }: Outcome): void {
    const known = upstreamVersions(dataDir);
    for (const release of stableReleases(dataDir).filter((each) => !known[each])) {
        const commit = pulumiGcp.submoduleAt(`v${release}`, "upstream");
        const version = commit && upstream.tagsAt(commit).map(normalizeVersion).find(Boolean);
        if (version) {
            recordUpstreamVersion(dataDir, release, version);
            done.push(`${release} bridges ${version}.`);
        } else {
            const cause = commit ? `upstream has no tag at ${commit}` : `pulumi-gcp has no tag v${release}`;
            notDone.push(`The version that ${release} bridges is unknown, because ${cause}.`);
        }
    }
}

function measure(job: Refresh, { done, notDone }: Outcome): void {
    const bridged = upstreamVersions(job.dataDir);
    const wanted = job.named.length > 0 ? job.named : unmeasuredReleases(job.dataDir, bridged);
    const known = wanted.filter((release) => bridged[release]);
    const unserved = known.length > 0 ? job.measure(known) : [];
    for (const { version, origin } of measurements(job.dataDir).index.releases) {
        if (known.includes(version) && !unserved.includes(version)) done.push(`Measured ${version} on ${origin}.`);
    }
    const missed = wanted.filter((release) => !bridged[release] || unserved.includes(release));
    if (missed.length > 0) notDone.push(`Not measured, because no provider was found: ${missed.join(", ")}.`);
}

/** Those past the last measured release of their major line, and any that was measured on a stand-in for its provider. */
function unmeasuredReleases(dataDir: string, bridged: Record<string, string>): string[] {
    const provider = measurements(dataDir);
    return stableReleases(dataDir).filter((release) => {
        const origin = provider.index.releases.find(({ version }) => version === release)?.origin;
        return origin ? !!bridged[release] && !origin.endsWith(` ${bridged[release]}`) : !provider.ceiling(release);
    });
}

async function verify(job: Refresh, outcome: Outcome): Promise<void> {
    for (const [from, to] of job.named.length > 0 ? stepsThrough(job.named) : unverifiedUpgrades(job.dataDir)) {
        await attempt(`Verifying the plugins from ${from} to ${to}`, outcome, () => {
            if (job.verify(from, to)) outcome.done.push(`\`scan\` agrees with the real plugins from ${from} to ${to}.`);
            else outcome.notDone.push(`\`scan\` disagrees with the real plugins from ${from} to ${to}. See the log.`);
        });
    }
}

/** To the newest release of each major line, from the last one before it that was verified. */
function unverifiedUpgrades(dataDir: string): [string, string][] {
    const verified = new StoredDataset(dataDir).plugin.versions;
    const ends = lastOfEachLine(stableReleases(dataDir)).filter((end) => !isBefore(end, verified[0] ?? "0.0.0"));
    return stepsThrough([...verified, ...ends]).filter(([, to]) => !verified.includes(to));
}

function stepsThrough(releases: string[]): [string, string][] {
    const sorted = [...new Set(releases)].sort(compareVersions);
    return sorted.slice(1).map((to, index) => [sorted[index] ?? to, to]);
}

/** Each major line of upstream has a changelog of its own. */
function listUnjudged({ dataDir, upstream, judged }: Refresh, { unjudged }: Outcome): void {
    const seen = new Set(judged);
    for (const version of lastOfEachLine(Object.values(upstreamVersions(dataDir)).sort(compareVersions))) {
        for (const fix of bugFixesIn(upstream.fileAt(`v${version}`, "CHANGELOG.md"), `v${version}:CHANGELOG.md`)) {
            if (!seen.has(fix.key)) unjudged.push(fix);
            seen.add(fix.key);
        }
    }
}

function measurements(dataDir: string): StoredTable<unknown> {
    return new StoredTable(path.join(dataDir, "provider"));
}

function stableReleases(dataDir: string): string[] {
    return new StoredDataset(dataDir).sdk.versions.filter((release) => !release.includes("-"));
}

function lastOfEachLine(sorted: string[]): string[] {
    return sorted.filter((version, index) => majorOf(version) !== majorOf(sorted[index + 1] ?? "0.0.0"));
}
