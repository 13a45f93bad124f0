import type { Inconclusive } from "./rehearsal";

/** Which end of the upgrade a version is. */
type End = { end: "from" | "to"; version: string };

export type StateFault = "no-cli" | "timeout" | "failed" | "other-stack";

/** What each kind of gap knows. None of it comes from a resource's inputs. */
interface DetailsByKind {
    "version-missing": { assumed: string };
    "version-older": End & { oldest: string };
    "version-newer": End & { newest: string };
    /** Changes that show in `ceiling` count as possible. */
    "version-not-indexed": End & { floor: string; ceiling: string | undefined };
    "already-at-target": { version: string };
    downgrade: { version: string; target: string; checkedFrom: string | undefined };
    "version-unknown": { end: "from" | "to" };
    /** `fallback`: the program's own versions were checked from. */
    "state-unreadable": { cause: StateFault; fallback: boolean };
    "unknown-resource": { resource: string | undefined };
    "unknown-value": { resource: string; path: string; checks: number };
    "rehearsal-inconclusive": { resource: string; cause: Inconclusive };
    "data-damaged": { problem: string };
    "data-missing": { problem: string };
    "language-unread": { runtime: string };
    "rule-failed": { resource: string; path: string; step: string; error: string };
    "library-mismatch": unknown;
    "settings-disabled": unknown;
    /** `target` is missing if nothing was checked. */
    "settings-invalid": { faults: string[]; target: string | undefined };
    "settings-weakened": unknown;
    "from-unused": { version: string; fromVersion: string };
    "variable-unused": { target: string };
    "exemption-expired": { index: number; id: string | undefined; expires: string };
    "exemption-invalid": { index: number; id: string | undefined; problem: string };
}

export type GapKind = keyof DetailsByKind;
export type GapOf<Kind extends GapKind> = { [One in Kind]: { kind: One } & DetailsByKind[One] }[Kind];
/** Something that could not be checked, or a setting that did not do what it says. */
export type Gap = GapOf<GapKind>;
