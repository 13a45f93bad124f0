import type { Truth } from "../src/analysis/truth";
import type { Site, Usage } from "../src/analysis/usage";
import type { Change, Words } from "../src/dataset/change";
import type { PolicyName } from "../src/dataset/kinds";

/** One kind of change. Both functions are pure, and `describe` never sees the resource, so it cannot leak a value. */
export interface Rule {
    /** Where a certain finding goes, unless a note says otherwise or the fix has to wait for the bump. */
    policy: PolicyName;
    affects(site: Site, usage: Usage, change: Change): Truth;
    describe(change: Change): Words;
}
