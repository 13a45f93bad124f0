import { reveal } from "../model/values";
import { normalizeVersion } from "../model/versions";

/** A provider's version, from its `version` input, or else from a default provider's name (`default_8_41_1`). */
export function providerVersion(versionInput: unknown, providerName: string): string | undefined {
    const value = reveal(versionInput);
    const declared = typeof value === "string" ? normalizeVersion(value) : undefined;
    if (declared) return declared;
    const [, major, minor, patch, tag, number] =
        /^default_(\d+)_(\d+)_(\d+)(?:_(alpha|beta|rc)_(\d+))?(?:_|$)/.exec(providerName) ?? [];
    return major && normalizeVersion(`${major}.${minor}.${patch}${tag ? `-${tag}.${number}` : ""}`);
}
