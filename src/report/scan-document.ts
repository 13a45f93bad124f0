// The scan report for a person: the verdict, then what to do, worst first.

import type { ScanResult, StackResult } from "../model/scan-result";
import { type Block, closing, commaSeparated, count, entry, item, name, section, text } from "./document";
import { countOf, exemptedBlocks, findingBlocks, outputBlocks } from "./scan-findings";
import { progressBlocks, unusedBlocks } from "./scan-rollout";
import { SECTIONS, STATUSES, splitByAction, under } from "./scan-sections";
import { headline, outcomesOf, summaryBlocks } from "./scan-summary";
import { lineBlocks } from "./source-lines";

const MOST_SKIPPED = 5;

export function* scanDocument(result: ScanResult, all: boolean): Iterable<Block> {
    const { asking, idle } = splitByAction(result);
    yield headline(result);
    yield* summaryBlocks(result);
    if (asking.length + result.exempted.length > 0)
        yield text("`gcp-upgrade explain ID` gives a finding's evidence and exemption. `--all` lists every resource.");
    yield* progressBlocks(result, all);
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
    yield* unusedBlocks(result, all);
    yield* gaps(result, all);
    yield* stackLists(result);
    if (idle.length === 0) return;
    const amount = count(countOf(idle), "more finding asks", "more findings ask");
    if (!all) return yield closing(`${amount} nothing of you. \`--all\` lists them.`);
    yield section(undefined, "Nothing to do");
    yield* findingBlocks(idle, all);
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
                updatesOf(stack),
            );
    }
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

function updatesOf({ harmlessUpdates }: StackResult): string {
    if (!harmlessUpdates) return "";
    const added = harmlessUpdates.inputs.map((input) => `\`${input}\``).join(", ");
    return `. Expect ${count(harmlessUpdates.resources, "harmless update")}, to add ${added}`;
}
