/** Which end of the upgrade a version is. */
type End = { end: "from" | "to"; version: string };

export interface StateFault {
    cause: "no-cli" | "timeout" | "failed" | "too-large" | "other-stack";
    httpStatus?: string | undefined;
}

export interface VersionGaps {
    "version-missing": { assumed: string };
    "version-older": End & { oldest: string };
    "version-newer": End & { newest: string };
    /** Changes that show in `ceiling` count as possible. */
    "version-not-indexed": End & { floor: string; ceiling: string | undefined };
    "version-unknown": { end: "from" | "to" };
    "version-unmeasured": { version: string; measured: string };
    /** `known` is the last release that the dataset can speak for. */
    "major-unknown": { version: string; known: string };
    "already-at-target": { version: string; mayBeBump: boolean };
    downgrade: { version: string; target: string; checkedFrom?: string | undefined };
    "from-unused": { version: string; fromVersion: string };
    "state-unreadable": StateFault;
    "backend-assumed": unknown;
    "bump-unfinished": { version: string };
    "state-migrated": unknown;
}
