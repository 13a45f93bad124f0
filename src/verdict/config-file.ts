// The file that `--policy-pack-config` takes, in each form that the Pulumi CLI reads.

import type { FileText } from "../files/file-text";
import { parseDocument } from "../files/json";
import { InputError } from "../model/errors";
import { didYouMean } from "../model/nearest";
import { POLICIES } from "../model/policies";
import type { PolicyException } from "../model/settings";
import { SETTING_NAMES } from "../model/settings";
import { type Fields, fieldOf, isFields, parseJson } from "../model/values";

export const LEVELS = ["advisory", "mandatory", "remediate", "disabled"];
const KEYS = ["all", "settings", ...POLICIES];
const VERSION_2_KEYS = ["version", "policies", "exceptions", "environments"];
const REFUSED = "the Pulumi CLI would refuse it, because";

export interface ConfigFile {
    /** The whole file, as it was written. */
    document: Fields;
    /** A level or an object for each policy, and for `all`. */
    policies: Fields;
    exceptions: PolicyException[];
    /** Where a preview would differ from a scan. */
    warnings: string[];
}

export function parseConfigFile({ bytes, text }: FileText = { bytes: Buffer.of(), text: "" }): ConfigFile {
    const document = ["", "null"].includes(text.trim()) ? {} : parseDocument(text);
    if (!isFields(document)) throw new InputError("it is not a JSON object");
    const warnings: string[] = [];
    if (/[^ \t\r\n]/.test(bytes.toString()) && parseJson(bytes.toString(), undefined) === undefined) {
        warnings.push(`${REFUSED} it is not plain JSON in UTF-8 without a byte-order mark.`);
    }

    const { environments = [], ...rest } = document;
    if (!Array.isArray(environments) || environments.some((name) => typeof name !== "string")) {
        throw new InputError('"environments" is not a list of names');
    }
    if (environments.length > 0)
        warnings.push("its ESC environments are not opened, so settings in them do not apply here.");

    const isVersioned = Object.hasOwn(rest, "version");
    if (isVersioned) checkVersion2(rest);
    const policies = checkPolicies(isVersioned ? (rest.policies ?? {}) : rest);
    for (const [name, value] of Object.entries(policies)) {
        if (value === null) warnings.push(`${REFUSED} "${name}" is null.`);
    }
    const exceptions = readExceptions(isVersioned ? (rest.exceptions ?? {}) : {});
    for (const policy of new Set(exceptions.map((exception) => exception.policy))) {
        if (!KEYS.includes(policy)) warnings.push(`an exception names the ${notAmong("policy", policy, POLICIES)}`);
    }
    return { document, policies, exceptions, warnings };
}

function checkVersion2(config: Fields): void {
    if (config.version !== 2) throw new InputError('its "version" is not 2, the only one that is known');
    const unknown = Object.keys(config).find((key) => !VERSION_2_KEYS.includes(key));
    if (unknown !== undefined) throw new InputError(notAmong("key", unknown, VERSION_2_KEYS));
}

function readExceptions(exceptions: unknown): PolicyException[] {
    if (!isFields(exceptions)) throw new InputError('"exceptions" is not an object of exceptions by name');
    return Object.entries(exceptions).flatMap(([id, exception]) => {
        const fault = (needs: string): InputError => new InputError(`the exception ${quoted(id)} needs ${needs}`);
        const [reason, match] = [fieldOf(exception, "reason"), fieldOf(exception, "match")];
        if (typeof reason !== "string" || !reason.trim()) throw fault('a "reason"');
        if (!Array.isArray(match) || match.length === 0) throw fault('a "match" list');
        return match.flatMap((entry) => {
            const names = (key: string): string[] => {
                const list = fieldOf(entry, key);
                if (Array.isArray(list) && list.length > 0 && list.every((name) => typeof name === "string"))
                    return list;
                throw fault(`a list of "${key}" in each match`);
            };
            return names("policies").flatMap((policy) => names("targets").map((urn) => ({ id, policy, urn, reason })));
        });
    });
}

/** The engine passes misspelt names silently, so this is stricter than a preview. */
function checkPolicies(config: unknown): Fields {
    if (!isFields(config)) throw new InputError('"policies" is not an object');
    for (const [key, value] of Object.entries(config)) {
        if (SETTING_NAMES.includes(key)) throw new InputError(`"${key}" belongs inside "settings"`);
        if (key === "exceptions")
            throw new InputError('"exceptions" needs "version": 2, with the rest inside "policies"');
        if (!KEYS.includes(key)) throw new InputError(notAmong("policy", key, KEYS));
        const level = levelOf(value) ?? undefined;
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

export function levelOf(entry: unknown): unknown {
    return isFields(entry) ? fieldOf(entry, "enforcementLevel") : entry;
}

export function notAmong(noun: string, typed: string, known: readonly string[]): string {
    return `unknown ${noun} ${quoted(typed)}.${didYouMean(typed, known)} Use one of ${known.join(", ")}.`;
}

function quoted(typed: string): string {
    return JSON.stringify(typed.slice(0, 100));
}
