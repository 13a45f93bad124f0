/** Which end of the upgrade a version is. */
type End = { end: "from" | "to"; version: string };

export type StateFault = "no-cli" | "timeout" | "failed" | "other-stack";

export interface VersionGaps {
    "version-missing": { assumed: string };
    "version-older": End & { oldest: string };
    "version-newer": End & { newest: string };
    /** Changes that show in `ceiling` count as possible. */
    "version-not-indexed": End & { floor: string; ceiling: string | undefined };
    "version-unknown": { end: "from" | "to" };
    "already-at-target": { version: string };
    downgrade: { version: string; target: string; checkedFrom: string | undefined };
    "from-unused": { version: string; fromVersion: string };
    /** `fallback`: the program's own versions were checked from. */
    "state-unreadable": { cause: StateFault; fallback: boolean };
}
