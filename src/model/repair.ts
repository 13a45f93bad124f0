// An edit to a file's text or the reason why there is none.
import type { Scalar } from "./facts";

export interface Splice {
    start: number;
    end: number;
    text: string;
}

export const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
export const remove = (start: number, end: number): Splice => ({ start, end, text: "" });
export const replace = ({ start, end }: Omit<Splice, "text">, text: string): Splice => ({ start, end, text });

/** Its splices are made together or not at all. */
export interface Repair {
    file: string;
    splices: Splice[];
    needsBump: boolean;
    /** The variables that lose a use. Two such edits at once could leave one with none. */
    frees?: object[];
    /** The value that it gives to an input that was unset. */
    adds?: unknown;
}

/** Why no edit is made. `reason` follows the word "because". */
export class Refusal {
    constructor(
        readonly reason: string,
        /** Set where an answer to this decision would be written. */
        readonly decision?: Decision,
    ) {}
}

/** An unset input whose value is the user's choice. */
export interface Decision {
    id: string;
    type: "bool" | "int" | "number" | "string";
    /** The values that the provider accepts, where it has a list. */
    allowed: Scalar[] | undefined;
    /** The value that keeps today's behavior, and the target's default. */
    old: Scalar | undefined;
    new: Scalar | undefined;
    /** The input arrives with the target. */
    needsBump: boolean;
}

/** `now` is an edit that `fix` makes, and `bump` one that `fix --bump` makes. */
export type Fixing = { when: "now" | "bump" } | { when: "never"; reason: string };
