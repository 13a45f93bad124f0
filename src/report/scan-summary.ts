// The top of a scan's report: the verdict, and the few sentences that qualify it.
import type { GapKind } from "../model/gap";
import { BLOCKING } from "../model/policies";
import { OUTCOMES, type OutcomeCounts } from "../model/rehearsal";
import type { ScanResult, StackResult, StackStatus } from "../model/scan-result";
import { type Block, count, text, title } from "./document";
import { countOf, extentOf } from "./scan-findings";
import { progressSentence, routeBlocks } from "./scan-rollout";
import { mayBlock, SECTIONS, splitByAction } from "./scan-sections";
import { adviceSentences, measuredSentence } from "./sentences";

const IDLE_EXEMPTIONS: GapKind[] = ["exemption-expired", "exemption-invalid"];

export function* summaryBlocks(result: ScanResult): Iterable<Block> {
    const { stacks, unreadable } = result;
    const { asking } = splitByAction(result);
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
    const accepted = acceptedIn(result);
    if (accepted.length > 0)
        yield text(`An exemption fixes nothing. Exempted, and still to fix for the target: ${extentOf(accepted)}.`);
    if (result.progress) yield text(progressSentence(result.progress));
    for (const sentence of adviceSentences(result)) yield text(sentence);
    yield* routeBlocks(result);
    for (const sentence of measuredSentence(result)) yield text(sentence);
    if (result.rehearsed) yield text(`Rehearsed on the plugin of ${result.target}: ${outcomesOf(stacks)}.`);
    const hidden = Object.entries(result.disabled).map(([policy, amount]) => `${amount} of ${policy}`);
    if (hidden.length > 0)
        yield text(`Findings left out, because the config disables their policy: ${hidden.join(", ")}.`);
}

export function headline(result: ScanResult): Block {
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
    if (having("ready") > 0 && acceptedIn(result).length > 0)
        return title("warning", `Ready for ${goal}: nothing to fix but what is exempted.`);
    if (having("ready") > 0) return title("good", `Ready for ${goal}: nothing to fix.`);
    return title(
        "good",
        having("at-target") > 0 ? `Already at or past ${goal}.` : "Nothing to upgrade: there are no gcp resources.",
    );
}

/** The exempted findings that would otherwise need a fix. */
export function acceptedIn({ exempted }: ScanResult): ScanResult["exempted"] {
    return exempted.filter(({ finding }) => finding.type === "change" && finding.action === "fix");
}

export function outcomesOf(stacks: StackResult[]): string {
    const totalOf = (kind: keyof OutcomeCounts): number =>
        stacks.reduce((sum, { rehearsal }) => sum + (rehearsal?.[kind] ?? 0), 0);
    return OUTCOMES.map((kind) => `${totalOf(kind)} ${kind}`).join(", ");
}
