import maxSatisfying from "semver/ranges/max-satisfying";
import minVersion from "semver/ranges/min-version";
import validRange from "semver/ranges/valid";
import { gapFinding } from "../../rules/gaps";
import { InputError } from "../model/errors";
import type { Finding } from "../model/finding";
import { didYouMean } from "../model/nearest";
import { type CheckOptions, DEPLOYED, PROGRAM, SETTING_NAMES, TARGET_VARIABLE } from "../model/settings";
import type { Fields } from "../model/values";
import { normalizeVersion } from "../model/versions";
import { Exemptions } from "./exemptions";

export interface Settings extends CheckOptions {
    /** The range that `target` was chosen from, unless an exact version was given. */
    targetRange?: string | undefined;
    /** False for `"fromVersion": "program"`. */
    readsState: boolean;
    /** `"targetVersion": "program"`: the pack only guards bumps. */
    toProgram: boolean;
    /** Whether the pack checks the way to `target`. */
    looksAhead: boolean;
    hidesNoAction: boolean;
    exemptions: Exemptions;
    /** Findings about the settings themselves. */
    notices: Finding[];
}

export interface Surroundings {
    /** The indexed releases, oldest first. */
    releases: readonly string[];
    environment: Record<string, string | undefined>;
    now: Date;
}

/** Reads the config of the `settings` policy. Throws an InputError that names a setting it cannot use. */
export function readSettings(config: Fields, surroundings: Surroundings): Settings {
    const { settings, faults } = salvageSettings(config, surroundings);
    if (faults.length > 0) throw new InputError(faults.join(" "));
    return settings;
}

/**
 * The settings that can be used, and what is wrong with the others. If a fault may hide the target or the exemptions,
 * the pack does not look ahead: a guess could block a deploy that the administrator meant to pass. It still guards bumps.
 */
export function salvageSettings(
    config: Fields,
    { releases, environment, now }: Surroundings,
): { settings: Settings; faults: string[] } {
    const faults: string[] = [];
    const attempt = <Value>(read: () => Value): Value | undefined => {
        try {
            return read();
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            faults.push(error.message);
            return undefined;
        }
    };
    const unknown = Object.keys(config).filter((key) => !SETTING_NAMES.includes(key) && key !== "enforcementLevel");
    for (const key of unknown) faults.push(`Unknown setting ${JSON.stringify(key)}.${didYouMean(key, SETTING_NAMES)}`);
    if (unknown.length > 0) faults.push(`The settings are ${SETTING_NAMES.join(", ")}.`);

    const variable = environment[TARGET_VARIABLE];
    const [fromProgram, toProgram] = [config.fromVersion === PROGRAM, config.targetVersion === PROGRAM];
    const target = attempt(() =>
        isBlank(config.targetVersion)
            ? resolveVersion(variable || "latest", TARGET_VARIABLE, releases)
            : resolveVersion(toProgram ? "latest" : config.targetVersion, "targetVersion", releases),
    );
    const fromVersion =
        isBlank(config.fromVersion) || config.fromVersion === DEPLOYED || fromProgram
            ? undefined
            : attempt(() => resolveVersion(config.fromVersion, "fromVersion", releases));
    if (!isBlank(config.strict) && typeof config.strict !== "boolean") faults.push("strict must be true or false.");
    if (!isBlank(config.noAction) && config.noAction !== "show" && config.noAction !== "hide")
        faults.push('noAction must be "show" or "hide".');
    if (fromProgram && toProgram) faults.push(`fromVersion and targetVersion cannot both be "${PROGRAM}".`);
    const entries = isBlank(config.exemptions) ? [] : config.exemptions;
    const exemptions = attempt(() => new Exemptions(entries, now, toProgram));

    const mayBeMisspelt = unknown.some((key) => isBlank(config.targetVersion) || typeof config[key] === "object");
    const notices = [...(exemptions?.problems ?? [])];
    if (variable && target && (toProgram || findVersion(variable, releases) !== target)) {
        notices.push(
            gapFinding({
                kind: "variable-unused",
                target: toProgram ? "the version that the program asks for" : target,
            }),
        );
    }
    const targetRange = rangeOf(isBlank(config.targetVersion) ? variable || "latest" : String(config.targetVersion));
    const settings: Settings = {
        target: target ?? resolveVersion("latest", "targetVersion", releases),
        targetRange,
        fromVersion,
        readsState: !fromProgram || toProgram,
        toProgram,
        looksAhead: !toProgram && !!target && !!exemptions && !mayBeMisspelt,
        strict: config.strict === true,
        hidesNoAction: config.noAction === "hide",
        exemptions: exemptions ?? new Exemptions([], now),
        notices,
    };
    return { settings, faults };
}

/** A form in the Cloud console saves an empty field as "". */
function isBlank(value: unknown): boolean {
    return value === undefined || value === null || value === "";
}

const RANGE = /^[~^]?v?\d{1,6}(\.(\d{1,6}|[x*])){0,2}$/;

/** An exact version is itself. `latest`, and a range such as `9`, `9.*` or `^9.0.0`, is the newest stable release that fits. */
function findVersion(typed: string, releases: readonly string[]): string | undefined {
    const range = rangeOf(typed);
    return range
        ? (maxSatisfying([...releases], range) ?? minVersion(range)?.version)
        : normalizeVersion(typed.toLowerCase());
}

function rangeOf(typed: string): string | undefined {
    const text = typed.trim().toLowerCase();
    if (text === "latest") return "*";
    return (RANGE.test(text) && !normalizeVersion(text) && validRange(text)) || undefined;
}

/** `name` is for the error. */
export function resolveVersion(value: unknown, name: string, releases: readonly string[]): string {
    const text = typeof value === "string" ? value.trim() : "";
    const stable = releases.filter((release) => !release.includes("-"));
    const version = findVersion(text, releases);
    if (version) return version;
    const shown = typeof value === "object" ? "a list or an object" : JSON.stringify(value).slice(0, 100);
    const hint = text ? didYouMean(text, [...stable.toReversed(), "latest"], 2) : "";
    throw new InputError(
        `${name} is ${shown}, which is not a version.${hint} Write it as text, like "9.0.0", "9", "^9.0.0" or "latest".`,
    );
}
