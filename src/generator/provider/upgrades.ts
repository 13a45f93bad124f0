// Whether a changed default replaces a resource whose program did not change.
import { leafOf, parentOf, type Scalar } from "../../dataset/format";
import type { Oracle } from "./plugin";
import type { Readings } from "./readings";
import { MARKER, sampleConfig } from "./samples";
import { enclosingSet, inputsOf, type ResourceSchema } from "./schema";
import { isUnknown, type Value, type Values, valueAt } from "./values";

export interface DefaultChange {
    type: string;
    path: string;
    /** Null for an input that had no default, or did not exist. */
    before: Scalar | null;
    after: Scalar | null;
}

export interface Side {
    oracle: Oracle;
    schema: ResourceSchema;
}

type Measured = Pick<Readings, "schemas" | "of">;

export const keyOf = ({ type, path }: Pick<DefaultChange, "type" | "path">): string => `${type} ${path}`;

/** Defaults that differ between two releases, on inputs that are not known to update in place. */
export function riskyDefaultChanges(older: Measured, newer: Measured): DefaultChange[] {
    return Object.keys(newer.schemas ?? {}).flatMap((type) => {
        const oldInputs = inputsOf(older.schemas?.[type]?.fields ?? []);
        if (oldInputs.size === 0) return [];
        const oldFacts = older.of(type).facts;
        return [...newer.of(type).facts].flatMap(([path, { default: after, replaces }]) => {
            const existed = oldInputs.has(path);
            const isReachable = parentOf(path) === "" || oldInputs.has(parentOf(path));
            const before = existed ? oldFacts.get(path)?.default : null;
            if (!isReachable || replaces === false || after === undefined || before === undefined) return [];
            // Real state holds what the API returned: unknown for a computed input, and often zero for an unset one.
            if (existed && before === null && (oldFacts.get(path)?.open || !after)) return [];
            return before === after ? [] : [{ type, path, before, after }];
        });
    });
}

/** Null if a plan was refused, or if the older release would replace the resource too. */
export async function upgradeReplaces(change: DefaultChange, older: Side, newer: Side): Promise<boolean | null> {
    const { type, path, before, after } = change;
    const inputs = inputsOf(newer.schema.fields);
    const blamed = [path, enclosingSet(inputs, path)];
    const oldConfig = sampleConfig(type, older.schema, [parentOf(path)]);
    const created = await older.oracle.plan(type, oldConfig);
    if (created.errors.length > 0) return null;
    const state = { ...(withoutUnknowns(created.planned) as Values), id: MARKER };
    const control = await older.oracle.plan(type, oldConfig, state, { ...oldConfig, id: MARKER });
    if (control.errors.length > 0 || control.replace.some((at) => blamed.includes(at))) return null;

    const upgraded = await newer.oracle.upgrade(type, older.schema.version, state);
    if (!upgraded) return null;
    const config = sampleConfig(type, newer.schema, [parentOf(path)]);
    // Pulumi's bridge passes the old default again, as long as the schema has a default that it would fill in.
    const { computed, deprecated } = inputs.get(path) ?? {};
    if (before !== null && after !== null && created.legacy && !computed && !deprecated) setAt(config, path, before);
    const { errors, replace } = await newer.oracle.plan(type, config, upgraded, { ...config, id: MARKER });
    return errors.length > 0 ? null : replace.some((at) => blamed.includes(at));
}

function setAt(config: Values, path: string, value: Scalar): void {
    const parent = parentOf(path) === "" ? config : valueAt(config, parentOf(path));
    for (const block of [parent].flat()) (block as Values)[leafOf(path)] = value;
}

function withoutUnknowns(value: Value): Value {
    if (isUnknown(value)) return null;
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(withoutUnknowns);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withoutUnknowns(inner)]));
}
