// Synthetic configs, and reading the values that come back.
import { ExtData } from "@msgpack/msgpack";
import type { Scalar } from "../../../src/model/facts";
import { type Field, routeTo } from "./schema";

export type Value = Scalar | null | ExtData | Value[] | Values;
export type Values = { [name: string]: Value };

/** A planned value that is only known after the apply. */
export function isUnknown(value: Value | undefined): value is ExtData {
    return value instanceof ExtData;
}

export function isScalar(value: Value | undefined): value is Scalar {
    return value !== undefined && typeof value !== "object";
}

/** Terraform wants every attribute present, and an absent block as an empty collection. */
export function absent(field: Field): Value {
    if (!field.block || field.shape === "single") return null;
    return field.shape === "map" ? {} : [];
}

/** A config with the inputs that `isSet` picks. `itemsOf` gives a leaf's value, or the items of its collection. */
export function buildConfig(
    fields: readonly Field[],
    isSet: (field: Field) => boolean,
    itemsOf: (field: Field) => Scalar[],
): Values {
    const config: Values = {};
    for (const field of fields) {
        if (!field.input || field.type === "other" || !isSet(field)) {
            config[field.name] = absent(field);
            continue;
        }
        const items: Value[] = field.fields
            ? Array(field.minItems ?? 1).fill(buildConfig(field.fields, isSet, itemsOf))
            : itemsOf(field);
        const first = items[0] ?? null;
        config[field.name] = field.shape === "single" ? first : field.shape === "map" ? { key: first } : items;
    }
    return config;
}

/** The paths, with the blocks that lead to them. */
export function withAncestors(paths: Iterable<string>): Set<string> {
    const all = new Set<string>();
    for (const path of paths) if (!all.has(path)) for (const step of routeTo(path)) all.add(step);
    return all;
}

/** Follows the first item of each list. Undefined if a block on the way is missing or unknown. */
export function valueAt(values: Values, path: string): Value | undefined {
    let value: Value | undefined = values;
    for (const name of path.split(".")) {
        const holder: Value | undefined = Array.isArray(value) ? value[0] : value;
        if (!holder || typeof holder !== "object" || isUnknown(holder)) return undefined;
        value = (holder as Values)[name];
    }
    return value;
}
