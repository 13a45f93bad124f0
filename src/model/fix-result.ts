// What a run of `fix` does, and what it leaves.
import type { Decision } from "./repair";
import type { FileProblem, ProgramUnit, Report } from "./report";

export interface FixPlan {
    /** The check of the programs as they are after the edits. */
    after: Report<ProgramUnit>;
    /** One for each finding that got an edit. */
    fixed: { id: string; file: string }[];
    held: HeldBump[];
    decisions: OpenDecision[];
    removals: Removal[];
    installs: Install[];
    /** What stays on an older release after the bump. */
    reminders: FileProblem[];
}

export interface FixResult extends FixPlan {
    isDryRun: boolean;
    changedFiles: string[];
    /** The same command with the answers that were typed, if any were. */
    replay: string | undefined;
}

/** A version change that was not made, or that `--force` made anyway. */
export interface HeldBump {
    /** The manifests. */
    files: string[];
    causes: FileProblem[];
    isForced: boolean;
    /** The target is not a known release. */
    isUnknown: boolean;
}

export interface OpenDecision extends Decision {
    message: string;
    places: number;
}

/** A resource whose type the target removes. */
export interface Removal {
    id: string;
    name: string | undefined;
    project: string;
    file: string;
    line: number;
    /** It has the option `retainOnDelete`. */
    isRetained: boolean;
    /** From saved state. */
    deployed: { stack: string; id: string | undefined; importId: string | undefined }[];
    /** `since` is set where today's version lacks it. `canImport` is false where it is another kind of object. */
    successor: { name: string; token: string; since: string | undefined; canImport: boolean } | undefined;
}

export interface Install {
    command: string;
    dir: string;
    /** Set where the new range lets the install pick a later release than the target. */
    newest?: string | undefined;
}
