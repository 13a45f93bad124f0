import { idOf } from "../dataset/change";
import { InputError } from "../errors";
import { didYouMean } from "../nearest";
import { coverage } from "./coverage";
import type { Finding } from "./finding";
import { isFields } from "./values";

export interface Exemption {
    id: string;
    urn?: string;
    reason: string;
    /** The last day on which it applies, in UTC. */
    expires?: string;
}

/** One of Pulumi's own policy exceptions, for one policy and one exact URN. Its `id` is its name in the config. */
export interface PolicyException extends Exemption {
    urn: string;
    policy: string;
}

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
            const id = isFields(entry) && typeof entry.id === "string" ? ` for ${JSON.stringify(entry.id)}` : "";
            const name = `\`exemptions[${index}]\`${id}`;
            const problem = problemWith(entry);
            const { expires } = problem ? { expires: undefined } : (entry as Exemption);
            if (problem) this.problems.push(coverage("exemption-invalid", `${name} exempts nothing: ${problem}`));
            else if (expires && expires < today) {
                const message = `${name} expired on ${expires}, and exempts nothing now. Renew it or remove it.`;
                this.problems.push(coverage("exemption-expired", message));
            } else this.active.push(entry);
        }
    }

    addExceptions(exceptions: PolicyException[]): void {
        for (const exception of exceptions) this.exceptions.set(`${exception.policy} ${exception.urn}`, exception);
    }

    /** A broken exemption is always reported: no pattern hides it. */
    covering(finding: Finding, urn: string): Exemption | undefined {
        if (this.active.length + this.exceptions.size === 0 || this.problems.includes(finding)) return undefined;
        // An id has `@<release>` only in an upgrade that needs it, so that spelling is taken for every upgrade.
        const dated = finding.change ? idOf({ ...finding.change, versioned: true }) : finding.id;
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
