// Which known bugs each release has for this fleet. A stack is read only once, so every release is checked in that pass.

import { applyNotes } from "../../compare/apply-notes";
import { Comparison } from "../../compare/comparison";
import { followResource } from "../../compare/resource-life";
import type { Dataset } from "../../dataset/dataset";
import { Checklist } from "../../engine/checklist";
import { DatasetFacts } from "../../engine/input-facts";
import { startingPoint } from "../../engine/starting-point";
import type { Change } from "../../model/change";
import { groupBy, remembered } from "../../model/collections";
import type { ChangeFinding, Finding } from "../../model/finding";
import type { StackUnit } from "../../model/report";
import type { Candidate } from "../../model/rollout";
import type { SavedResource } from "../../model/use";
import { isBefore } from "../../model/versions";
import type { Settings } from "../../verdict/settings";

/** One bug's check for one resource type on one version, and what it has found so far. */
export interface Probe {
    checklist: Checklist;
    /** The targets for which a scan would report the bug. */
    releases: Set<string>;
    finding?: ChangeFinding;
    stacks: Set<StackUnit>;
    /** Some resource has it and is not exempted. */
    isOpen?: boolean;
}

export class KnownBugs {
    private readonly releases: string[];
    private readonly probes: Probe[] = [];
    private readonly targetsByStart = new Map<string | undefined, Map<string, string[]>>();

    constructor(
        private readonly dataset: Dataset,
        private readonly settings: Settings,
    ) {
        this.releases = dataset.sdk.versions.filter((version) => !version.includes("-"));
    }

    run(probes: Probe[], resource: SavedResource, stack: StackUnit): void {
        for (const probe of probes) {
            if (probe.isOpen && probe.stacks.has(stack)) continue;
            const findings: Finding[] = [];
            probe.checklist.run(resource, findings);
            for (const finding of findings) {
                if (finding.type !== "change" || finding.action === "none") continue;
                probe.finding = finding;
                probe.isOpen ||= !this.settings.exemptions.covering(finding, resource.urn, false);
                probe.stacks.add(stack);
            }
        }
    }

    /** Every stable release from `oldest` on. An exemption does not change what a release does, so it is ignored. */
    candidatesFrom(oldest: string): Candidate[] {
        const found = this.found();
        const versions = this.releases.filter((version) => !isBefore(version, oldest));
        // Neighbouring releases mostly have the same bugs, and then share one object for each.
        const known = new Map<string, Candidate["bugs"][number]>();
        return versions.map((version) => {
            const present = [...found.entries()].filter(([, { releases }]) => releases.has(version));
            const bugs = [...groupBy(present, ([, { finding }]) => finding.id).values()].map((same) =>
                remembered(known, same.map(([index]) => index).join(), () => ({
                    finding: same[0][1].finding,
                    stacks: new Set(same.flatMap(([, { stacks }]) => [...stacks])),
                })),
            );
            return { version, bugs: bugs.sort((a, b) => b.stacks.size - a.stacks.size) };
        });
    }

    /** The unexempted bugs that the target does not have, and that some stack still has ahead of it. */
    openElsewhere(): Change[] {
        return this.found().flatMap(({ finding: { change, versions }, isOpen }) => {
            const isAhead = !change.fixedIn || isBefore(versions.from, change.fixedIn);
            return isOpen && isAhead && !hasBug(this.settings.target, change) ? change : [];
        });
    }

    private found(): (Probe & { finding: ChangeFinding })[] {
        return this.probes.flatMap(({ finding, ...probe }) => (finding ? { ...probe, finding } : []));
    }

    /** For one resource type on one version. What they find is kept here. */
    probesFor(resource: string, version: string | undefined): Probe[] {
        const { dataset } = this;
        const probes = [...this.targetsFor(version)].flatMap(([from, targets]) => {
            const names = followResource(dataset.sdk, resource, from, targets.at(-1) ?? from)?.upgrade;
            return (names ? dataset.notes.about(names.oldName, names.newName) : []).flatMap((note) => {
                const { kind, role = "change", since, fixedIn } = note;
                if (kind !== "known-bad-release" || role !== "change" || !since) return [];
                // A release that removes the resource reports only that.
                const upgrades = targets
                    .filter((to) => hasBug(to, { release: since, fixedIn }))
                    .map((to) => followResource(dataset.sdk, resource, from, to))
                    .flatMap((followed) => (followed && !followed.removal ? followed.upgrade : []));
                const [upgrade] = upgrades;
                if (!upgrade) return [];
                const changes = applyNotes([], [note], upgrade, new Comparison(dataset.sdk, upgrade));
                const facts = new DatasetFacts(dataset, resource, version ?? from, changes);
                const checklist = new Checklist(resource, changes, upgrade, facts);
                return { checklist, releases: new Set(upgrades.map(({ to }) => to)), stacks: new Set<StackUnit>() };
            });
        });
        this.probes.push(...probes);
        return probes;
    }

    /** By the release that the upgrade starts from. That depends on the target where state records no version. */
    private targetsFor(version: string | undefined): Map<string, string[]> {
        const startFor = (target: string): string =>
            startingPoint(this.dataset.sdk, { ...this.settings, target }, version).from;
        return remembered(this.targetsByStart, version, () => groupBy(this.releases, startFor));
    }
}

export function hasBug(version: string, { release, fixedIn }: Pick<Change, "release" | "fixedIn">): boolean {
    return !isBefore(version, release) && (!fixedIn || isBefore(version, fixedIn));
}
