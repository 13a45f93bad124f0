import { gapFinding } from "../../rules/gaps";
import { remembered } from "../model/collections";
import { InputError } from "../model/errors";
import type { AnyFinding, Finding } from "../model/finding";
import { idOf } from "../model/ids";
import { didYouMean } from "../model/nearest";
import { EXEMPTION_KEYS, type Exemption, type PolicyException } from "../model/settings";
import { isFields } from "../model/values";
import { PatternIndex } from "./patterns";

const KEYS = Object.keys(EXEMPTION_KEYS);

interface ActiveExemption {
    exemption: Exemption;
    /** Its place in the config. The first one that matches gives the reason. */
    index: number;
    isUsed: boolean;
}

type ByUrn = PatternIndex<ActiveExemption[]>;

export class Exemptions {
    /** Coverage findings for the entries that exempt nothing. */
    readonly problems: Finding[] = [];
    private readonly active: ActiveExemption[] = [];
    private readonly exceptions = new Map<string, PolicyException>();
    private readonly byId = new PatternIndex<ByUrn>(() => new PatternIndex(() => []));
    private readonly byFinding = new WeakMap<AnyFinding, ByUrn[]>();

    /** `onBump` is the default for entries that do not say. */
    constructor(
        entries: unknown,
        now: Date,
        private readonly onBump = false,
    ) {
        if (!Array.isArray(entries)) throw new InputError("exemptions must be a list.");
        const today = now.toISOString().slice(0, 10);
        for (const [index, entry] of entries.entries()) {
            const id = isFields(entry) && typeof entry.id === "string" ? entry.id : undefined;
            const problem = problemWith(entry);
            const expires = problem ? undefined : (entry as Exemption).expires;
            if (problem) this.problems.push(gapFinding({ kind: "exemption-invalid", index, id, problem }));
            else if (expires && expires < today)
                this.problems.push(gapFinding({ kind: "exemption-expired", index, id, expires }));
            else this.add({ exemption: entry, index, isUsed: false });
        }
    }

    addExceptions(exceptions: PolicyException[]): void {
        for (const exception of exceptions) this.exceptions.set(`${exception.policy} ${exception.urn}`, exception);
    }

    /** `isReported` is false for a finding that the target does not have, which does not keep an exemption in use. */
    covering(finding: AnyFinding, urn: string, isReported = true): Exemption | undefined {
        // A fault in the config is always reported: no pattern hides it.
        if (finding.type === "gap" && finding.scope === "config") return undefined;
        let first: ActiveExemption | undefined;
        for (const byUrn of this.active.length > 0 ? this.forId(finding) : []) {
            for (const entry of byUrn.matching(urn).flat()) {
                entry.isUsed ||= isReported;
                if (!first || entry.index < first.index) first = entry;
            }
        }
        if (first || this.exceptions.size === 0) return first?.exemption;
        return this.exceptions.get(`${finding.policy} ${urn}`);
    }

    /** Whether an exemption accepts this harm in the bump itself. */
    accepting(finding: AnyFinding, urn: string): boolean {
        const entries = this.forId(finding).flatMap((byUrn) => byUrn.matching(urn).flat());
        return entries.some(({ exemption }) => exemption.onBump ?? this.onBump);
    }

    /** The valid entries that no finding has matched so far. */
    unused(): { index: number; exemption: Exemption }[] {
        return this.active.filter(({ isUsed }) => !isUsed).map(({ index, exemption }) => ({ index, exemption }));
    }

    private add(entry: ActiveExemption): void {
        const { id, urn = "*", exact } = entry.exemption;
        this.active.push(entry);
        this.byId.at(id).at(urn, exact).push(entry);
    }

    private forId(finding: AnyFinding): ByUrn[] {
        return remembered(this.byFinding, finding, () => {
            const found = this.byId.matching(finding.id);
            // An id has `@<release>` only in an upgrade that needs it, so that spelling is taken for every upgrade.
            const dated = finding.type === "change" && this.byId.literal(idOf({ ...finding.change, versioned: true }));
            return dated && !found.includes(dated) ? [...found, dated] : found;
        });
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
    if (entry.exact !== undefined && (typeof entry.exact !== "boolean" || entry.urn === undefined))
        return "its `exact` must be true or false, and needs a `urn`.";
    if (entry.expires !== undefined && !isDate(entry.expires)) return "its `expires` must be a date, as YYYY-MM-DD.";
    if (entry.onBump !== undefined && typeof entry.onBump !== "boolean") return "its `onBump` must be true or false.";
    return undefined;
}

export function isDate(value: unknown): boolean {
    if (typeof value !== "string" || !/^\d{4}-\d\d-\d\d$/.test(value)) return false;
    return new Date(value).toJSON()?.startsWith(value) ?? false;
}
