// A report that `scan --format json` wrote earlier, in this version or the first.

import { readUnpacked } from "../../files/file-text";
import { parseDocument } from "../../files/json";
import { InputError } from "../../model/errors";
import { formatId } from "../../model/ids";
import { LIMITS } from "../../model/limits";
import type { EarlierFinding, EarlierReport } from "../../model/rollout";
import { fieldOf } from "../../model/values";

const NOT_A_REPORT = "it is not a report of `scan --format json`";

export async function readEarlierReport(file: string): Promise<EarlierReport> {
    try {
        return toEarlierReport(parseDocument((await readUnpacked(file, LIMITS.stateBytes)).text));
    } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`Cannot use the earlier report ${file}: ${error.message}.`);
    }
}

export function toEarlierReport(report: unknown): EarlierReport {
    const version = fieldOf(report, "formatVersion");
    if (typeof version !== "number") throw new InputError(NOT_A_REPORT);
    if (version !== 1) throw new InputError(`it has format version ${version}, and only 1 can be read`);
    const stacks = listAt(report, "stacks").map((each) => ({ name: textAt(each, "name"), file: textAt(each, "file") }));
    // A finding about the config has an empty URN, and belongs to no stack.
    const findingsAt = (key: string): unknown[] => listAt(report, key).filter((each) => textAt(each, "urn") !== "");
    const findings = [
        ...findingsAt("findings").map(toFinding),
        ...findingsAt("exempted").map((each) => ({ ...toFinding(each), exempted: true as const })),
        ...listAt(report, "outputsToCheck").flatMap(toOutputFindings),
    ];
    // A gap can be the rehearsal's own.
    if (fieldOf(report, "rehearsed") === true)
        for (const finding of findings) finding.needsRehearsal ||= finding.policy === "coverage";
    const isFirstVersion = listAt(report, "stacks").some((each) => fieldOf(each, "actions") === undefined);
    return { target: textAt(report, "target"), isFirstVersion, stacks, findings };
}

function toFinding(finding: unknown): EarlierFinding {
    const release = fieldOf(finding, "release");
    const [file, line] = ["file", "line"].map((key) => fieldOf(fieldOf(finding, "source"), key));
    return {
        id: textAt(finding, "id"),
        stack: textAt(finding, "stack"),
        urn: textAt(finding, "urn"),
        source: typeof file === "string" && typeof line === "number" ? { file, line } : undefined,
        policy: textAt(finding, "policy"),
        release: typeof release === "string" ? release : undefined,
        isIdle: fieldOf(finding, "action") === "none",
        needsRehearsal: fieldOf(finding, "rehearsal") === true,
    };
}

/** The first version gave these no ids, so they are made here. */
function toOutputFindings(entry: unknown): EarlierFinding[] {
    const [resource, stack, urn] = [textAt(entry, "resource"), textAt(entry, "stack"), textAt(entry, "urn")];
    return listAt(entry, "changes").map((change) => {
        const id = formatId({
            kind: textAt(change, "kind"),
            resource,
            path: textAt(change, "path"),
            version: undefined,
        });
        return toFinding({ id, stack, urn, source: fieldOf(entry, "source"), policy: "behavior-change" });
    });
}

function listAt(holder: unknown, key: string): unknown[] {
    const value = fieldOf(holder, key);
    if (!Array.isArray(value)) throw new InputError(`${NOT_A_REPORT}: a list \`${key}\` is missing`);
    return value;
}

function textAt(holder: unknown, key: string): string {
    const value = fieldOf(holder, key);
    if (typeof value !== "string") throw new InputError(`${NOT_A_REPORT}: an entry lacks its \`${key}\``);
    return value;
}
