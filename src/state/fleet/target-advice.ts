// Which release to choose instead of a known-bad one. A file is read only once, so the bugs of other releases are
// looked for during the scan too: the advice must not lead from one bug into another.

import { applyNotes } from "../../compare/apply-notes";
import { Comparison, type Upgrade } from "../../compare/comparison";
import type { Dataset } from "../../dataset/dataset";
import { Checklist } from "../../engine/checklist";
import { DatasetFacts } from "../../engine/input-facts";
import type { Change } from "../../model/change";
import type { Finding } from "../../model/finding";
import { idOf } from "../../model/ids";
import type { StackResult, TargetAdvice } from "../../model/scan-result";
import type { SavedResource } from "../../model/use";
import { isBefore, majorOf } from "../../model/versions";
import type { Settings } from "../../verdict/settings";
import { isIn } from "./candidates";

/** One resource type's check for one bug that the target does not have. */
export interface BugProbe {
    checklist: Checklist;
    /** Set once a resource has it. `isOpen` is whether any of those is not exempted. */
    bug?: Change;
    isOpen?: boolean;
    stacks: Set<StackResult>;
}

export function probesFor(dataset: Dataset, upgrade: Upgrade): BugProbe[] {
    const { resource, oldName, newName, from, to } = upgrade;
    return dataset.notes.about(oldName, newName).flatMap((note) => {
        const { kind, role = "change", since, fixedIn } = note;
        if (kind !== "known-bad-release" || role !== "change" || !since) return [];
        if ((fixedIn && !isBefore(from, fixedIn)) || isIn({ release: since, fixedIn }, to)) return [];
        const toBug = { ...upgrade, to: since };
        const changes = applyNotes([], [note], toBug, new Comparison(dataset.sdk, toBug));
        const facts = new DatasetFacts(dataset, resource, from, changes);
        return [{ checklist: new Checklist(resource, changes, toBug, facts), stacks: new Set<StackResult>() }];
    });
}

export function runProbes(probes: BugProbe[], resource: SavedResource, stack: StackResult, settings: Settings): void {
    for (const probe of probes) {
        if (probe.isOpen && probe.stacks.has(stack)) continue;
        const findings: Finding[] = [];
        probe.checklist.run(resource, findings);
        for (const finding of findings) {
            if (finding.type !== "change" || finding.action === "none") continue;
            probe.bug = finding.change;
            probe.isOpen ||= !settings.exemptions.covering(finding, resource.urn, false);
            probe.stacks.add(stack);
        }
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
