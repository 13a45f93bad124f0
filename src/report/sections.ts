// Sorts a report's hits for a reader. Every format counts and orders them through this file, so they all agree.
import { ownPolicyOf } from "../../rules/classify";
import { groupBy, remembered } from "../model/collections";
import { type AnyFinding, isCertain, isPossiblyBlocking, isUnchecked } from "../model/finding";
import { POLICIES, type PolicyName } from "../model/policies";
import type { Hit, Report, Status, Unit } from "../model/report";
import type { Tone } from "./document";

export interface Section {
    heading: string;
    /** Follows a number. */
    tally: string;
    /** "bad" must be fixed, and "warning" must be reviewed. */
    tone?: Tone;
}

export const SECTIONS = {
    now: { heading: "Fix now, on today's version", tally: "to fix now", tone: "bad" },
    bump: { heading: "Fix with the bump", tally: "to fix with the bump", tone: "bad" },
    bugs: { heading: "Known bugs in the target", tally: "from known bugs in the target", tone: "bad" },
    possible: { heading: "May replace or break", tally: "that may replace or break", tone: "warning" },
    decide: { heading: "Decide before the bump", tally: "to decide", tone: "warning" },
    deprecated: { heading: "Deprecated", tally: "deprecated", tone: "warning" },
    outputs: { heading: "Outputs to check by hand", tally: "on outputs to check by hand", tone: "warning" },
    exempted: { heading: "Exempted", tally: "exempted" },
    coverage: { heading: "Not checked", tally: "on what was not checked" },
    "needs-state": { heading: "Only saved state can tell", tally: "that only saved state can confirm" },
    idle: { heading: "No action needed", tally: "that need no action" },
    disabled: { heading: "Disabled", tally: "disabled" },
} as const satisfies Record<string, Section>;
export type SectionKey = keyof typeof SECTIONS;

const SECTION_OF: Record<PolicyName, SectionKey> = {
    "replacement-risk": "now",
    "breaking-change": "now",
    "breaking-change-on-bump": "bump",
    "known-bad-release": "bugs",
    "behavior-change": "decide",
    "computed-value": "decide",
    deprecation: "deprecated",
    coverage: "coverage",
};

export const STATUS_LABELS: Record<Status, string> = {
    "needs-fixes": "Fixes needed",
    "not-fully-checked": "Not fully checked",
    review: "Review needed",
    ready: "Ready",
    "at-target": "Already at or past the target",
    "no-gcp": "No gcp",
};

/** A hit with its stack or program. One about the config has neither. */
export interface Row {
    hit: Hit;
    unit: Unit | undefined;
}
export type Rows = [Row, ...Row[]];

/** A finding that `failOn` names is listed, even if it asks for nothing. */
export function sectionOf({ finding, state }: Hit, failOn: readonly PolicyName[]): SectionKey {
    if (state !== "open") return state;
    if (finding.type === "output") return "outputs";
    if (finding.type !== "gap" && finding.action === "none" && !failOn.includes(finding.policy)) return "idle";
    return isPossiblyBlocking(finding) ? "possible" : SECTION_OF[finding.policy];
}

export function toneOf(key: SectionKey): Tone | undefined {
    return (SECTIONS[key] as Section).tone;
}

/** Every hit, worst first. */
export function rowsOf({ units, notices }: Pick<Report, "units" | "notices">): Row[] {
    // A fleet has many hits of few findings, so it is the findings that are sorted.
    const byFinding = new Map<AnyFinding, Row[]>();
    const add = (row: Row): number => remembered(byFinding, row.hit.finding, () => []).push(row);
    for (const finding of notices) add({ hit: { finding, at: { urn: "" }, state: "open" }, unit: undefined });
    for (const unit of units) for (const hit of unit.hits) add({ hit, unit });
    const rows: Row[] = [];
    const worstFirst = [...byFinding].sort(
        ([a], [b]) => rankOf(a) - rankOf(b) || Number(a.id > b.id) - Number(a.id < b.id),
    );
    for (const [, same] of worstFirst) for (const row of same) rows.push(row);
    return rows;
}

/** In the order of `SECTIONS`, without those that are empty. */
export function sectionsOf(report: Report): Map<SectionKey, Rows> {
    const order = Object.keys(SECTIONS);
    const sections = groupBy(rowsOf(report), ({ hit }) => sectionOf(hit, report.failOn));
    return new Map([...sections].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

/** The rows that must be fixed or reviewed. */
export function askingRows(sections: ReadonlyMap<SectionKey, Rows>): Row[] {
    return [...sections].flatMap(([key, rows]) => (toneOf(key) ? rows : []));
}

/** By policy. Within one: what can destroy, then what breaks, then the rest, and certain before possible. */
function rankOf(finding: AnyFinding): number {
    const byPolicy = POLICIES.indexOf(finding.policy) * 6 + (isCertain(finding) ? 0 : 1);
    if (finding.type === "program") return byPolicy + 2;
    if (finding.type !== "change") return byPolicy + (isUnchecked(finding) ? 0 : 4);
    const { change } = finding;
    if (change.consequence === "replaces" || change.kind === "resource-removed") return byPolicy;
    return byPolicy + (change.consequence === "breaks" || ownPolicyOf(change) === "breaking-change" ? 2 : 4);
}

/** How many of a unit's findings must be fixed, must be reviewed, and are exempted. */
export function countsOf({ hits }: Unit, failOn: readonly PolicyName[]): Record<"fix" | "review" | "exempted", number> {
    const counts = { fix: 0, review: 0, exempted: 0 };
    for (const hit of hits) {
        const key = sectionOf(hit, failOn);
        if (key === "exempted") counts.exempted++;
        else if (toneOf(key)) counts[toneOf(key) === "bad" ? "fix" : "review"]++;
    }
    return counts;
}
