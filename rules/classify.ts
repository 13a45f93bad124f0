// The last step: an impact gets its id, its policy and its message.

import type { Change, OutputChange } from "../src/model/change";
import type { ChangeFinding, Impact, OutputFinding } from "../src/model/finding";
import { formatId, idOf } from "../src/model/ids";
import type { Action, PolicyName } from "../src/model/policies";
import { BLOCKING } from "../src/model/policies";
import type { Versions } from "../src/model/versions";
import { isBefore } from "../src/model/versions";
import { ruleFor } from "./index";
import { code, outputPhrase } from "./phrases";
import { harmlessMessageFor, messageFor } from "./wording";

const POLICY_OF = { breaks: "breaking-change", replaces: "replacement-risk", behavior: "behavior-change" } as const;

export interface Mode {
    /** A possible break or replacement goes where a certain one does. */
    strict?: boolean;
    /** The deploy itself takes this step, so no fix has to wait for it. */
    isBump?: boolean;
}

export function findingFor(impact: Impact, { strict, isBump }: Mode = {}): ChangeFinding {
    const { change, versions, doubt } = impact;
    const action = impact.isHarmless ? "none" : actionOf(change);
    // A value that may be the default may also be the fix, typed out, and that deploy must pass even under `strict`.
    const isSure = !doubt || (!!strict && doubt.kind !== "maybe-default");
    const policyIf = (certain: boolean): PolicyName =>
        isBump ? policyInBump(change, certain) : policyOf(change, versions, certain);
    const usual = policyIf(isSure);
    const policy = action === "none" && BLOCKING.includes(usual) ? "behavior-change" : usual;
    return {
        ...impact,
        type: "change",
        id: idOf(change),
        policy,
        action,
        possiblyBlocking: action !== "none" && policy !== policyIf(true),
        message: action === "none" ? harmlessMessageFor(impact) : messageFor(impact),
    };
}

export function actionOf(change: Change): Action {
    if (change.note?.action) return change.note.action;
    if (BLOCKING.includes(ownPolicyOf(change))) return "fix";
    const usual = ruleFor(change).action(change);
    return usual === "fix" || change.consequence ? "decide" : usual;
}

export function outputFinding(resource: string, output: OutputChange): OutputFinding {
    const { kind, path, release } = output;
    return {
        type: "output",
        resource,
        output,
        id: formatId({ kind, resource, path, version: undefined }),
        policy: "behavior-change",
        action: "decide",
        message: `The output ${code(path)} ${outputPhrase(output)} in ${release}. Search the program for a read of it.`,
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

/** A known bug has a policy of its own, whatever it does. */
export function isReplacement(change: Change): boolean {
    return change.consequence === "replaces" || ownPolicyOf(change) === "replacement-risk";
}

function policyInBump(change: Change, certain: boolean): PolicyName {
    const policy = isReplacement(change) ? "replacement-risk" : ownPolicyOf(change);
    return certain || !BLOCKING.includes(policy) ? policy : "behavior-change";
}

function mustWait(change: Change, from: string): boolean {
    return (change.kind === "default-changed" && !!change.newInput) || isBefore(from, change.remedy?.since ?? from);
}
