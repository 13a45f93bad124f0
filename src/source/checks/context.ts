// What the checks of one project share.

import type { ProgramFacts } from "../../compare/program/facts";
import type { Dataset } from "../../dataset/dataset";
import type { Analyzer } from "../../engine/analyzer";
import type { Change } from "../../model/change";
import type { Dialect } from "../languages/dialect";
import type { Callers } from "../syntax/callers";
import type { Evaluator } from "../syntax/evaluator";
import type { SavedState } from "./saved-state";
import type { ProjectVersions } from "./versions";

export interface Context extends ProjectVersions {
    dataset: Dataset;
    facts: ProgramFacts;
    analyzer: Analyzer;
    changesOf(resource: string, from: string, to: string): Change[];
    evaluator: Evaluator;
    callers: Callers;
    dialect: Dialect;
    state: SavedState;
    /** One for each stack, where the default provider is the only one. */
    providerConfigs: object[];
    /** The upgrade that is checked, and the release that the program is written against. */
    from: string;
    to: string;
    running: string;
    /** `from` is a guess, so nothing is certain. */
    isGuess: boolean;
}
