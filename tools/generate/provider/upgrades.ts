// Whether a changed default replaces a resource whose program did not change.

import type { Scalar } from "../../../src/model/facts";
import { leafOf, parentOf } from "../../../src/model/paths";
import { isBefore } from "../../../src/model/versions";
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

/** A resource made before a change, with the input unset. */
export interface OldResource {
    change: DefaultChange;
    state: Values;
    schemaVersion: number;
    legacy: boolean;
}

export interface RunningProvider {
    oracle: Oracle;
    schema: ResourceSchema;
}

type Measured = Pick<Readings, "schemas" | "of">;

/** Before this release, Pulumi's bridge filled in the default for whatever the state lacked. */
const FIRST_TO_PLAN_RAW_STATE = "7.36.0";

/** Whether the bridge of a pulumi-gcp release hides a change from the provider. */
export function isMaskedIn(release: string, { before }: DefaultChange): boolean {
    return before === null && isBefore(release, FIRST_TO_PLAN_RAW_STATE);
}

export const keyOf = ({ type, path }: Pick<DefaultChange, "type" | "path">): string => `${type} ${path}`;

/** Defaults that differ between two releases, where the older state can be known. */
export function defaultChanges(older: Measured, newer: Measured): DefaultChange[] {
    return Object.keys(newer.schemas ?? {}).flatMap((type) => {
        const oldInputs = inputsOf(older.schemas?.[type]?.fields ?? []);
        if (oldInputs.size === 0) return [];
        const oldFacts = older.of(type).facts;
        return [...newer.of(type).facts].flatMap(([path, { default: after }]) => {
            const existed = oldInputs.has(path);
            const isReachable = parentOf(path) === "" || oldInputs.has(parentOf(path));
            const before = existed ? oldFacts.get(path)?.default : null;
            if (!isReachable || after === undefined || before === undefined) return [];
            // Real state holds what the API returned: unknown for a computed input, and often zero for an unset one.
            if (existed && before === null && (oldFacts.get(path)?.open || !after)) return [];
            return before === after ? [] : [{ type, path, before, after }];
        });
    });
}

/** What the older release would have saved. Undefined if it refuses, or would itself replace the resource. */
export async function stateBefore(
    change: DefaultChange,
    { oracle, schema }: RunningProvider,
): Promise<OldResource | undefined> {
    const { type, path } = change;
    const config = sampleConfig(type, schema, [parentOf(path)]);
    const created = await oracle.plan(type, config);
    if (created.errors.length > 0) return undefined;
    const state = { ...(withoutUnknowns(created.planned) as Values), id: MARKER };
    const control = await oracle.plan(type, config, state, { ...config, id: MARKER });
    if (control.errors.length > 0 || isBlamed(control.replace, schema, path)) return undefined;
    return { change, state, schemaVersion: schema.version, legacy: created.legacy };
}

/** Plans the unchanged config over the old state. Null if the newer release refuses. */
export async function upgradeReplaces(old: OldResource, { oracle, schema }: RunningProvider): Promise<boolean | null> {
    const { type, path, before, after } = old.change;
    const upgraded = await oracle.upgrade(type, old.schemaVersion, old.state);
    if (!upgraded) return null;
    const config = sampleConfig(type, schema, [parentOf(path)]);
    // Pulumi's bridge passes the old default again, as long as the schema has a default that it would fill in.
    const { computed, deprecated } = inputsOf(schema.fields).get(path) ?? {};
    if (before !== null && after !== null && old.legacy && !computed && !deprecated) setAt(config, path, before);
    const { errors, replace } = await oracle.plan(type, config, upgraded, { ...config, id: MARKER });
    return errors.length > 0 ? null : isBlamed(replace, schema, path);
}

/** Values that only the API knows are null in this state, and can fake a replacement elsewhere. */
function isBlamed(replace: string[], schema: ResourceSchema, path: string): boolean {
    const set = enclosingSet(inputsOf(schema.fields), path);
    return replace.some((at) => at === path || at === set);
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
