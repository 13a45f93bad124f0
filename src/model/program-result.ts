// What `fix` can do about a finding, and what it did.
import type { FileProblem, ProgramUnit, Report } from "./report";

export type { FileProblem };

/** `now` is an edit that `fix` makes, and `bump` one that `fix --bump` makes. `reason` says why there is none. */
export type Fixing = { when: "now" | "bump" } | { when: "never"; reason: string };

export interface FixResult {
    /** The check of the programs as they are after the edits. */
    after: Report<ProgramUnit>;
    isBump: boolean;
    isDryRun: boolean;
    /** One for each finding that an edit removed. */
    fixed: { id: string; file: string }[];
    changedFiles: string[];
    /** `newest` is set where the new range lets the install pick a later release than the target. */
    installs: { command: string; dir: string; newest?: string | undefined }[];
    /** What the bump leaves to a person, apart from findings. */
    left: FileProblem[];
}
