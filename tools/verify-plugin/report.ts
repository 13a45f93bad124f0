// The figures of a run, and each disagreement with its explanation, if it has one.
import { type Disagreement, type Judgement, judgeChecks, judgeDiffs } from "./judge";
import type { Run } from "./run";
import { scan } from "./scan";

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

export function compare({ from, to, swept, replayed }: Run): Compared {
    const deployed = replayed.map(({ probe, deployment: { saved } }) => ({ ...saved, token: probe.type.oldToken }));
    const diffs = judgeDiffs(replayed, scan(deployed, from, to));
    const configs = swept.map(({ type, savedInputs }) => ({ token: type.oldToken, inputs: savedInputs }));
    return { checks: judgeChecks(swept, scan(configs, from, to), diffs.borneOut), diffs };
}

export function report(
    run: Run,
    { checks, diffs }: Compared,
    explanations: Explanation[],
): { lines: string[]; unexplained: number } {
    const explained = new Map<string, Set<string>>();
    const open = new Map<string, string>();
    for (const [test, { disagreements }] of Object.entries({ Check: checks, Diff: diffs })) {
        for (const { kind, about, probe, said } of disagreements) {
            const known = explanations.find(
                (one) => one.kind === kind && one.about.test(about) && (one.said?.test(said) ?? true),
            );
            const heading = `${test}, ${kind}: ${about}`;
            if (known) explained.set(known.why, (explained.get(known.why) ?? new Set<string>()).add(heading));
            else if (!open.has(heading)) open.set(heading, `${quote(said)}\n    ${JSON.stringify(probe.program)}`);
        }
    }
    const inputs = run.types.reduce((sum, type) => sum + type.oldInputs.paths().length + 1, 0);
    const lines = [
        ...[...run.unfaked].map(([resource, reason]) => `No Diff for ${resource}: ${quote(reason)}`),
        ...[...explained].flatMap(([why, headings]) => [
            `Explained. ${why}`,
            ...[...headings].map((one) => `    ${one}`),
        ]),
        ...[...open].map(([heading, details]) => `UNEXPLAINED. ${heading}\n    ${details}`),
        "",
        `${run.from} to ${run.to}, ${run.types.length} types`,
        `Check: ${run.swept.length} configs; ${run.unprobed} of ${inputs} inputs and types have none. ${figures(checks)}`,
        `Diff: ${run.replayed.length} resources; ${run.unfaked.size} types have none. ${figures(diffs)}`,
        `Unexplained: ${open.size}`,
    ];
    return { lines, unexplained: open.size };
}

function figures({ objections, caught, accepted, passed }: Judgement): string {
    return `scan fails ${caught} of the ${objections} that the plugin objects to, and passes ${passed} of the other ${accepted}.`;
}

function quote(text: string): string {
    return text.replace(/\s+/g, " ").trim().slice(0, LONGEST_QUOTE);
}
