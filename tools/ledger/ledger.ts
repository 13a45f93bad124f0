// The ledger holds a verdict on each of upstream's bug fixes. docs/maintainers/ledger.md says what the verdicts mean.
import { readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { errorText, InputError } from "../../src/model/errors";
import { ROOT } from "../paths";

export const LEDGER_FILE = path.join(ROOT, "ledger", "bug-fixes.json");

const commit = z.string().regex(/^[0-9a-f]{10,40}$/);
const judged = {
    key: z.string().regex(/^\d+\.\d+\.\d+#(\d+|unlinked)(\/\d+)?$/),
    version: z.string().regex(/^\d+\.\d+\.\d+$/),
    reason: z.string().min(1),
    /** Left out where the commit was not at hand, as when the entry links to another repository. */
    fixCommit: commit.optional(),
};
const entry = z.discriminatedUnion("verdict", [
    z.strictObject({
        ...judged,
        verdict: z.literal("regression"),
        faultyCommit: commit,
        /** Each is `kind:resource.path@since`, with any one of the note's resources and paths. */
        notes: z.array(z.string()).min(1),
    }),
    z.strictObject({
        ...judged,
        verdict: z.enum(["older", "new-feature", "api", "unshipped", "harmless", "function", "no-fault"]),
        faultyCommit: commit.optional(),
    }),
]);
const ledger = z.strictObject({ labelledBy: z.literal("model"), entries: z.array(entry) });

export type LedgerEntry = z.infer<typeof entry>;

export function readLedger(file: string = LEDGER_FILE): LedgerEntry[] {
    try {
        return ledger.parse(JSON.parse(readFileSync(file, "utf8"))).entries;
    } catch (error) {
        const problem = error instanceof z.ZodError ? z.prettifyError(error) : errorText(error);
        throw new InputError(`Cannot use the ledger ${file}: ${problem}`);
    }
}
