/** The first part of a finding id, for changes. One rule in rules/ and one section in docs/rules.md each. */
export const CHANGE_KINDS = [
    "resource-removed",
    "input-removed",
    "input-renamed",
    "input-read-only",
    "input-required",
    "type-changed",
    "shape-changed",
    "value-removed",
    "validation",
    "default-changed",
    "became-computed",
    "no-longer-computed",
    "forces-replacement",
    "became-unordered",
    "behavior",
    "deprecated",
    "known-bad-release",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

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
