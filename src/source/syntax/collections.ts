// The values of object and list literals, with their spreads and the changes that are made to them later.
import type { Expr, ListExpr, Mutation, ObjectExpr } from "./syntax";
import { ANYTHING, either, type Field, type ListValue, type ObjectValue, partOf, type Value } from "./values";

type Evaluate = (expr: Expr) => Value;

/** Past this, spreads of spreads could fill the memory. */
const MOST_ITEMS = 10_000;

/** `base` is the dictionary that Python's `dict(base, key=value)` starts from. */
export function objectValue(node: ObjectExpr, evaluate: Evaluate, base?: Value): ObjectValue {
    const object: ObjectValue = { kind: "object", fields: new Map(), open: false, node };
    if (base) spreadInto(object, [base]);
    for (const entry of node.entries) {
        if (entry.kind === "spread") spreadInto(object, branchesOf(entry.value).map(evaluate));
        else if (entry.key === undefined) spreadInto(object, [ANYTHING]);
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

function branchesOf(expr: Expr): Expr[] {
    return expr.kind === "choice" ? expr.options.flatMap(branchesOf) : [expr];
}

/** With several `sources`, just one of them is spread. */
function spreadInto(object: ObjectValue, sources: Value[]): void {
    for (const source of sources) {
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
        else if (value.kind !== "list" || list.items.length + value.items.length > MOST_ITEMS) list.extent = "open";
        else {
            list.items.push(...value.items.map((each) => partOf(value, each)));
            if (value.unsure || value.extent === "open") list.extent = "open";
            else if (list.extent === "exact" && (value.optional || value.extent === "repeated"))
                list.extent = "repeated";
        }
    }
    return list;
}

/** The value once `change` may have happened. */
export function afterChange(
    value: ObjectValue | ListValue,
    change: Mutation,
    evaluate: Evaluate,
): ObjectValue | ListValue {
    if (value.kind === "list") {
        if (change.kind !== "append") return { ...value, unsure: true };
        const items = [...value.items, evaluate(change.value)];
        return { ...value, items, extent: value.extent === "open" ? "open" : "repeated" };
    }
    const key = "key" in change ? change.key : undefined;
    const earlier = key === undefined ? undefined : value.fields.get(key);
    const withField = (name: string, field: Field): ObjectValue => ({
        ...value,
        fields: new Map(value.fields).set(name, field),
    });
    if (change.kind === "set")
        return withField(change.key, perhaps(earlier, { value: evaluate(change.value), at: change.at }));
    if (key === undefined || !earlier) return { ...value, unsure: true };
    return withField(key, { at: earlier.at, value: { ...earlier.value, unsure: true, optional: true } });
}
