// What `scan`, `check` and `fix` found. It holds names, and never an input's value.
import type { AnyFinding } from "./finding";
import type { Refusal, Repair } from "./repair";
import type { Exemption } from "./settings";

export interface StateLocation {
    urn: string;
    /** Where the program declared the resource, for `parsePosition`. */
    position?: string | undefined;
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

/** One finding at one location. */
export interface Hit<At extends Location = Location> {
    finding: AnyFinding;
    at: At;
    repair?: Repair | Refusal | undefined;
    /** A check makes every hit "open". The config can then exempt it, or disable its policy. */
    state: "open" | "exempted" | "disabled";
    exemption?: Exemption | undefined;
}

/** A file, or a line in it, that may use gcp and was not checked. */
export interface FileProblem {
    file: string;
    line?: number | undefined;
    /** A clause with no full stop, such as "it is not UTF-8". */
    reason: string;
}

/** Writes a name, such as `lifecycleRules[0].condition`, as a program's language does. */
export type Spell = (name: string) => string;
