// What the Pulumi Cloud console shows. A description also heads each violation, so it stays one short line.
import type { Policy } from "@pulumi/policy";
import type { PolicyName } from "../src/model/policies";

type Details = Omit<Policy, "name">;

export const TAGS = ["gcp", "upgrade"];

export const POLICY_DETAILS: Record<PolicyName, Details> = {
    "replacement-risk": {
        displayName: "Replacement risk",
        description: "The upgrade alone can replace or delete this resource.",
        severity: "critical",
        tags: [...TAGS, "data-loss"],
        remediationSteps: "Apply the fix in the message on today's version, and deploy it before you upgrade.",
    },
    "breaking-change": {
        displayName: "Breaking change",
        description: "This fails on the target version, and can be fixed today.",
        severity: "high",
        tags: [...TAGS, "breaking"],
        remediationSteps: "Apply the fix in the message, in the order it gives. Or exempt the finding, with a reason.",
    },
    "breaking-change-on-bump": {
        displayName: "Breaking change, fixed with the bump",
        description: "This fails on the target version, and the fix ships with the bump.",
        severity: "high",
        tags: [...TAGS, "breaking"],
        remediationSteps:
            "Apply the fix in the change that bumps the version. Keep this policy advisory: nobody can fix it sooner.",
    },
    "known-bad-release": {
        displayName: "Known-bad release",
        description: "The target version has a known bug for this resource.",
        severity: "high",
        tags: [...TAGS, "regression"],
        remediationSteps: "Choose the fixed release that the message names, or a later one.",
    },
    "behavior-change": {
        displayName: "Behavior change",
        description: "This resource can behave differently on the target version.",
        severity: "medium",
        tags: [...TAGS, "behavior"],
        remediationSteps: "Set the input as the message says, to keep today's behavior or to accept the new one.",
    },
    "computed-value": {
        displayName: "Computed value",
        description: "The API starts or stops filling in an unset input.",
        severity: "low",
        tags: [...TAGS, "behavior"],
        remediationSteps:
            "Follow the message. Do not pin an input that becomes computed: that can force a replacement.",
    },
    deprecation: {
        displayName: "Deprecation",
        description: "Something in use is deprecated on the target version.",
        severity: "low",
        tags: [...TAGS, "deprecation"],
        remediationSteps: "Plan a move to the successor before the next major release.",
    },
    coverage: {
        displayName: "Coverage",
        description: "Something could not be checked.",
        severity: "medium",
        tags: [...TAGS, "coverage"],
        remediationSteps: "Remove the cause that the message names. Until then, do not take silence as a pass.",
    },
};
