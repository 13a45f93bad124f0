// The pack's config file, and the flags that override it.

import { readUnpacked } from "../files/file-text";
import { InputError } from "../model/errors";
import { LIMITS } from "../model/limits";
import { BLOCKING, POLICIES, type PolicyName } from "../model/policies";
import { PROGRAM } from "../model/settings";
import { type Fields, isFields } from "../model/values";
import { levelOf, notAmong, parseConfigFile } from "../verdict/config-file";
import type { CommandConfig } from "../verdict/hit-state";
import { readSettings, resolveVersion } from "../verdict/settings";

export interface ScanFlags {
    to?: string;
    from?: string;
    config?: string;
    failOn?: string[];
    strict?: boolean;
}

export interface LoadedConfig extends CommandConfig {
    warnings: string[];
    /** The file as it was written, and the target that it names. */
    document: Fields;
    ownTarget: unknown;
    /** The policies that block a preview. */
    mandatory: PolicyName[];
}

export async function loadConfig(flags: ScanFlags, releases: readonly string[]): Promise<LoadedConfig> {
    const named = flags.failOn && policiesNamed(flags.failOn);
    const overrides: Fields = {};
    if (flags.to !== undefined) {
        // Checked here so that an error names the flag, and passed on as typed so that a range stays one.
        resolveVersion(flags.to, "--to", releases);
        overrides.targetVersion = flags.to;
    }
    if (flags.from !== undefined) overrides.fromVersion = resolveVersion(flags.from, "--from", releases);
    if (flags.strict) overrides.strict = true;
    const file = flags.config;
    try {
        const content = file === undefined ? undefined : await readUnpacked(file, LIMITS.configBytes);
        const { document, policies: config, exceptions, warnings } = parseConfigFile(content);
        const own = isFields(config.settings) ? config.settings : {};
        const settings = readSettings(
            { ...own, ...overrides },
            { releases, environment: process.env, now: new Date() },
        );
        if (settings.toProgram)
            throw new InputError(`its target is "${PROGRAM}", which only a preview knows. Give --to`);
        settings.exemptions.addExceptions(exceptions);
        const level = (policy: PolicyName): unknown => levelOf(config[policy]) ?? levelOf(config.all);
        // No config may turn "could not check" into silence.
        const disabled = POLICIES.filter(
            (policy) => policy !== "coverage" && !named?.includes(policy) && level(policy) === "disabled",
        );
        return {
            settings,
            disabled,
            warnings,
            document,
            ownTarget: own.targetVersion,
            // A policy with no remediation blocks at `remediate` too.
            mandatory: POLICIES.filter((policy) => level(policy) === "mandatory" || level(policy) === "remediate"),
            failOn: named ?? BLOCKING.filter((policy) => !disabled.includes(policy)),
        };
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
