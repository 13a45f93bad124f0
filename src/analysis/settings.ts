import { normalizeVersion } from "../dataset/version";
import { InputError } from "../errors";
import { didYouMean } from "../nearest";
import { Exemptions } from "./exemptions";
import type { Fields } from "./values";

export const TARGET_VARIABLE = "GCP_UPGRADE_TARGET";
const KEYS = ["targetVersion", "fromVersion", "exemptions"];

export interface Settings {
    /** Exact versions. */
    target: string;
    fromVersion: string | undefined;
    exemptions: Exemptions;
}

export interface Surroundings {
    /** The indexed releases, oldest first. */
    releases: readonly string[];
    environment: Record<string, string | undefined>;
    now: Date;
}

/** Reads the config of the `settings` policy. Throws an InputError that names a setting it cannot use. */
export function readSettings(config: Fields, { releases, environment, now }: Surroundings): Settings {
    const unknown = Object.keys(config).find((key) => !KEYS.includes(key) && key !== "enforcementLevel");
    if (unknown !== undefined) {
        throw new InputError(
            `Unknown setting ${JSON.stringify(unknown)}.${didYouMean(unknown, KEYS)} The settings are ${KEYS.join(", ")}.`,
        );
    }
    // A form in the Cloud console saves an empty field as "".
    const read = (name: string, value: unknown): string | undefined =>
        value === undefined || value === null || value === "" ? undefined : resolveVersion(value, name, releases);
    return {
        target:
            read("targetVersion", config.targetVersion) ??
            read(TARGET_VARIABLE, environment[TARGET_VARIABLE]) ??
            resolveVersion("latest", "targetVersion", releases),
        fromVersion: read("fromVersion", config.fromVersion),
        exemptions: new Exemptions(config.exemptions ?? [], now),
    };
}

/** `9`, `9.x`, `9.20` and `latest` are the newest indexed stable release that fits. `name` is for the error. */
export function resolveVersion(value: unknown, name: string, releases: readonly string[]): string {
    const text = typeof value === "string" ? value.trim().toLowerCase() : "";
    const stable = releases.filter((release) => !release.includes("-"));
    const [, major, minor] = /^v?(0|[1-9]\d{0,5})(?:\.(0|[1-9]\d{0,5}))?(?:\.x){0,2}$/.exec(text) ?? [];
    const prefix = minor ? `${major}.${minor}.` : `${major}.`;
    const partial = major && (stable.findLast((release) => release.startsWith(prefix)) ?? `${major}.${minor ?? 0}.0`);
    const version = text === "latest" ? stable.at(-1) : (partial ?? normalizeVersion(text));
    if (version) return version;
    const shown = typeof value === "object" ? "a list or an object" : JSON.stringify(value).slice(0, 100);
    const hint = text ? didYouMean(text, [...stable.toReversed(), "latest"], 2) : "";
    throw new InputError(
        `${name} is ${shown}, which is not a version.${hint} Write it as text, like "9.0.0", "9", "9.x" or "latest".`,
    );
}
