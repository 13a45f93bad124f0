// What a scan keeps of its files, and what the reports print. It holds names, and never an input's value.

import type { Finding, OutputFinding } from "./finding";
import type { Action, PolicyName } from "./policies";
import type { OutcomeCounts } from "./rehearsal";
import type { Candidate, Progress, Route, UnusedExemption } from "./rollout";
import type { Exemption } from "./settings";

export type StackStatus = "needs-fixes" | "not-fully-checked" | "review" | "ready" | "at-target" | "no-gcp";

export interface StackResult {
    /** `project/stack`, or the file where that would not tell the stacks apart. */
    name: string;
    /** For a stack from a backend, its full name there. */
    file: string;
    status: StackStatus;
    /** False if anything in it could not be checked, whatever its status. */
    complete: boolean;
    resources: number;
    /** The recorded gcp provider versions. */
    versions: string[];
    /** Unexempted findings, by policy. */
    counts: Partial<Record<PolicyName, number>>;
    actions: Partial<Record<Action, number>>;
    /** How many of them would have to be fixed if they were certain. */
    possiblyBlocking: number;
    exempted: number;
    /** How many resources the first preview updates only because they gain these inputs. */
    harmlessUpdates?: { resources: number; inputs: string[] };
    /** What the target's plugin did with its resources. */
    rehearsal?: OutcomeCounts;
}

export interface Subject {
    /** Missing for a finding about the config, whose `urn` is empty. */
    stack?: StackResult;
    urn: string;
    position?: string | undefined;
}

/** One finding, and every resource that has exactly it. */
export interface Hits<Found = Finding> {
    finding: Found;
    subjects: Subject[];
}

export interface UsedSubject extends Subject {
    /** The URNs of the resources that depend on it. */
    dependents: string[];
}

export interface OutputRisk {
    resource: string;
    findings: OutputFinding[];
    subjects: UsedSubject[];
}

export interface TargetAdvice {
    /** `later` if it is in the target's major line, else `earlier`, else `later`. */
    recommended: string | undefined;
    /** The nearest releases on each side that no known bug in these resources rules out. */
    earlier: string | undefined;
    later: string | undefined;
    /** The ids of bugs in the target that have no fixed release, and so are in `later` too. */
    unfixed: string[];
}

export interface ScanResult {
    /** 2 if anything could not be checked, else 1 if a finding is in `failOn`. */
    exitCode: 0 | 1 | 2;
    target: string;
    fromVersion: string | undefined;
    /** The newest release measured on the provider, if the target is beyond it. */
    measuredUpTo: string | undefined;
    /** The target's plugin was asked too. */
    rehearsed: boolean;
    failOn: PolicyName[];
    stacks: StackResult[];
    findings: Hits[];
    exempted: (Hits<Finding | OutputFinding> & { exemption: Exemption })[];
    /** How many findings of each disabled policy are left out. */
    disabled: Partial<Record<PolicyName, number>>;
    outputs: OutputRisk[];
    advice: TargetAdvice | undefined;
    /** From the oldest release that a stack starts on. */
    candidates: Candidate[];
    /** Missing where no stack is behind the target. */
    route: Route | undefined;
    unused: UnusedExemption[];
    /** With `--since`. */
    progress?: Progress | undefined;
    unreadable: FileProblem[];
    skipped: string[];
}

export interface FileProblem {
    file: string;
    cause: string;
}
