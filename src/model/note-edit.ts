// The `edit` of a note: what `gcp-upgrade fix` does about the change, or why it does nothing.
import { z } from "zod";

const key = z.string().regex(/^[a-z]\w*(\.[a-z]\w*)*$/);
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const oneEdit = z.strictObject({
    /** `move` is to the `successor`. `nothing` forbids the kind's own edit. */
    do: z.enum(["remove", "move", "nothing"]).optional(),
    /** The value to set, or pairs of an old value and its new one. An object is a block. */
    value: scalar.optional(),
    values: z
        .array(z.tuple([scalar, z.union([scalar, z.record(key, scalar)])]))
        .min(1)
        .optional(),
    /** The edit applies only to these values, and only where these keys beside the input are set, or are not. */
    onlyFor: z.array(scalar).min(1).optional(),
    ifSet: z.array(key).min(1).optional(),
    unlessSet: z.array(key).min(1).optional(),
    /** It applies only where each of these top-level inputs matches its regular expression. */
    where: z.record(key, z.string()).optional(),
    /** The edit would change behavior on today's version, so only `--bump` makes it. */
    withBump: z.literal(true).optional(),
    /** Why there is no edit where this one does not apply. It follows the word "because". */
    because: z
        .string()
        .regex(/^[^A-Z].*[^.]$/)
        .optional(),
    /** Resources of different types that share this name must all get the same value, or none gets one. */
    together: z.string().optional(),
    /**
     * For a removed resource: the id that imports it as its successor, where that is not its own id. `{name}` is a
     * saved output. False where the successor is another kind of object.
     */
    importId: z.union([z.string(), z.literal(false)]).optional(),
});
export type NoteEdit = z.infer<typeof oneEdit>;

/** Of a list, the first that applies is made. */
export const edit = z.union([oneEdit, z.array(oneEdit).min(2)]);
