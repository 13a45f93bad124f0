// The scan report for a person: the verdict, then what to do, worst first.

import { isPossiblyBlocking } from "../model/finding";
import type { GapKind } from "../model/gap";
import { BLOCKING, type PolicyName } from "../model/policies";
import type { OutcomeCounts } from "../model/rehearsal";
import { OUTCOMES } from "../model/rehearsal";
import type { Hits, ScanResult, StackResult, StackStatus } from "../model/scan-result";
import {
    type Block,
    closing,
    commaSeparated,
    count,
    entry,
    item,
    name,
    section,
    type Tone,
    text,
    title,
} from "./document";
import { countOf, exemptedBlocks, findingBlocks, outputBlocks } from "./scan-findings";
import { adviceSentences, measuredSentence } from "./sentences";
import { lineBlocks } from "./source-lines";

const MOST_SKIPPED = 5;
const IDLE_EXEMPTIONS: GapKind[] = ["exemption-expired", "exemption-invalid"];

const mayBlock = ({ finding }: Hits): boolean => isPossiblyBlocking(finding);

const under =
    (...policies: PolicyName[]) =>
    ({ finding }: Hits): boolean =>
        policies.includes(finding.policy);

const SECTIONS: { heading: string; tally: string; tone?: Tone; holds(hits: Hits): boolean }[] = [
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

const STATUSES: Record<StackStatus, string> = {
    "needs-fixes": "Fixes needed",
    "not-fully-checked": "Not fully checked",
    review: "Ready after review",
    ready: "Ready",
    "at-target": "Already at or past the target",
    "no-gcp": "No gcp resources",
};

export function* scanDocument(result: ScanResult, all: boolean): Iterable<Block> {
    // One that `--fail-on` names is listed, whatever it asks.
    const isIdle = ({ finding }: Hits): boolean =>
        finding.type === "change" && finding.action === "none" && !result.failOn.includes(finding.policy);
    const idle = result.findings.filter(isIdle);
    const asking = result.findings.filter((hits) => hits.finding.type === "change" && !isIdle(hits));
    yield* verdict(result, asking);
    yield* lineBlocks(asking, all);
    for (const { heading, tone, holds } of SECTIONS) {
        const findings = asking.filter(holds);
        if (findings.length === 0) continue;
        yield section(tone, heading);
        yield* findingBlocks(findings, all);
    }
    if (result.outputs.length > 0) {
        yield section("warning", "Check by hand: outputs that change");
        yield text(
            "Other resources depend on these. State does not say which output they read, so search the program.",
        );
        yield* outputBlocks(result, all);
    }
    if (result.exempted.length > 0) {
        yield section(undefined, "Exempted");
        yield* exemptedBlocks(result, all);
    }
    yield* gaps(result, all);
    yield* stackLists(result);
    if (idle.length === 0) return;
    const amount = count(countOf(idle), "more finding asks", "more findings ask");
    if (!all) return yield closing(`${amount} nothing of you. \`--all\` lists them.`);
    yield section(undefined, "Nothing to do");
    yield* findingBlocks(idle, all);
}

function* verdict(result: ScanResult, asking: Hits[]): Iterable<Block> {
    const { stacks, unreadable } = result;
    yield headline(result);
    if (stacks.length === 0) return;
    const resources = stacks.reduce((sum, stack) => sum + stack.resources, 0);
    const tallies = [
        ...SECTIONS.map(({ tally, holds }) => [countOf(asking.filter(holds)), tally] as const),
        [countOf(result.exempted), "exempted"] as const,
    ].flatMap(([amount, label]) => (amount > 0 ? `${amount} ${label}` : []));
    const found = tallies.length > 0 ? ` Findings: ${tallies.join(", ")}.` : "";
    yield text(`Scanned ${count(resources, "gcp resource")} in ${count(stacks.length, "stack")}.${found}`);
    const partial = stacks.filter(({ complete, status }) => !complete && status !== "at-target").length;
    const idle = result.findings.filter(
        ({ finding }) => finding.type === "gap" && IDLE_EXEMPTIONS.includes(finding.gap.kind),
    ).length;
    const missed = [
        unreadable.length > 0 && `${count(unreadable.length, "path")} could not be read`,
        partial > 0 && `${count(partial, "stack")} could not be fully checked`,
        idle > 0 && `${count(idle, "exemption is", "exemptions are")} expired or malformed`,
    ].filter(Boolean);
    if (missed.length > 0) yield text(`${missed.join(", and ")}: see "Not checked" below.`);
    for (const sentence of [...adviceSentences(result), ...measuredSentence(result)]) yield text(sentence);
    if (result.rehearsed) yield text(`Rehearsed on the plugin of ${result.target}: ${outcomesOf(stacks)}.`);
    const hidden = Object.entries(result.disabled).map(([policy, amount]) => `${amount} of ${policy}`);
    if (hidden.length > 0)
        yield text(`Findings left out, because the config disables their policy: ${hidden.join(", ")}.`);
    if (tallies.length > 0) {
        yield text("`gcp-upgrade explain ID` gives a finding's evidence and exemption. `--all` lists every resource.");
    }
}

function headline(result: ScanResult): Block {
    const { stacks, target } = result;
    const having = (status: StackStatus): number => stacks.filter((stack) => stack.status === status).length;
    const share = (status: StackStatus, one: string, many: string): string =>
        `${having(status)} of ${count(stacks.length, "stack")} ${having(status) === 1 ? one : many}`;
    const goal = `pulumi-gcp ${target}`;
    if (stacks.length === 0) return title("bad", "Nothing was checked: no stack could be read.");
    if (having("needs-fixes") > 0)
        return title("bad", `Not ready for ${goal}: ${share("needs-fixes", "needs", "need")} fixes.`);
    if (result.exitCode === 2 || having("not-fully-checked") > 0) {
        return title("warning", `Cannot call this ready for ${goal}: not everything could be checked.`);
    }
    if (having("review") > 0) {
        const isInDoubt = BLOCKING.some((policy) => result.disabled[policy]) || result.findings.some(mayBlock);
        const opening = isInDoubt ? `Not shown to be ready for ${goal}` : `Nothing blocks ${goal}`;
        return title("warning", `${opening}: ${share("review", "has", "have")} changes to review first.`);
    }
    if (having("ready") > 0) return title("good", `Ready for ${goal}: nothing to fix.`);
    return title(
        "good",
        having("at-target") > 0 ? `Already at or past ${goal}.` : "Nothing to upgrade: there are no gcp resources.",
    );
}

function* gaps(result: ScanResult, all: boolean): Iterable<Block> {
    const { unreadable, skipped } = result;
    const coverage = result.findings.filter(under("coverage"));
    if (unreadable.length + coverage.length + skipped.length === 0) return;
    yield section(unreadable.length + coverage.length > 0 ? "warning" : undefined, "Not checked");
    for (const { file, cause } of unreadable) yield item(name(file), `: ${cause}.`);
    if (skipped.length > 0) {
        const shown = skipped.slice(0, all ? undefined : MOST_SKIPPED);
        const more = shown.length < skipped.length ? ` and ${skipped.length - shown.length} more` : "";
        yield item("Skipped as older copies, or as not named like state: ", ...commaSeparated(shown), more);
    }
    yield* findingBlocks(coverage, all);
}

function* stackLists({ stacks }: ScanResult): Iterable<Block> {
    if (stacks.length > 0) yield section(undefined, "Stacks");
    for (const [status, label] of Object.entries(STATUSES)) {
        const members = stacks.filter((stack) => stack.status === status);
        if (members.length > 0) yield entry(`${label} (${members.length})`);
        for (const stack of members)
            yield item(
                name(stack.name),
                detailsOf(stack),
                stack.rehearsal ? `. Rehearsal: ${outcomesOf([stack])}` : "",
            );
    }
}

function outcomesOf(stacks: StackResult[]): string {
    const totalOf = (kind: keyof OutcomeCounts): number =>
        stacks.reduce((sum, { rehearsal }) => sum + (rehearsal?.[kind] ?? 0), 0);
    return OUTCOMES.map((kind) => `${totalOf(kind)} ${kind}`).join(", ");
}

function detailsOf({ versions, actions, possiblyBlocking, exempted, complete, status }: StackResult): string {
    const parts = [
        actions.fix && `${actions.fix} to fix${possiblyBlocking > 0 ? ` (${possiblyBlocking} only possibly)` : ""}`,
        actions.decide && `${actions.decide} to decide`,
        exempted > 0 && `${exempted} exempted`,
        !complete && status === "needs-fixes" && "not fully checked",
    ].filter(Boolean);
    return `${versions.length > 0 ? ` (on ${versions.join(", ")})` : ""}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}`;
}
