// The pack's config file, and the flags that override it.
import { readSettings, resolveVersion, type Settings } from "../analysis/settings";
import { type Fields, fieldOf, isFields } from "../analysis/values";
import { POLICIES, type PolicyName } from "../dataset/kinds";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { didYouMean } from "../nearest";
import { readBytes } from "../state/bytes";
import { parseDocument } from "../state/json";

const LEVELS = ["advisory", "mandatory", "remediate", "disabled"];
const KEYS = ["all", "settings", ...POLICIES];
const SETTING_NAMES = ["targetVersion", "fromVersion", "exemptions"];

/** The policies whose findings must be fixed before an upgrade. */
export const BLOCKING: readonly PolicyName[] = [
    "replacement-risk",
    "breaking-change",
    "breaking-change-on-bump",
    "known-bad-release",
];

export interface ScanFlags {
    to?: string;
    from?: string;
    config?: string;
    failOn?: string[];
}

export interface ScanConfig {
    settings: Settings;
    failOn: PolicyName[];
    /** Their findings are counted, and not listed. */
    disabled: PolicyName[];
}

export async function loadConfig(flags: ScanFlags, releases: readonly string[]): Promise<ScanConfig> {
    const named = flags.failOn && policiesNamed(flags.failOn);
    const overrides: Fields = {};
    if (flags.to !== undefined) overrides.targetVersion = resolveVersion(flags.to, "--to", releases);
    if (flags.from !== undefined) overrides.fromVersion = resolveVersion(flags.from, "--from", releases);
    const file = flags.config;
    try {
        const config = checkConfig(file === undefined ? {} : parseDocument(await readBytes(file, LIMITS.configBytes)));
        const own = isFields(config.settings) ? config.settings : {};
        const settings = readSettings(
            { ...own, ...overrides },
            { releases, environment: process.env, now: new Date() },
        );
        // No config may turn "could not check" into silence.
        const disabled = POLICIES.filter(
            (policy) =>
                policy !== "coverage" &&
                !named?.includes(policy) &&
                (levelOf(config[policy]) ?? levelOf(config.all)) === "disabled",
        );
        return { settings, disabled, failOn: named ?? BLOCKING.filter((policy) => !disabled.includes(policy)) };
    } catch (error) {
        if (file === undefined || !(error instanceof InputError)) throw error;
        throw new InputError(`Cannot use the config ${file}: ${error.message.replace(/(?<![.?])$/, ".")}`);
    }
}

function policiesNamed(names: string[]): PolicyName[] {
    if (names.length === 1 && names[0] === "none") return [];
    const unknown = names.find((name) => !POLICIES.some((policy) => policy === name));
    if (unknown === undefined) return POLICIES.filter((policy) => names.includes(policy));
    throw new InputError(`--fail-on: ${notAmong("policy", unknown, POLICIES)} Or give "none" alone.`);
}

/** The engine passes misspelt names silently, so this is stricter than a preview. */
function checkConfig(config: unknown): Fields {
    if (!isFields(config)) throw new InputError("it is not a JSON object");
    for (const [key, value] of Object.entries(config)) {
        if (SETTING_NAMES.includes(key)) throw new InputError(`"${key}" belongs inside "settings"`);
        if (!KEYS.includes(key)) throw new InputError(notAmong("policy", key, KEYS));
        const level = levelOf(value);
        if (level !== undefined && typeof level !== "string")
            throw new InputError(`"${key}" has a level that is not text`);
        if (level !== undefined && !LEVELS.includes(level)) {
            throw new InputError(`"${key}" has an ${notAmong("level", level, LEVELS)}`);
        }
        const extra =
            key !== "settings" && isFields(value) && Object.keys(value).find((name) => name !== "enforcementLevel");
        if (typeof extra === "string") {
            const hint = SETTING_NAMES.includes(extra)
                ? ' It belongs inside "settings".'
                : didYouMean(extra, ["enforcementLevel"]);
            throw new InputError(`"${key}" has no setting ${quoted(extra)}.${hint}`);
        }
    }
    return config;
}

function levelOf(entry: unknown): unknown {
    return isFields(entry) ? fieldOf(entry, "enforcementLevel") : entry;
}

function notAmong(noun: string, typed: string, known: readonly string[]): string {
    return `unknown ${noun} ${quoted(typed)}.${didYouMean(typed, known)} Use one of ${known.join(", ")}.`;
}

function quoted(typed: string): string {
    return JSON.stringify(typed.slice(0, 100));
}
