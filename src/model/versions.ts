import SemVer from "semver/classes/semver";
import valid from "semver/functions/valid";

const PYTHON_PRERELEASE = /^(\d+\.\d+\.\d+)(a|b|rc)(\d+)/;
const PRERELEASE_NAMES: Record<string, string> = { a: "alpha", b: "beta", rc: "rc" };

const parsed = new Map<string, SemVer>();

/** The semver form of an exact version in npm's or pip's spelling, or undefined if it is not one. */
export function normalizeVersion(text: string): string | undefined {
    if (parsed.get(text)?.version === text) return text;
    const spelled = text
        .trim()
        .replace(/^v/i, "")
        .replace(PYTHON_PRERELEASE, (_, base, tag, number) => `${base}-${PRERELEASE_NAMES[tag]}.${number}`);
    return valid(spelled) ?? undefined;
}

function parse(version: string): SemVer {
    let result = parsed.get(version);
    if (!result) {
        result = new SemVer(version);
        parsed.set(version, result);
    }
    return result;
}

/** Whether `text` is already in the form that `normalizeVersion` gives. */
export function isExactVersion(text: string): boolean {
    try {
        return parse(text).version === text;
    } catch {
        return false;
    }
}

export function compareVersions(a: string, b: string): number {
    if (a === b) return 0;
    const first = parse(a);
    const second = parse(b);
    // The numbers nearly always decide, and the library takes far longer over them.
    return Math.sign(first.major - second.major || first.minor - second.minor) || first.compare(second);
}

export function isBefore(a: string, b: string): boolean {
    return compareVersions(a, b) < 0;
}

export function majorOf(version: string): number {
    return parse(version).major;
}

/** Whether an upgrade from `from` to `to` takes in `release`. */
export function crosses(from: string, to: string, release: string): boolean {
    return isBefore(from, release) && !isBefore(to, release);
}

/** An upgrade, between exact versions. */
export interface Versions {
    from: string;
    to: string;
}
