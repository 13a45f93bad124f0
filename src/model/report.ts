// What `scan`, `check` and `fix` found. It holds names, and never an input's value.
import type { AnyFinding, Finding } from "./finding";
import type { PolicyName } from "./policies";
import type { OutcomeCounts } from "./rehearsal";
import type { Fixing } from "./repair";
import type { Rollout } from "./rollout";
import type { Exemption } from "./settings";

export interface StateLocation {
    /** Empty for a finding about the config. */
    urn: string;
    /** Where the program declared the resource, for `parsePosition`. */
    position?: string | undefined;
    /** For an output that changes: the URNs of the resources that may read it. */
    dependents?: string[];
}

export interface SourceLocation {
    /** Absolute. Lines and columns count from 1. */
    file: string;
    line: number;
    column: number;
    /** The resource's type token, and its name in Pulumi where that is a constant. */
    type?: string | undefined;
    resource?: string | undefined;
}

export type Location = StateLocation | SourceLocation;

/** A line of source with its values masked, and the part of it to underline. */
export interface Excerpt {
    text: string;
    start: number;
    length: number;
}

/** One finding at one location. */
export interface Hit<At extends Location = Location> {
    finding: AnyFinding;
    at: At;
    /**
     * A check makes every hit "open". The config can then exempt it, or disable its policy. One in source that only
     * saved state can confirm "needs-state", and a single coverage finding stands for all of those.
     */
    state: "open" | "exempted" | "disabled" | "needs-state";
    exemption?: Exemption | undefined;
    /** These two are only for a hit in source. */
    fixing?: Fixing;
    excerpt?: Excerpt | undefined;
}

/** A file, or a line in it, that may use gcp and was not checked. */
export interface FileProblem {
    file: string;
    line?: number | undefined;
    /** A clause with no full stop, such as "it is not UTF-8". */
    reason: string;
    /** Reading it was not tried. JSON lists these apart. */
    isSkipped?: boolean;
}

/** Writes a name, such as `lifecycleRules[0].condition`, as a program's language does. */
export type Spell = (name: string) => string;

/** Worst first. */
export const STATUSES = ["needs-fixes", "not-fully-checked", "review", "ready", "at-target", "no-gcp"] as const;
export type Status = (typeof STATUSES)[number];

interface UnitOf<At extends Location> {
    name: string;
    /** A stack's state file or its full name in a backend, or the file that marks a program. */
    file: string;
    /** The releases that it is upgraded from. */
    versions: string[];
    isAtTarget: boolean;
    /** How many gcp resources or calls it has. */
    size: number;
    hits: Hit<At>[];
    unread: FileProblem[];
    /** The resource types whose saved state the upgrade converts, which no older release can undo. */
    migratesState: string[];
}

export interface StackUnit extends UnitOf<StateLocation> {
    kind: "stack";
    /** How many resources the first preview updates only because they gain these inputs. */
    harmlessUpdates?: { resources: number; inputs: string[] } | undefined;
    /** What the target's plugin did with its resources. */
    rehearsal?: OutcomeCounts | undefined;
}

export interface ProgramUnit extends UnitOf<SourceLocation> {
    kind: "program";
    dir: string;
    runtime: string;
    /** A bare major line can mean another release in its registry than in the report. */
    target: string | undefined;
    /** The file that gave its version. */
    origin: string | undefined;
    /** The manifest's line that bumps the version, if this change is the bump. */
    bumpedAt?: SourceLocation | undefined;
    /** How many of its calls have inputs that could not all be read. */
    unresolved: number;
    /** Outputs of saved resources that change, and that the program does not read. */
    unreadOutputs: string[];
    notes: string[];
    /** What is reported under a library, in code that this program runs. It counts towards this program's status too. */
    imported?: Pick<ProgramUnit, "hits" | "unread">;
    /** For the names in a message about a resource type or a function. */
    spellerFor(subject: string): Spell | undefined;
}

/** What gets a status: a stack or a program. */
export type Unit = StackUnit | ProgramUnit;

export interface Report<Of extends Unit = Unit> {
    kind: Of["kind"];
    target: string;
    failOn: PolicyName[];
    units: Of[];
    /** Findings about the config. */
    notices: readonly Finding[];
    /** What belongs to no unit, and could not be read. */
    unread: FileProblem[];
    /** What was left out on purpose, such as a backup of a stack. It does not affect the verdict. */
    skipped: FileProblem[];
    /** The newest release that was measured on the provider, if the target is past it. */
    measuredUpTo: string | undefined;
    /** Only a scan has this. */
    rollout?: Rollout;
}
