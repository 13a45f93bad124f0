// Reads the bug-fix entries out of the changelogs of terraform-provider-google-beta.
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import semver from "semver";
import { errorText, InputError } from "../../src/model/errors";

/** pulumi-gcp 7.0.0 bridges 5.0.0, so a fault that was fixed by then is in no release that we can be asked to target. */
const FIRST_VERSION = "5.1.0";
/** Upstream moves each finished major to a file of its own. */
const CHANGELOG_FILE = /^CHANGELOG(_v\d+)?\.md$/;

export interface BugFix {
    /** `7.42.0#12745`: the version and the pull request. Further entries with both the same end in `/2`, `/3`. */
    key: string;
    /** Upstream's own words, to show and never to store. */
    text: string;
}

/** `location` is one changelog, or a checkout with several. */
export function readBugFixes(location: string): BugFix[] {
    return readChangelogs(location).flatMap(({ file, text }) => bugFixesIn(text, file));
}

function readChangelogs(location: string): { file: string; text: string }[] {
    try {
        const files = statSync(location).isDirectory() ? changelogsIn(location) : [location];
        return files.map((file) => ({ file, text: new TextDecoder().decode(readFileSync(file)) }));
    } catch (error) {
        throw new InputError(`Cannot read ${location}: ${errorText(error)}`);
    }
}

function changelogsIn(checkout: string): string[] {
    const names = readdirSync(checkout).filter((name) => CHANGELOG_FILE.test(name));
    if (names.length === 0) throw new Error("it has no CHANGELOG.md");
    return names.sort().map((name) => path.join(checkout, name));
}

export function bugFixesIn(changelog: string, file: string): BugFix[] {
    const [, ...releases] = changelog.split(/^## +(?=\d+\.\d+\.\d+)/m);
    if (releases.length === 0) throw new InputError(`${file} is no changelog: it has no heading such as "## 7.1.0".`);
    const counts = new Map<string, number>();
    return releases.flatMap((release) => {
        const version = semver.coerce(release)?.version;
        if (!version || semver.lt(version, FIRST_VERSION)) return [];
        return entriesUnderBugFixes(release).map((text) => {
            const key = `${version}#${/\/(?:pull|issues)\/(\d+)/.exec(text)?.[1] ?? "unlinked"}`;
            const count = (counts.get(key) ?? 0) + 1;
            counts.set(key, count);
            return { key: count === 1 ? key : `${key}/${count}`, text };
        });
    });
}

function entriesUnderBugFixes(release: string): string[] {
    const entries: string[] = [];
    let inBugFixes = false;
    for (const line of release.split("\n").map((raw) => raw.trimEnd())) {
        if (/^[A-Z][A-Za-z ]+:$/.test(line)) inBugFixes = /^bug fix/i.test(line);
        else if (inBugFixes && /^[*-] /.test(line)) entries.push(line.slice(2));
    }
    return entries;
}
