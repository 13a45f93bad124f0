// An edit to a file's text, or the reason why there is none.

export interface Splice {
    start: number;
    end: number;
    text: string;
    /** The variables that lose a use. Two such edits at once could leave one with none. */
    frees?: object[];
}

export interface Repair {
    file: string;
    splices: Splice[];
    needsBump: boolean;
    /** The edit is made with the bump of the manifest, and not by itself. */
    isManifest?: boolean;
}

/** Why no edit is made. `reason` follows the word "because". */
export class Refusal {
    constructor(readonly reason: string) {}
}
