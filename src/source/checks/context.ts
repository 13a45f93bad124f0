// What the checks of one project share, and what they hand back.

import type { ProgramFacts } from "../../compare/program/facts";
import type { Dataset } from "../../dataset/dataset";
import type { Analyzer } from "../../engine/analyzer";
import type { Refusal, Splice } from "../../fix/splice";
import type { Change } from "../../model/change";
import type { Finding } from "../../model/finding";
import type { SourceFinding } from "../../model/program-result";
import type { Dialect } from "../languages/dialect";
import type { Position } from "../projects/project";
import type { Evaluator } from "../syntax/evaluator";
import type { Span } from "../syntax/syntax";
import type { SavedState } from "./saved-state";

/** For one run of the command. */
export interface Knowledge {
    dataset: Dataset;
    facts: ProgramFacts;
    analyzer: Analyzer;
    /** Kept, because many programs ask about the same type. */
    changesOf(resource: string, from: string, to: string): Change[];
}

export interface Context extends Knowledge {
    evaluator: Evaluator;
    dialect: Dialect;
    state: SavedState;
    /** As the project gives it. */
    version: string | undefined;
    /** Set where the project may be on any release up to this one. */
    newest: string | undefined;
    /** From saved state, where the program is ahead of it. */
    deployedVersion: string | undefined;
    /** One for each stack, where the default provider is the only one. */
    providerConfigs: object[];
    /** The upgrade that is checked, and the release that the program is written against. */
    from: string;
    to: string;
    running: string;
    /** `from` is a guess, so nothing is certain. */
    isGuess: boolean;
}

export interface Repair {
    file: string;
    splices: Splice[];
    needsBump: boolean;
    /** The edit is made with the bump of the manifest, and not by itself. */
    isManifest?: boolean;
}

/** A finding before exemptions. */
export interface Draft extends Omit<SourceFinding, "at" | "fixing" | "project" | "exemption"> {
    at: Span | Position;
    repair: Repair | Refusal;
    /** The resource's type token, for exemptions by URN. */
    type?: string | undefined;
    /** Set where the rules that the pack shares made it. */
    source?: Finding | undefined;
}
