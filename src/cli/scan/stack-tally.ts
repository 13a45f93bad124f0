// Counts one stack's findings, and decides its status.
import type { Finding, Versions } from "../../analysis/finding";
import { compareVersions, isBefore } from "../../dataset/version";
import type { SavedResource } from "../../state/stack";
import { BLOCKING, type ScanConfig } from "../config";
import { isPossiblyBlocking, type StackResult, type StackStatus } from "./result";

const LEAVES_NO_GAP = /^(already-at-target|version-not-indexed|from-unused):/;

export class StackTally {
    readonly result: StackResult;
    needsReview = false;
    private readonly isAtTarget: boolean;
    private readonly reported = { open: new Set<string>(), exempted: new Set<string>() };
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
            possiblyBlocking: 0,
            exempted: 0,
        };
    }

    /** For a finding that is reported once per stack. Exempting it on one resource must not hide it on the next. */
    isFirst({ message }: Finding, isExempted: boolean): boolean {
        const reported = isExempted ? this.reported.exempted : this.reported.open;
        return reported.size < reported.add(message).size;
    }

    count(finding: Finding, versions: Versions): void {
        if (finding.doubt && isPossiblyBlocking({ finding, versions })) this.result.possiblyBlocking++;
        const { counts } = this.result;
        counts[finding.policy] = (counts[finding.policy] ?? 0) + 1;
        this.noteGap(finding);
    }

    /** An exemption accepts a gap, and does not close it. */
    countExempted(finding: Finding): void {
        this.result.exempted++;
        this.noteGap(finding);
    }

    countDisabled({ policy }: Finding): void {
        if (BLOCKING.includes(policy)) this.needsReview = true;
    }

    finish(): StackResult {
        this.result.status = this.status();
        return this.result;
    }

    private noteGap({ policy, id, unchecked }: Finding): void {
        if (policy !== "coverage" || LEAVES_NO_GAP.test(id)) return;
        this.result.complete = false;
        if (unchecked) this.hasUnchecked = true;
    }

    private status(): StackStatus {
        const { counts, resources, complete } = this.result;
        if (resources === 0) return "no-gcp";
        const mustFix = [...BLOCKING, ...this.config.failOn].filter((policy) => policy !== "coverage");
        if (mustFix.some((policy) => counts[policy])) return "needs-fixes";
        if (this.isAtTarget && !this.hasUnchecked) return "at-target";
        if (!complete) return "not-fully-checked";
        return this.needsReview || counts["behavior-change"] || counts["computed-value"] ? "review" : "ready";
    }
}
