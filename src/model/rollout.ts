// What a scan tells those who run the upgrade: the way to the target, and how far they have come.
import type { ChangeFinding } from "./finding";
import type { StackUnit } from "./report";
import type { Exemption } from "./settings";

export interface Rollout {
    fromVersion: string | undefined;
    advice: TargetAdvice | undefined;
    /** From the oldest release that a stack is on. */
    candidates: Candidate[];
    /** Missing where no stack is behind the target. */
    route: Route | undefined;
    unused: UnusedExemption[];
    /** With `--since`. */
    progress?: FleetProgress | undefined;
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

/** A release that the fleet could move to, with the known bugs that a scan against it would find. */
export interface Candidate {
    version: string;
    bugs: { finding: ChangeFinding; stacks: ReadonlySet<StackUnit> }[];
}

/** Why a release between is needed: it rewrites old state, or it has both a removed resource and its successor. */
export interface StopReason {
    id: string;
    kind: "state" | "successor";
    /** Any release from `from` and before `before` serves. */
    from: string;
    before: string;
}

export interface Stop {
    release: string;
    reasons: StopReason[];
    /** The names of the stacks that need it. The others go straight. */
    stacks: string[];
    /** The ids of known bugs there, where no release that serves is free of them. */
    bugs: string[];
}

export interface Route {
    /** Oldest first. With none, one step is enough. */
    stops: Stop[];
    /** The release, later than the target, that the fixes of these findings need. */
    beyond: { release: string; ids: string[] } | undefined;
}

/** One finding on one resource, as two scans can both name it. */
export interface Tracked {
    id: string;
    stack: string;
    urn: string;
    source?: { file: string; line: number } | undefined;
    exempted?: true | undefined;
}

export interface FleetProgress {
    /** The earlier report's. */
    target: string;
    isFirstVersion: boolean;
    new: Tracked[];
    fixed: Tracked[];
    open: Tracked[];
    /** Gone from the report, but this scan could not have seen them. */
    notRechecked: Tracked[];
}

/** What `--since` needs of an earlier JSON report. */
export interface EarlierReport {
    target: string;
    /** The command's first version wrote it, which had no actions and did not settle findings by saved state. */
    isFirstVersion: boolean;
    stacks: { name: string; file: string }[];
    findings: EarlierFinding[];
}

export interface EarlierFinding extends Tracked {
    policy: string;
    release: string | undefined;
    /** It asked for nothing. */
    isIdle: boolean;
    /** Only a rehearsal can show it. */
    needsRehearsal: boolean;
}

export interface UnusedExemption {
    /** Its place in the config's `exemptions`. */
    index: number;
    exemption: Exemption;
    /** False where its URN names a stack that this scan did not read, so that it may well be in use. */
    stackScanned: boolean;
}
