export interface DataGaps {
    "unknown-resource": { resource: string | undefined };
    "unknown-value": { resource: string; path: string; checks: number };
    "data-damaged": { problem: string };
    "data-missing": { problem: string };
    "rule-failed": { resource: string; path: string; step: string; error: string };
}
