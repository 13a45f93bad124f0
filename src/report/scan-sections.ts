// How a scan's findings and stacks are sorted for a person.
import { isPossiblyBlocking } from "../model/finding";
import type { PolicyName } from "../model/policies";
import type { Hits, ScanResult, StackStatus } from "../model/scan-result";
import type { Tone } from "./document";

export const mayBlock = ({ finding }: Hits): boolean => isPossiblyBlocking(finding);

export const under =
    (...policies: PolicyName[]) =>
    ({ finding }: Hits): boolean =>
        policies.includes(finding.policy);

export const SECTIONS: { heading: string; tally: string; tone?: Tone; holds(hits: Hits): boolean }[] = [
    {
        heading: "Fix now, on today's version",
        tally: "to fix now",
        tone: "bad",
        holds: under("replacement-risk", "breaking-change"),
    },
    {
        heading: "Fix with the bump",
        tally: "to fix with the bump",
        tone: "bad",
        holds: under("breaking-change-on-bump"),
    },
    {
        heading: "Known bugs in the target",
        tally: "from known bugs in the target",
        tone: "bad",
        holds: under("known-bad-release"),
    },
    {
        heading: "May replace or break: state cannot tell, so preview on the target",
        tally: "that may replace or break",
        tone: "warning",
        holds: mayBlock,
    },
    {
        heading: "Decide before the bump",
        tally: "to decide",
        tone: "warning",
        holds: (hits) => under("behavior-change", "computed-value")(hits) && !mayBlock(hits),
    },
    { heading: "Deprecated", tally: "deprecated", holds: under("deprecation") },
];

export const STATUSES: Record<StackStatus, string> = {
    "needs-fixes": "Fixes needed",
    "not-fully-checked": "Not fully checked",
    review: "Ready after review",
    ready: "Ready",
    "at-target": "Already at or past the target",
    "no-gcp": "No gcp resources",
};

/** The changes that ask for something, and the rest. One that `--fail-on` names is listed, whatever it asks. */
export function splitByAction({ findings, failOn }: ScanResult): { asking: Hits[]; idle: Hits[] } {
    const changes = findings.filter(({ finding }) => finding.type === "change");
    const isIdle = ({ finding }: Hits): boolean => finding.action === "none" && !failOn.includes(finding.policy);
    return { asking: changes.filter((hits) => !isIdle(hits)), idle: changes.filter(isIdle) };
}
