import { gapFinding } from "../../rules/gaps";
import { InputError } from "../model/errors";
import type { Finding, OutputFinding } from "../model/finding";
import { idOf } from "../model/ids";
import { didYouMean } from "../model/nearest";
import type { Exemption, PolicyException } from "../model/settings";
import { isFields } from "../model/values";

const KEYS = ["id", "urn", "reason", "expires"];

export class Exemptions {
    /** Coverage findings for the entries that exempt nothing. */
    readonly problems: Finding[] = [];
    private readonly active: Exemption[] = [];
    private readonly exceptions = new Map<string, PolicyException>();
    private readonly byId = new Map<string, Exemption[]>();

    constructor(entries: unknown, now: Date) {
        if (!Array.isArray(entries)) throw new InputError("exemptions must be a list.");
        const today = now.toISOString().slice(0, 10);
        for (const [index, entry] of entries.entries()) {
            const id = isFields(entry) && typeof entry.id === "string" ? entry.id : undefined;
            const problem = problemWith(entry);
            const expires = problem ? undefined : (entry as Exemption).expires;
            if (problem) this.problems.push(gapFinding({ kind: "exemption-invalid", index, id, problem }));
            else if (expires && expires < today)
                this.problems.push(gapFinding({ kind: "exemption-expired", index, id, expires }));
            else this.active.push(entry);
        }
    }

    addExceptions(exceptions: PolicyException[]): void {
        for (const exception of exceptions) this.exceptions.set(`${exception.policy} ${exception.urn}`, exception);
    }

    /** A fault in the config is always reported: no pattern hides it. */
    covering(finding: Finding | OutputFinding, urn: string): Exemption | undefined {
        if (this.active.length + this.exceptions.size === 0 || (finding.type === "gap" && finding.scope === "config"))
            return undefined;
        // An id has `@<release>` only in an upgrade that needs it, so that spelling is taken for every upgrade.
        const dated = finding.type === "change" ? idOf({ ...finding.change, versioned: true }) : finding.id;
        const key = `${finding.id} ${dated}`;
        let candidates = this.byId.get(key);
        if (!candidates) {
            candidates = this.active.filter(({ id }) => id === dated || matchesPattern(id, finding.id));
            this.byId.set(key, candidates);
        }
        const own = candidates.find((exemption) => matchesPattern(exemption.urn ?? "*", urn));
        return own ?? this.exceptions.get(`${finding.policy} ${urn}`);
    }
}

function problemWith(entry: unknown): string | undefined {
    if (!isFields(entry)) return "it is not an object.";
    // A misspelt `urn` or `expires` would otherwise exempt more than was meant.
    const unknown = Object.keys(entry).find((key) => !KEYS.includes(key));
    if (unknown !== undefined) return `it has the unknown key ${JSON.stringify(unknown)}.${didYouMean(unknown, KEYS)}`;
    const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";
    if (!isText(entry.id)) return "it needs an `id`.";
    if (!isText(entry.reason)) return "it needs a `reason`.";
    if (entry.urn !== undefined && !isText(entry.urn)) return "its `urn` must be a URN or a pattern.";
    if (entry.expires !== undefined && !isDate(entry.expires)) return "its `expires` must be a date, as YYYY-MM-DD.";
    return undefined;
}

function isDate(value: unknown): boolean {
    if (typeof value !== "string" || !/^\d{4}-\d\d-\d\d$/.test(value)) return false;
    return new Date(value).toJSON()?.startsWith(value) ?? false;
}

/** `*` is any run of characters, and everything else is itself. */
export function matchesPattern(pattern: string, text: string): boolean {
    const [head = "", ...rest] = pattern.split("*");
    const tail = rest.pop();
    if (tail === undefined) return pattern === text;
    if (!text.startsWith(head)) return false;
    let position = head.length;
    for (const part of rest) {
        const found = text.indexOf(part, position);
        if (found < 0) return false;
        position = found + part.length;
    }
    return text.length - tail.length >= position && text.endsWith(tail);
}
