// What `check` and `fix` found in programs, for the reports to print. It holds names, and never an input's value.
import type { Action, PolicyName } from "./policies";
import type { FileProblem } from "./report";
import type { Exemption } from "./settings";

export type { FileProblem };

/** `now` is an edit that `fix` makes, and `bump` one that `fix --bump` makes. `reason` says why there is none. */
export type Fixing = { when: "now" | "bump" } | { when: "never"; reason: string };

export interface SourceFinding {
    id: string;
    policy: PolicyName;
    action: Action;
    message: string;
    certain: boolean;
    /** The answer is missing or rests on a guess. */
    unchecked?: boolean | undefined;
    /** Some checks could not run. */
    partial?: boolean | undefined;
    /** Missing for a finding about the config. */
    project?: string | undefined;
    at: { file: string; line: number; column: number } | undefined;
    /** The resource's name in Pulumi, where it is a constant. */
    resource?: string | undefined;
    /** With wire names and list indices. */
    place?: string | undefined;
    release?: string | undefined;
    link?: string | undefined;
    fixing: Fixing;
    exemption?: Exemption | undefined;
}

export type ProjectStatus = "needs-fixes" | "not-fully-checked" | "review" | "ready" | "at-target" | "no-gcp";

export interface ProjectResult {
    name: string;
    /** Its Pulumi.yaml. */
    file: string;
    dir: string;
    runtime: string;
    status: ProjectStatus;
    /** The release that the upgrade was checked from, and the file that gave it. */
    from: string | undefined;
    origin: string | undefined;
    /** Resources and function calls, and how many of them have inputs that could not all be read. */
    calls: number;
    unresolved: number;
    /** Outputs of saved resources that change, and that the program does not read. */
    unreadOutputs: string[];
    notes: string[];
}

export interface ProgramResult {
    target: string;
    failOn: PolicyName[];
    exitCode: 0 | 1 | 2;
    projects: ProjectResult[];
    findings: SourceFinding[];
    exempted: SourceFinding[];
    /** How many findings of each disabled policy are left out. */
    disabled: Partial<Record<PolicyName, number>>;
    unreadable: FileProblem[];
    skipped: FileProblem[];
}

export interface FixResult {
    /** The check of the programs as they are after the edits. */
    after: ProgramResult;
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
