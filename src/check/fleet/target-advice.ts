// Which release to choose instead of a known-bad one. A file is read only once, so the bugs of other releases are
// looked for during the scan too: the advice must not lead from one bug into another.

import { applyNotes } from "../../compare/apply-notes";
import { Comparison, type Upgrade } from "../../compare/comparison";
import type { Dataset } from "../../dataset/dataset";
import type { Change } from "../../model/change";
import type { Finding } from "../../model/finding";
import { idOf } from "../../model/ids";
import type { Note } from "../../model/note-schema";
import type { TargetAdvice } from "../../model/scan-result";
import type { SavedResource } from "../../model/use";
import { isBefore, majorOf } from "../../model/versions";
import { Checklist } from "../checklist";
import { DatasetFacts } from "../input-facts";
import type { Settings } from "../settings";

/** One resource type's check for one bug that the target does not have. */
export interface BugProbe {
    checklist: Checklist;
    hit?: Change | undefined;
}

export function probesFor(dataset: Dataset, upgrade: Upgrade): BugProbe[] {
    const { resource, oldName, newName, from, to } = upgrade;
    // Only a target with a known bug can need advice.
    const hasBug = ({ kind, since, fixedIn }: Note): boolean =>
        kind === "known-bad-release" && !!since && isIn({ release: since, fixedIn }, to);
    if (!dataset.notes.all.some(hasBug)) return [];
    return dataset.notes.about(oldName, newName).flatMap((note) => {
        const { kind, role = "change", since, fixedIn } = note;
        if (kind !== "known-bad-release" || role !== "change" || !since) return [];
        if ((fixedIn && !isBefore(from, fixedIn)) || hasBug(note)) return [];
        const toBug = { ...upgrade, to: since };
        const changes = applyNotes([], [note], toBug, new Comparison(dataset.sdk, toBug));
        return [
            { checklist: new Checklist(resource, changes, toBug, new DatasetFacts(dataset, resource, from, changes)) },
        ];
    });
}

export function runProbes(probes: BugProbe[], resource: SavedResource, { exemptions }: Settings): void {
    for (const probe of probes) {
        if (probe.hit) continue;
        const findings: Finding[] = [];
        probe.checklist.run(resource, findings);
        probe.hit = findings
            .filter((finding) => finding.type === "change")
            .find((finding) => finding.action !== "none" && !exemptions.covering(finding, resource.urn))?.change;
    }
}

interface Situation {
    target: string;
    releases: readonly string[];
    /** The releases that the stacks are upgraded from. Advice never goes below one. */
    starts: string[];
    inTarget: Change[];
    elsewhere: Change[];
}

export function adviseTarget({ target, releases, starts, inTarget, elsewhere }: Situation): TargetAdvice | undefined {
    if (inTarget.length === 0) return undefined;
    const candidates = releases.filter((release) => !release.includes("-"));
    const avoids = (release: string, bugs: Change[]): boolean =>
        ![...bugs, ...elsewhere].some((bug) => isIn(bug, release));
    const fixed = inTarget.filter(({ fixedIn }) => fixedIn);
    const later =
        fixed.length > 0
            ? candidates.find((release) => isBefore(target, release) && avoids(release, fixed))
            : undefined;
    const earlier = candidates.findLast(
        (release) =>
            isBefore(release, target) &&
            avoids(release, inTarget) &&
            starts.every((start) => !isBefore(release, start) || isBefore(target, start)),
    );
    const unfixed = [...new Set(inTarget.filter(({ fixedIn }) => !fixedIn).map(idOf))].sort();
    const isLaterBest = !!later && majorOf(later) === majorOf(target) && unfixed.length === 0;
    return { recommended: isLaterBest ? later : (earlier ?? later), earlier, later, unfixed };
}

function isIn({ release, fixedIn }: Pick<Change, "release" | "fixedIn">, version: string): boolean {
    return !isBefore(version, release) && (!fixedIn || isBefore(version, fixedIn));
}
