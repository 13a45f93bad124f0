// The `edit` of a note.
import { z } from "zod";

const path = z.string().regex(/^[a-z]\w*(\.[a-z]\w*)*$/);
const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const edit = z.strictObject({
    /** `move` is to the `successor`. `nothing` forbids the kind's own edit. */
    do: z.enum(["remove", "move", "nothing"]).optional(),
    /** The value to set, or pairs of an old value and its new one. `{}` is an empty block. */
    value: scalar.optional(),
    values: z
        .array(z.tuple([scalar, z.union([scalar, z.strictObject({})])]))
        .min(1)
        .optional(),
    /** There is no edit for another value than these, nor where one of these keys is set beside the input. */
    onlyFor: z.array(scalar).min(1).optional(),
    unlessSet: z.array(path).min(1).optional(),
    /** The edit would change behavior on today's version, so only `--bump` makes it. */
    withBump: z.literal(true).optional(),
});
