// What the pack and `scan` both do with one stack's findings: apply the exemptions, and report each shared gap once.
import type { Finding } from "../model/finding";
import type { Exemption } from "../model/settings";
import type { Exemptions } from "./exemptions";

export interface Reviewed {
    finding: Finding;
    exemption: Exemption | undefined;
}

export class StackReview {
    /** Exempting a gap on one resource must not hide it on the next, so each outcome has its own first time. */
    private readonly reported = { open: new Set<string>(), exempted: new Set<string>() };

    constructor(private readonly exemptions: Exemptions | undefined) {}

    review(findings: readonly Finding[], urn: string): Reviewed[] {
        const reviewed: Reviewed[] = [];
        for (const finding of findings) {
            const exemption = this.exemptions?.covering(finding, urn);
            if (finding.type === "gap" && finding.scope !== "resource") {
                const reported = exemption ? this.reported.exempted : this.reported.open;
                const cause = JSON.stringify(finding.gap);
                if (reported.has(cause)) continue;
                reported.add(cause);
            }
            reviewed.push({ finding, exemption });
        }
        return reviewed;
    }
}
