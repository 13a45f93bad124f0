import type { GapScope, Loss } from "../../src/model/finding";
import type { GapKind, GapOf } from "../../src/model/gap";
import type { PolicyName } from "../../src/model/policies";

export interface GapRule<Kind extends GapKind> {
    scope: GapScope;
    /** In place of `coverage`. */
    policy?: PolicyName;
    /** Set where the id ends in `@<version>`. */
    versioned?: true;
    loss(gap: GapOf<Kind>): Loss;
    message(gap: GapOf<Kind>): string;
    /** For `explain`, which has only the id. */
    meaning: string;
    fix: string;
}

export type GapRules<Kinds extends GapKind> = { [Kind in Kinds]: GapRule<Kind> };
