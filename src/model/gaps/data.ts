export interface DataGaps {
    "unknown-resource": { resource: string | undefined };
    /** `hidden` are the ids of the checks that could not run. With `mayBlock`, a break or a replacement is among them. */
    "unknown-value": { resource: string; path: string; hidden: string[]; mayBlock: boolean; inSource?: boolean };
    "state-not-given": { hidden: string[] };
    "data-damaged": { problem: string };
    "data-missing": { problem: string };
    "rule-failed": { resource: string; path: string; step: string; error: string };
}
