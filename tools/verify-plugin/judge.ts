// Where the plugin and `scan` disagree, both ways.
import { joinPath } from "../../src/model/paths";
import type { Preview } from "./preview";
import { failedPath } from "./probes";
import type { Replayed } from "./replays";
import type { Reported } from "./scan";
import type { Swept } from "./sweep";

export interface Disagreement {
    /** Missed: the plugin refuses or replaces, and the scan passes. False alarm: the reverse. */
    kind: "missed" | "false alarm";
    /** A finding's id, or for a miss the resource and the input that the plugin blames. */
    about: string;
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
    const cases = replayed.map(({ probe, preview }, index) => {
        const objection = objectionIn(preview, probe.path);
        // A known bug fails a scan too. Most show only in an update, so a calm plan does not make one a false alarm.
        const bugs = objection
            ? idsUnder(
                  ["known-bad-release"],
                  findings[index]?.filter(({ certain }) => certain),
              )
            : [];
        const accusations = [...idsUnder(BREAKS_OR_REPLACES, findings[index]), ...bugs];
        return { probe, objection, accusations, said: `It plans: ${preview.kind}.` };
    });
    const borneOut = new Set(cases.flatMap(({ objection, accusations }) => (objection ? accusations : [])));
    return { ...judge(cases), borneOut };
}

/** The control passed, so a plan that ends in an error or a crash is the upgrade's doing too. */
function objectionIn(preview: Preview, probed: string): Case["objection"] {
    if (preview.kind === "replace") return { path: probed, said: `It replaces on ${preview.paths.join(", ")}.` };
    if (preview.kind === "refused") return { path: probed, said: preview.failures[0]?.reason ?? "" };
    if (preview.kind !== "inconclusive") return undefined;
    return { path: probed, said: preview.cause === "error" ? preview.detail : `It ends in a ${preview.cause}.` };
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
            const about = objection.path ? joinPath(probe.type.resource, objection.path) : probe.type.resource;
            judgement.disagreements.push({ kind: "missed", about, probe, said: objection.said });
        } else
            for (const about of accusations) judgement.disagreements.push({ kind: "false alarm", about, probe, said });
    }
    return judgement;
}
