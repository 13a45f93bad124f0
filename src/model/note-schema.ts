// Tests and maintainers validate notes with this. The pack imports only its types: zod is slow to load.
import { z } from "zod";
import { CHANGE_KINDS } from "./change";
import { FORMAT_VERSION } from "./facts";
import { edit } from "./note-edit";

const version = z.string().regex(/^\d+\.\d+\.\d+$/);
const path = z.string().regex(/^[a-z]\w*(\.[a-z]\w*)*$/);
const resource = z.string().regex(/^([a-z]\w*\.[A-Z]\w*|Provider|\*)$/);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const sentence = z.string().regex(/\.$/, "must end with a full stop");
const oneOrMore = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1)]);

/** `path` is a full path, and defaults to the note's own. "" is the resource. In a list it means the note's own item. */
const at = {
    path: path.or(z.literal("")).optional(),
    /** Where to look, if not in the inputs: the resource's saved state, or its provider's config. */
    in: z.enum(["outputs", "savedInputs", "provider"]).optional(),
};
const test = z.union([
    /** Whether the user wrote it. A value that the provider filled in is unset. */
    z.strictObject({ ...at, is: z.enum(["set", "unset"]) }),
    /** Whether it holds anything but null, `""`, `false`, `0`, or an empty list, map or block. */
    z.strictObject({ ...at, hasValue: z.literal(true) }),
    /** These five see filled-in defaults too, and hold if any item of a list or value of a map passes. */
    z.strictObject({ ...at, oneOf: z.array(scalar).min(1) }),
    z.strictObject({ ...at, matches: z.string() }),
    z.strictObject({ ...at, above: z.number() }),
    z.strictObject({ ...at, startsWithValueOf: path }),
    z.strictObject({ ...at, hasSegmentOf: path }),
    z.strictObject({ ...at, keyMatches: z.string() }),
    z.strictObject({ ...at, minItems: z.number().int().nonnegative() }),
    z.strictObject({ ...at, hasDuplicates: z.literal(true) }),
    /** Whether the saved output has this list's items in another order, or has more items. It takes no `in`. */
    z.strictObject({ ...at, savedList: z.enum(["reordered", "longer"]) }),
]);
export type Test = z.infer<typeof test>;
export type Condition =
    | Test
    | { all: Condition[] }
    | { any: Condition[] }
    | { not: Condition }
    /** Whether the stack has a resource of one of these types. The paths in `where` are that resource's. */
    | { stackHas: string | string[]; where?: Condition | undefined };

const condition: z.ZodType<Condition> = z.lazy(() =>
    z.union([
        test,
        z.strictObject({ all: z.array(condition).min(2) }),
        z.strictObject({ any: z.array(condition).min(2) }),
        z.strictObject({ not: condition }),
        z.strictObject({ stackHas: oneOrMore(resource), where: condition.optional() }),
    ]),
);

/** `from` defaults to the release before `since`, and `to` to `since`. */
const fields = z.record(z.string(), z.unknown());
const example = z.strictObject({
    inputs: fields,
    /** What saved state holds, the provider's config, and the stack's other resources. */
    outputs: fields.optional(),
    savedInputs: fields.optional(),
    provider: fields.optional(),
    others: z.array(z.strictObject({ resource, inputs: fields })).optional(),
    /** With `"resource": "*"`, the resource to try it on. */
    resource: resource.optional(),
    from: version.optional(),
    to: version.optional(),
});

const note = z.strictObject({
    /**
     * `change` (the default) stands alone, and overrides a generated change of the same kind, path and release.
     * `advice` only adds its words to such a generated change. `cancel` drops it; `effect` says why.
     */
    role: z.enum(["change", "advice", "cancel"]).optional(),
    kind: z.enum(CHANGE_KINDS),
    /** `*` is every resource that has `path`. */
    resource: oneOrMore(resource),
    /** Narrows `*` to the resources that gain this path in the upgrade, by `since`. */
    gains: path.optional(),
    /** Left out for the whole resource. A list makes one change per path. */
    path: oneOrMore(path).optional(),
    /** The first release with the change. An `advice` or `cancel` without it applies to every release. */
    since: version.optional(),
    /** The first release without it again. */
    fixedIn: version.optional(),
    /** Only state written before this release is harmed, so for a stack already past it the finding is only possible. */
    stateBefore: version.optional(),
    /** Tested wherever the path's parent is present. It takes the place of the kind's own test. */
    when: condition.optional(),
    /** For `default-changed`. Null is no default. */
    before: scalar.nullable().optional(),
    after: scalar.nullable().optional(),
    /** Overrides the kind's usual consequence. */
    consequence: z.enum(["breaks", "replaces", "behavior"]).optional(),
    /** The harm also depends on live state, which inputs do not show. */
    possible: z.literal(true).optional(),
    /** Confirms a possible finding where it holds, and drops it where it does not. */
    settledBy: condition.optional(),
    /** Drops a possible finding where it does not hold, and confirms nothing. */
    ruledOutUnless: condition.optional(),
    /** Why no saved state can confirm it. It ends the sentence "This is not certain, because …". */
    unsettled: z
        .string()
        .regex(/^[^A-Z].*[^.]$/)
        .optional(),
    /** What the finding asks of the user, in place of what its kind asks. */
    action: z.enum(["fix", "decide", "none"]).optional(),
    /** Where this does not hold, the finding is still reported, and asks for nothing. */
    mattersWhen: condition.optional(),
    /** One short sentence: the whole message of a finding that asks for nothing. */
    harmless: sentence.optional(),
    /** The full path or the resource that takes over. The dataset knows from which release it exists. */
    successor: z.union([path, resource]).optional(),
    /** The first release on which the fix works, where that is later than the successor's arrival, or there is none. */
    fixSince: version.optional(),
    /** What changes. `{place}` is the exact place, `{release}` is `since`. Each part replaces the rule's own words. */
    change: sentence.optional(),
    effect: sentence.optional(),
    fix: sentence.optional(),
    /** The edit that `gcp-upgrade fix` makes, where the kind's own is missing or wrong. */
    edit: edit.optional(),
    source: oneOrMore(z.url({ protocol: /^https$/ })),
    /** Must give the finding for every resource and path. For a `cancel`: would give it, but for this note. */
    trigger: example,
    /** Must not. Where the fix is an edit, this is the trigger with the fix applied. */
    nearMiss: example,
    /** With `settledBy`: state that makes the finding certain. */
    confirmed: example.optional(),
    /** With `settledBy` or `ruledOutUnless`: state that drops it. */
    cleared: example.optional(),
    /** With `mattersWhen`: a resource whose finding asks for nothing. */
    unharmed: example.optional(),
});
export type Note = z.infer<typeof note>;

export const noteFileSchema = z.strictObject({ formatVersion: z.literal(FORMAT_VERSION), notes: z.array(note) });
