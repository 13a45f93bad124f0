/** The policies that report findings, worst first. */
export const POLICIES = [
    "replacement-risk",
    "breaking-change",
    "breaking-change-on-bump",
    "known-bad-release",
    "behavior-change",
    "computed-value",
    "deprecation",
    "coverage",
] as const;
export type PolicyName = (typeof POLICIES)[number];

/** The policies whose findings must be fixed before an upgrade. */
export const BLOCKING: readonly PolicyName[] = [
    "replacement-risk",
    "breaking-change",
    "breaking-change-on-bump",
    "known-bad-release",
];

/** The policies that guard a bump. There, only an exemption with `onBump` lifts them. */
export const GUARDED: readonly PolicyName[] = ["replacement-risk", "breaking-change"];

/** What a finding asks of the user, most urgent first. */
export const ACTIONS = ["fix", "decide", "none"] as const;
export type Action = (typeof ACTIONS)[number];
