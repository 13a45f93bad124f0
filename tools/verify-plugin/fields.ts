// Reading and editing inputs and outputs by dataset path.
import { type Fields, fieldOf, isFields } from "../../src/model/values";

/** The value in the first item of each list on the way. */
export function valueAt(fields: unknown, path: string): unknown {
    return path.split(".").reduce((holder, key) => fieldOf([holder].flat()[0], key), fields);
}

/** A copy with the value in every item of each list on the way. Undefined removes it. */
export function withValue(fields: Fields, path: string, value: unknown): Fields {
    const [key = "", ...rest] = path.split(".");
    const within = (inner: unknown): unknown => (isFields(inner) ? withValue(inner, rest.join("."), value) : inner);
    const { [key]: old, ...others } = fields;
    const next = rest.length === 0 ? value : Array.isArray(old) ? old.map(within) : within(old);
    return next === undefined ? others : { ...others, [key]: next };
}
