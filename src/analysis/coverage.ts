// Findings about what could not be checked. docs/rules.md lists them.
import { code } from "../../rules/phrases";
import { PROVIDER } from "../dataset/format";
import { InputError } from "../errors";
import type { Finding } from "./finding";

export const COVERAGE_KINDS = [
    "version-missing",
    "version-older",
    "version-newer",
    "version-not-indexed",
    "already-at-target",
    "downgrade",
    "unknown-resource",
    "unknown-value",
    "data-damaged",
    "rule-failed",
    "settings-disabled",
    "settings-invalid",
    "settings-weakened",
    "from-unused",
    "variable-unused",
    "exemption-expired",
    "exemption-invalid",
] as const;
export type CoverageKind = (typeof COVERAGE_KINDS)[number];

interface Details {
    subject?: string;
    version?: string;
    unchecked?: boolean;
    once?: boolean;
}

export function coverage(kind: CoverageKind, message: string, details: Details = {}): Finding {
    const { subject = PROVIDER, version, unchecked = false, once = true } = details;
    const id = `${kind}:${subject}${version ? `@${version}` : ""}`;
    return { id, policy: "coverage", message, places: [], unchecked, once };
}

export function unknownBlock(resource: string, path: string, checks: number): Finding {
    const message =
        `${code(path)} is not known yet, or is an encrypted secret, so ${checks === 1 ? "one check" : `${checks} checks`} ` +
        "inside it could not run. The resource's other inputs were checked. Check again once the value can be read.";
    return coverage("unknown-value", message, { subject: `${resource}.${path}`, once: false });
}

/** Only the dataset's own errors are quoted: any other error's text could hold one of the user's values. */
export function failure(error: unknown, subject: string, check: string): Finding {
    if (error instanceof InputError) {
        const message = `${error.message} Resources that need this file were NOT checked.`;
        return coverage("data-damaged", message, { unchecked: true });
    }
    const name = error instanceof Error ? error.name : "an error";
    const message = `${check} failed with ${name}, and was NOT checked. This is a fault in the pack or in a note.`;
    return coverage("rule-failed", message, { subject, unchecked: true });
}
