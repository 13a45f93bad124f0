// A finding holds nothing of one resource but places, so equal findings are one shared object.
import type { Change, OutputChange } from "./change";
import type { Doubt } from "./doubt";
import type { Gap } from "./gap";
import type { Action, PolicyName } from "./policies";
import type { ProgramChange } from "./program-change";
import type { Versions } from "./versions";

/** How a change touches a resource. Policy and wording are derived from this alone. */
export interface Impact {
    readonly change: Change;
    readonly versions: Versions;
    /** With list indices. Empty for the whole resource. */
    readonly places: readonly string[];
    readonly doubt?: Doubt | undefined;
    /** `ignoreChanges` covers a place, or part of it. */
    readonly isIgnored?: boolean | undefined;
    /** The change is real here, but a note's `mattersWhen` does not hold. */
    readonly isHarmless?: boolean | undefined;
    /** The program reads the resource with `.get()`. */
    readonly isRead?: boolean | undefined;
}

interface FindingBase {
    readonly id: string;
    readonly policy: PolicyName;
    readonly action: Action;
    /** For people only, and without the id. */
    readonly message: string;
}

export interface ChangeFinding extends Impact, FindingBase {
    readonly type: "change";
    /** It would block if it were certain, and its policy does not. */
    readonly possiblyBlocking: boolean;
}

/** How much of the verdict a gap costs: nothing, some checks, or so much that the rest is a guess. */
export type Loss = "none" | "partial" | "unchecked";
/** What causes a gap. One of the stack or of the config is reported once, and one of the config cannot be exempted. */
export type GapScope = "resource" | "stack" | "config";

export interface GapFinding extends FindingBase {
    readonly type: "gap";
    readonly gap: Gap;
    readonly loss: Loss;
    readonly scope: GapScope;
}

export type Finding = ChangeFinding | GapFinding;

/** An output that changes, on a resource that another depends on. State does not say whether it is read. */
export interface OutputFinding extends FindingBase {
    readonly type: "output";
    readonly resource: string;
    readonly output: OutputChange;
}

/** A change to a function, an output, a class or the package, which only a program's source shows. */
export interface ProgramFinding extends FindingBase {
    readonly type: "program";
    readonly change: ProgramChange;
    readonly places: readonly string[];
    readonly doubt?: { kind: "unknown-value" | "unknown-use" | "version-guessed" } | undefined;
    readonly possiblyBlocking: boolean;
}

/** The pack sees only a `Finding`. The command finds the other two kinds as well. */
export type AnyFinding = Finding | OutputFinding | ProgramFinding;

export function isUnchecked(finding: AnyFinding): boolean {
    return finding.type === "gap" && finding.loss === "unchecked";
}

export function isPossiblyBlocking(finding: AnyFinding): boolean {
    return "possiblyBlocking" in finding && finding.possiblyBlocking;
}

export function isCertain(finding: AnyFinding): boolean {
    return !("doubt" in finding && finding.doubt);
}

/** With wire names and list indices. */
export function placeOf(finding: AnyFinding): string | undefined {
    return "places" in finding ? finding.places[0] : undefined;
}

/** Of several findings with one id, the heaviest is reported: one that asks for something, then a certain one. */
export function weightOf(finding: AnyFinding): number {
    if (finding.type === "gap") return Number(isUnchecked(finding));
    return (finding.action === "none" ? 0 : 2) + Number(isCertain(finding));
}
