// The report of `check` for a person: the verdict, then what to do, worst first.
import type { PolicyName } from "../../model/policies";
import type { ProgramResult, ProjectResult, ProjectStatus, SourceFinding } from "../../model/program-result";
import {
    type Block,
    commaSeparated,
    count,
    entry,
    item,
    name,
    type Span,
    section,
    type Tone,
    text,
    title,
} from "../document";
import { findingBlocks, problemBlocks } from "./findings";
import { shownPath } from "./paths";

const SECTIONS: { heading: string; tone?: Tone; policies: PolicyName[] }[] = [
    { heading: "Fix now, on today's version", tone: "bad", policies: ["replacement-risk", "breaking-change"] },
    { heading: "Fix with the bump", tone: "bad", policies: ["breaking-change-on-bump"] },
    { heading: "Known bugs in the target", tone: "bad", policies: ["known-bad-release"] },
    {
        heading: "Decide before the bump",
        tone: "warning",
        policies: ["behavior-change", "computed-value", "deprecation"],
    },
];

const STATUSES: Record<ProjectStatus, string> = {
    "needs-fixes": "Fixes needed",
    "not-fully-checked": "Not fully checked",
    review: "Ready after review",
    ready: "Ready",
    "at-target": "Already at or past the target",
    "no-gcp": "No gcp calls",
};

export function asksForSomething({ action, policy }: SourceFinding): boolean {
    return action !== "none" && policy !== "coverage";
}

export function* programDocument(result: ProgramResult, all: boolean): Iterable<Block> {
    yield headline(result);
    yield* summary(result);
    const asking = result.findings.filter(asksForSomething);
    for (const { heading, tone, policies } of SECTIONS) {
        const findings = asking.filter(({ policy }) => policies.includes(policy));
        if (findings.length > 0) yield section(tone, heading);
        yield* findingBlocks(findings, all);
    }
    yield* notChecked(result, all);
    const harmless = result.findings.filter(({ action, policy }) => action === "none" && policy !== "coverage");
    if (harmless.length > 0) yield section(undefined, "No action needed");
    if (all) yield* findingBlocks(harmless, all);
    else if (harmless.length > 0) yield text(`${count(harmless.length, "finding")}, which \`--all\` lists.`);
    if (result.exempted.length > 0) yield section(undefined, "Exempted");
    yield* findingBlocks(result.exempted, all);
    yield* projectLists(result);
}

function headline({ projects, target, exitCode }: ProgramResult): Block {
    const having = (status: ProjectStatus): number => projects.filter((project) => project.status === status).length;
    const share = (status: ProjectStatus, one: string, many: string): string =>
        `${having(status)} of ${count(projects.length, "program")} ${having(status) === 1 ? one : many}`;
    const goal = `pulumi-gcp ${target}`;
    if (having("needs-fixes") > 0)
        return title("bad", `Not ready for ${goal}: ${share("needs-fixes", "needs", "need")} fixes.`);
    if (exitCode === 2 || having("not-fully-checked") > 0) {
        return title("warning", `Cannot call this ready for ${goal}: not everything could be checked.`);
    }
    if (having("review") > 0)
        return title("warning", `Review before ${goal}: ${share("review", "has", "have")} changes to decide on.`);
    if (having("ready") > 0) return title("good", `The source is ready for ${goal}: nothing to fix.`);
    return title(
        "good",
        having("at-target") > 0 ? `Already at or past ${goal}.` : "Nothing to upgrade: no program calls gcp.",
    );
}

function* summary({ projects, findings, disabled }: ProgramResult): Iterable<Block> {
    const total = (key: "calls" | "unresolved"): number => projects.reduce((sum, project) => sum + project[key], 0);
    const unresolved = total("unresolved") > 0 ? ` The inputs of ${total("unresolved")} could not all be read.` : "";
    yield text(`Read ${count(total("calls"), "gcp call")} in ${count(projects.length, "program")}.${unresolved}`);
    const asking = findings.filter(asksForSomething);
    const [now, bump, never] = ["now", "bump", "never"].map(
        (when) => asking.filter(({ fixing }) => fixing.when === when).length,
    );
    const shares = [
        now && `${now} that \`fix\` mends`,
        bump && `${bump} that \`fix --bump\` mends`,
        never && `${never} for you`,
    ];
    if (asking.length > 0) yield text(`Findings: ${shares.filter(Boolean).join(", ")}.`);
    const hidden = Object.entries(disabled).map(([policy, amount]) => `${amount} of ${policy}`);
    if (hidden.length > 0)
        yield text(`Findings left out, because the config disables their policy: ${hidden.join(", ")}.`);
}

export function* notChecked({ unreadable, skipped, findings }: ProgramResult, all: boolean): Iterable<Block> {
    const coverage = findings.filter(({ policy }) => policy === "coverage");
    if (unreadable.length + skipped.length + coverage.length === 0) return;
    yield section("warning", "Not checked");
    yield* problemBlocks([...unreadable, ...skipped]);
    yield* findingBlocks(coverage, all);
}

function* projectLists({ projects }: ProgramResult): Iterable<Block> {
    if (projects.length > 0) yield section(undefined, "Programs");
    for (const [status, label] of Object.entries(STATUSES)) {
        const members = projects.filter((project) => project.status === status);
        if (members.length > 0) yield entry(`${label} (${members.length})`);
        for (const project of members) yield item(...describe(project));
    }
}

function describe({ name: own, dir, from, origin, calls, unresolved, unreadOutputs, notes }: ProjectResult): Span[] {
    const spans: Span[] = shownPath(dir) === "." ? [name(own)] : [name(own), " in ", name(shownPath(dir))];
    if (from) spans.push(", from ", name(from), ...(origin ? [" (", name(shownPath(origin)), ")"] : []));
    spans.push(unresolved > 0 ? `: ${unresolved} of ${count(calls, "call")} not read whole.` : ".");
    if (unreadOutputs.length > 0)
        spans.push(" Cleared, because it does not read them: ", ...commaSeparated(unreadOutputs), ".");
    return [...spans, ...notes.map((note) => ` ${note}`)];
}
