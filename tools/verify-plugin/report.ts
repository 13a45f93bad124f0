// The figures of a run, and each disagreement with its explanation, if it has one.
import { type Disagreement, type Judgement, judgeChecks, judgeDiffs } from "./judge";
import { HISTORIES, type LivedIn } from "./lived-in";
import type { Replayed } from "./replays";
import type { Run } from "./run";
import { type Comparing, scan } from "./scan";

/** A disagreement that is understood, and is not the product's fault. */
export interface Explanation {
    kind: Disagreement["kind"];
    /** Patterns for the disagreement's input or finding, and for what the plugin said. */
    about: RegExp;
    said?: RegExp;
    why: string;
}

export interface Compared {
    checks: Judgement;
    diffs: Judgement;
}

const LONGEST_QUOTE = 300;

export interface Report {
    lines: string[];
    unexplained: number;
}

export function compare(run: Run): Compared {
    const diffs = compareDiffs(run.replayed, run);
    const configs = run.swept.map(({ type, savedInputs }) => ({ token: type.oldToken, inputs: savedInputs }));
    return { checks: judgeChecks(run.swept, scan(configs, run), diffs.borneOut), diffs };
}

function compareDiffs(replayed: Replayed[], comparing: Comparing): ReturnType<typeof judgeDiffs> {
    const deployed = replayed.map(({ probe, deployment: { saved } }) => ({ ...saved, token: probe.type.oldToken }));
    return judgeDiffs(replayed, scan(deployed, comparing));
}

export function report(run: Run, { checks, diffs }: Compared, explanations: Explanation[]): Report {
    const { lines, unexplained } = listDisagreements({ Check: checks, Diff: diffs }, explanations);
    const inputs = run.types.reduce((sum, type) => sum + type.oldInputs.paths().length + 1, 0);
    const summary = [
        "",
        `${run.from} to ${run.to}, ${run.types.length} types`,
        `Check: ${run.swept.length} configs; ${run.unprobed} of ${inputs} inputs and types have none. ${figures(checks)}`,
        `Diff: ${run.replayed.length} resources; ${run.unfaked.size} types have none. ${figures(diffs)}`,
        `Unexplained: ${unexplained}`,
    ];
    return { lines: [...withoutDiff(run.unfaked), ...lines, ...summary], unexplained };
}

/** `byType` has each type's replays, or why it has none. */
export function reportLivedIn(
    byType: Map<string, LivedIn[] | string>,
    comparing: Comparing,
    explanations: Explanation[],
): Report {
    const unfaked = [...byType].filter((entry): entry is [string, string] => typeof entry[1] === "string");
    const replayed = [...byType.values()].flatMap((replays) => (typeof replays === "string" ? [] : replays));
    const diffs = compareDiffs(replayed, comparing);
    const { lines, unexplained } = listDisagreements({ "Lived-in": diffs }, explanations);
    const counts = HISTORIES.map((name) => `${name}: ${replayed.filter(({ history }) => history === name).length}`);
    const summary = [
        "",
        `${comparing.from} to ${comparing.to}, lived-in state of ${byType.size} types; ${unfaked.length} have none`,
        `${replayed.length} resources (${counts.join(", ")}). ${figures(diffs)}`,
        `Unexplained: ${unexplained}`,
    ];
    return { lines: [...withoutDiff(unfaked), ...lines, ...summary], unexplained };
}

function withoutDiff(reasons: Iterable<[resource: string, reason: string]>): string[] {
    return [...reasons].map(([resource, reason]) => `No Diff for ${resource}: ${quote(reason)}`);
}

function listDisagreements(byTest: Record<string, Judgement>, explanations: Explanation[]): Report {
    const explained = new Map<string, Set<string>>();
    const open = new Map<string, string>();
    for (const [test, { disagreements }] of Object.entries(byTest)) {
        for (const { kind, about, probe, said } of disagreements) {
            const known = explanations.find(
                (one) => one.kind === kind && one.about.test(about) && (one.said?.test(said) ?? true),
            );
            const heading = `${test}, ${kind}: ${about}`;
            if (known) explained.set(known.why, (explained.get(known.why) ?? new Set<string>()).add(heading));
            else if (!open.has(heading)) open.set(heading, `${quote(said)}\n    ${JSON.stringify(probe.program)}`);
        }
    }
    const lines = [
        ...[...explained].flatMap(([why, headings]) => [
            `Explained. ${why}`,
            ...[...headings].map((one) => `    ${one}`),
        ]),
        ...[...open].map(([heading, details]) => `UNEXPLAINED. ${heading}\n    ${details}`),
    ];
    return { lines, unexplained: open.size };
}

function figures({ objections, caught, accepted, passed }: Judgement): string {
    return `scan fails ${caught} of the ${objections} that the plugin objects to, and passes ${passed} of the other ${accepted}.`;
}

function quote(text: string): string {
    return text.replace(/\s+/g, " ").trim().slice(0, LONGEST_QUOTE);
}
