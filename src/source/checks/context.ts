// What the checks of one project share.

import type { ProgramFacts } from "../../compare/program/facts";
import type { Dataset } from "../../dataset/dataset";
import type { Analyzer } from "../../engine/analyzer";
import type { Change } from "../../model/change";
import type { Dialect } from "../languages/dialect";
import type { Evaluator } from "../syntax/evaluator";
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
