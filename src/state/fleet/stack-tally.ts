// Counts one stack's findings, and decides its status.

import type { Finding, OutputFinding } from "../../model/finding";
import { isPossiblyBlocking } from "../../model/finding";
import { BLOCKING } from "../../model/policies";
import type { Outcome } from "../../model/rehearsal";
import type { StackResult, StackStatus } from "../../model/scan-result";
import type { SavedResource } from "../../model/use";
import { compareVersions, isBefore } from "../../model/versions";
import type { ScanConfig } from "./options";

export class StackTally {
    readonly result: StackResult;
    needsReview = false;
    private readonly isAtTarget: boolean;
    private hasUnchecked = false;

    constructor(
        name: string,
        file: string,
        resources: SavedResource[],
        private readonly config: ScanConfig,
    ) {
        const versions = [...new Set(resources.map(({ version }) => version))];
        const { target, fromVersion = target } = config.settings;
        this.isAtTarget = [fromVersion, ...versions].every((version) => version && !isBefore(version, target));
        this.result = {
            name,
            file,
            status: "no-gcp",
            complete: true,
            resources: resources.length,
            versions: versions.filter((version) => version !== undefined).sort(compareVersions),
            counts: {},
            actions: {},
            possiblyBlocking: 0,
            exempted: 0,
        };
    }

    count(finding: Finding): void {
        if (isPossiblyBlocking(finding)) this.result.possiblyBlocking++;
        const { counts, actions } = this.result;
        counts[finding.policy] = (counts[finding.policy] ?? 0) + 1;
        if (finding.type === "change") {
            actions[finding.action] = (actions[finding.action] ?? 0) + 1;
            if (finding.action !== "none") this.needsReview = true;
        }
        this.noteGap(finding);
    }

    /** An exemption accepts a gap, and does not close it. */
    countExempted(finding: Finding | OutputFinding): void {
        this.result.exempted++;
        this.noteGap(finding);
    }

    countDisabled({ policy }: Finding): void {
        if (BLOCKING.includes(policy)) this.needsReview = true;
    }

    countHarmlessUpdate(inputs: string[]): void {
        const updates = this.result.harmlessUpdates ?? { resources: 0, inputs: [] };
        updates.resources++;
        if (inputs.some((input) => !updates.inputs.includes(input)))
            updates.inputs = [...new Set([...updates.inputs, ...inputs])].sort();
        this.result.harmlessUpdates = updates;
    }

    countOutcomes(outcomes: Outcome[]): void {
        const counts = { same: 0, update: 0, replace: 0, refused: 0, inconclusive: 0 };
        for (const { kind } of outcomes) counts[kind]++;
        this.result.rehearsal = counts;
    }

    finish(): StackResult {
        this.result.status = this.status();
        return this.result;
    }

    private noteGap(finding: Finding | OutputFinding): void {
        if (finding.type !== "gap" || finding.loss === "none") return;
        this.result.complete = false;
        if (finding.loss === "unchecked") this.hasUnchecked = true;
    }

    private status(): StackStatus {
        const { counts, resources, complete } = this.result;
        if (resources === 0) return "no-gcp";
        const mustFix = [...BLOCKING, ...this.config.failOn].filter((policy) => policy !== "coverage");
        if (mustFix.some((policy) => counts[policy])) return "needs-fixes";
        if (this.isAtTarget && !this.hasUnchecked) return "at-target";
        if (!complete) return "not-fully-checked";
        return this.needsReview ? "review" : "ready";
    }
}
