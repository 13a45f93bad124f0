// The values of object and list literals, with their spreads and the changes that are made to them later.
import type { Evaluate } from "../languages/language";
import { either } from "./either";
import type { Derived, Expr, ListExpr, Mutation, ObjectExpr, Span } from "./syntax";
import {
    type Field,
    type ListValue,
    MAYBE_UNSET,
    MOST_COPIED,
    type ObjectValue,
    partOf,
    SET_BUT_UNKNOWN,
    type Value,
} from "./values";

/** `base` is the dictionary that Python's `dict(base, key=value)` starts from. */
export function objectValue(node: ObjectExpr, evaluate: Evaluate, base?: Value): ObjectValue {
    const object: ObjectValue = { kind: "object", fields: new Map(), open: false, node };
    if (base) spreadInto(object, [base]);
    for (const entry of node.entries) {
        if (entry.kind === "spread") spreadInto(object, branchesOf(entry.value).map(evaluate));
        else if (entry.key === undefined) spreadInto(object, [MAYBE_UNSET]);
        else {
            // Taking out or renaming a key that overrides another would bring that one back.
            const written =
                object.open || object.fields.has(entry.key)
                    ? { entry, holder: node, overrides: true }
                    : { entry, holder: node };
            object.fields.set(entry.key, { value: evaluate(entry.value), at: entry, written });
        }
    }
    return object;
}

export function mergedValue(node: Derived & { kind: "merged" }, evaluate: Evaluate): Value {
    const parts = node.parts.map(evaluate);
    if (!parts.some(({ kind }) => kind === "object")) return SET_BUT_UNKNOWN;
    const { file, start, end } = node;
    const object = objectValue({ kind: "object", file, start, end, style: "braces", entries: [], parts: [] }, evaluate);
    for (const part of parts) spreadInto(object, [part]);
    for (const key of node.without) object.fields.delete(key);
    return object;
}

/** What a loop over an object gets: its values, or with `asPairs` each key with its value. */
export function itemsOf(object: Value, { file, start, end }: Span, asPairs: boolean): Value | undefined {
    if (object.kind !== "object" || object.fields.size > MOST_COPIED) return undefined;
    const node: ListExpr = { kind: "list", file, start, end, items: [], parts: [] };
    const values = [...object.fields.values()].map(({ value }) => partOf(object, value));
    const value = either(object.open || object.unsure ? [...values, MAYBE_UNSET] : values);
    const item: Value = asPairs ? { kind: "list", items: [SET_BUT_UNKNOWN, value], extent: "exact", node } : value;
    return { kind: "list", items: [item], extent: "repeated", node };
}

function branchesOf(expr: Expr): Expr[] {
    return expr.kind === "choice" ? expr.options.flatMap(branchesOf) : [expr];
}

/** With several `sources`, just one of them is spread. */
function spreadInto(object: ObjectValue, sources: Value[]): void {
    for (const given of sources) {
        const source = given.kind === "object" && given.fields.size > MOST_COPIED ? MAYBE_UNSET : given;
        if (source.kind === "absent") continue;
        if (source.kind !== "object" || source.open || source.unsure) {
            // Any key so far may be overridden.
            object.open = true;
            for (const [key, field] of object.fields)
                object.fields.set(key, { ...field, value: { ...field.value, overridable: true } });
        }
        if (source.kind !== "object") continue;
        const isCertain = sources.length === 1 && !source.optional;
        for (const [key, field] of source.fields) {
            const written = field.written && { ...field.written, through: partOf(source, field.written.through ?? {}) };
            const copy = { at: field.at, value: partOf(source, field.value), written };
            object.fields.set(key, isCertain ? copy : perhaps(object.fields.get(key), copy));
        }
    }
}

/** A field that is set on some paths through the program only. */
function perhaps(earlier: Field | undefined, field: Field): Field {
    if (!earlier) return { ...field, value: { ...field.value, optional: true } };
    return { value: either([earlier.value, field.value]), at: field.at };
}

export function listValue(node: ListExpr, evaluate: Evaluate): ListValue {
    const list: ListValue = { kind: "list", items: [], extent: node.repeated ? "repeated" : "exact", node };
    for (const item of node.items) {
        const value = evaluate(item.kind === "spread" ? item.value : item);
        if (item.kind !== "spread") list.items.push(value);
        else if (value.kind !== "list" || list.items.length + value.items.length > MOST_COPIED) list.extent = "open";
        else {
            list.items.push(...value.items.map((each) => partOf(value, each)));
            if (value.unsure || value.extent === "open") list.extent = "open";
            else if (list.extent === "exact" && (value.optional || value.extent === "repeated"))
                list.extent = "repeated";
        }
    }
    return list;
}

/** The value once `changes` may have happened. */
export function afterChanges(before: ObjectValue | ListValue, changes: Mutation[], evaluate: Evaluate): Value {
    if ((before.kind === "list" ? before.items.length : before.fields.size) > MOST_COPIED) return SET_BUT_UNKNOWN;
    if (before.kind === "list") {
        const added = changes.flatMap((change) => (change.kind === "append" ? [evaluate(change.value)] : []));
        const extent = before.extent === "exact" && added.length > 0 ? "repeated" : before.extent;
        const unsure = before.unsure || added.length < changes.length;
        return { ...before, items: [...before.items, ...added], extent, unsure };
    }
    const object = { ...before, fields: new Map(before.fields) };
    for (const change of changes) {
        if (change.kind !== "set") continue;
        const field = { value: evaluate(change.value), at: change.at };
        object.fields.set(change.key, change.isCertain ? field : perhaps(object.fields.get(change.key), field));
    }
    for (const { kind, key, isNested } of changes) {
        if (kind === "set") continue;
        const earlier = key === undefined ? undefined : object.fields.get(key);
        if (key === undefined || (!earlier && !isNested)) object.unsure = true;
        // A change inside a key's value neither removes the key nor alters a number or a text.
        else if (earlier && !(isNested && earlier.value.kind === "scalar")) {
            const optional = earlier.value.optional || !isNested;
            object.fields.set(key, { at: earlier.at, value: { ...earlier.value, unsure: true, optional } });
        }
    }
    return object;
}
