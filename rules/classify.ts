// The last step: an impact gets its id, its policy and its message.

import type { Change } from "../src/model/change";
import type { ChangeFinding, Impact } from "../src/model/finding";
import { idOf } from "../src/model/ids";
import type { PolicyName } from "../src/model/policies";
import type { Versions } from "../src/model/versions";
import { isBefore } from "../src/model/versions";
import { ruleFor } from "./index";
import { messageFor } from "./wording";

const POLICY_OF = { breaks: "breaking-change", replaces: "replacement-risk", behavior: "behavior-change" } as const;

/** With `strict`, a possible break or replacement goes where a certain one does. */
export function findingFor(impact: Impact, strict = false): ChangeFinding {
    const { change, versions, doubt } = impact;
    const policy = policyOf(change, versions, strict || !doubt);
    return {
        ...impact,
        type: "change",
        id: idOf(change),
        policy,
        possiblyBlocking: policy !== policyOf(change, versions, true),
        message: messageFor(impact),
    };
}

/** The policy of a change that is certain, and can be fixed today. */
export function ownPolicyOf(change: Change): PolicyName {
    const usual = ruleFor(change).policy;
    return change.consequence && usual !== "known-bad-release" ? POLICY_OF[change.consequence] : usual;
}

export function policyOf(change: Change, { from }: Versions, certain: boolean): PolicyName {
    const policy = ownPolicyOf(change);
    if (policy !== "breaking-change" && policy !== "replacement-risk") return policy;
    if (!certain) return "behavior-change";
    // Both can be mandatory, so neither may hold what cannot be fixed today.
    return mustWait(change, from) ? "breaking-change-on-bump" : policy;
}

function mustWait(change: Change, from: string): boolean {
    return (change.kind === "default-changed" && !!change.newInput) || isBefore(from, change.remedy?.since ?? from);
}
