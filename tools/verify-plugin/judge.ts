// Where the plugin and `scan` disagree, both ways.
import { joinPath } from "../../src/model/paths";
import type { Verdict } from "../../src/plugin/replay";
import { failedPath } from "./probes";
import type { Replayed } from "./replays";
import type { Reported } from "./scan";
import type { Swept } from "./sweep";

export interface Disagreement {
    /** Missed: the plugin refuses or replaces, and the scan passes. False alarm: the reverse. */
    kind: "missed" | "false alarm";
    /** A finding's id, or for a miss the resource and the input that the plugin blames. */
    subject: string;
    probe: Swept;
    /** What the plugin said. */
    said: string;
}

export interface Judgement {
    /** How many configs the plugin objects to, and how many of those fail the scan. */
    objections: number;
    caught: number;
    /** How many it takes as they are, and how many of those pass the scan. */
    accepted: number;
    passed: number;
    disagreements: Disagreement[];
}

const BREAKS = ["breaking-change", "breaking-change-on-bump"];
const BREAKS_OR_REPLACES = [...BREAKS, "replacement-risk"];

interface Case {
    probe: Swept;
    objection: { path: string; said: string } | undefined;
    accusations: string[];
    said: string;
}

/**
 * `findings` are those for each config's saved inputs. A finding that a Diff bore out is no false alarm here,
 * because Check does not see replacements, nor the errors of a plan.
 */
export function judgeChecks(swept: Swept[], findings: Reported[][], borneOut: ReadonlySet<string>): Judgement {
    return judge(
        swept.map((probe, index) => {
            const [first] = probe.failures
                .map((failure) => ({ path: failedPath(failure, probe.type.newInputs), said: failure.reason }))
                .sort((a, b) => a.path.localeCompare(b.path));
            const accusations = idsUnder(BREAKS, findings[index]).filter((id) => first || !borneOut.has(id));
            return { probe, objection: first, accusations, said: "It passes Check." };
        }),
    );
}

/** `findings` are those for each deployed resource, outputs included. */
export function judgeDiffs(replayed: Replayed[], findings: Reported[][]): Judgement & { borneOut: Set<string> } {
    const cases = replayed.map(({ probe, verdict }, index) => {
        const objection = objectionIn(verdict, probe.path);
        // A known bug fails a scan too. Most show only in an update, so a calm plan does not make one a false alarm.
        const bugs = objection
            ? idsUnder(
                  ["known-bad-release"],
                  findings[index]?.filter(({ certain }) => certain),
              )
            : [];
        const accusations = [...idsUnder(BREAKS_OR_REPLACES, findings[index]), ...bugs];
        return { probe, objection, accusations, said: `It plans: ${verdict.kind}.` };
    });
    const borneOut = new Set(cases.flatMap(({ objection, accusations }) => (objection ? accusations : [])));
    return { ...judge(cases), borneOut };
}

/** The control passed, so a plan that ends in an error or a crash is the upgrade's doing too. */
function objectionIn(verdict: Verdict, probed: string): Case["objection"] {
    if (verdict.kind === "replace") return { path: probed, said: `It replaces on ${verdict.paths.join(", ")}.` };
    if (verdict.kind === "refused") return { path: probed, said: verdict.failures[0]?.reason ?? "" };
    if (verdict.kind !== "inconclusive") return undefined;
    return { path: probed, said: verdict.cause === "error" ? verdict.detail : `It ends in a ${verdict.cause}.` };
}

function idsUnder(policies: string[], findings: Reported[] = []): string[] {
    return findings.filter(({ policy, action }) => policies.includes(policy) && action !== "none").map(({ id }) => id);
}

function judge(cases: Case[]): Judgement {
    const judgement: Judgement = { objections: 0, caught: 0, accepted: 0, passed: 0, disagreements: [] };
    for (const { probe, objection, accusations, said } of cases) {
        const isAccused = accusations.length > 0;
        judgement[objection ? "objections" : "accepted"]++;
        if (isAccused === !!objection) judgement[objection ? "caught" : "passed"]++;
        else if (objection) {
            const subject = objection.path ? joinPath(probe.type.resource, objection.path) : probe.type.resource;
            judgement.disagreements.push({ kind: "missed", subject, probe, said: objection.said });
        } else
            for (const subject of accusations)
                judgement.disagreements.push({ kind: "false alarm", subject, probe, said });
    }
    return judgement;
}
