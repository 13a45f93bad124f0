// What `diff` lists.

import type { Evidence } from "./change";
import { type Action, POLICIES } from "./policies";

/** Worst first: the policies, then what raises no finding. */
export const CONSEQUENCES = [
    ...POLICIES.filter((policy) => policy !== "coverage"),
    "output",
    "import",
    "rename",
    "addition",
] as const;

export interface Difference {
    resource: string;
    /** "" for the whole resource. */
    path: string;
    kind: string;
    consequence: (typeof CONSEQUENCES)[number];
    release: string;
    /** A sentence. */
    summary: string;
    /** The rest is there only for a change that can raise a finding. */
    id?: string;
    action?: Action;
    certain?: boolean;
    /** The source that shows it skips releases, so it can lie just outside this upgrade. */
    undated?: boolean;
    evidence?: Evidence[];
    before?: unknown;
    after?: unknown;
}

/** Its subject is a function, a resource whose type is renamed, a module, or `python` or `pulumi`. */
export type ProgramDifference = Omit<Difference, "resource"> & { subject: string };
