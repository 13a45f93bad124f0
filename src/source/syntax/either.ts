// What is known of a value that is one of several, as after a branch.
import { groupBy } from "../../model/collections";
import {
    ABSENT,
    anyInstance,
    type Field,
    type ListValue,
    MAYBE_UNSET,
    MOST_COPIED,
    mayBeAbsent,
    type ObjectValue,
    partOf,
    type Value,
} from "./values";

/** For one question. Objects that hold the same object many times could otherwise multiply. */
const MOST_MERGES = 300;

/** With `isFallback`, a later option takes the place of one that is missing, so only the last can leave it undefined. */
export function either(options: Value[], isFallback = false, budget = { merges: MOST_MERGES }): Value {
    const [only] = options;
    if (only && (options.length === 1 || (isFallback && isTruthy(only)))) return only;
    const missing = (isFallback ? options.slice(-1) : options).filter(mayBeAbsent);
    const marks = { optional: missing.length > 0, opaque: missing.length > 0 && missing.every(({ opaque }) => opaque) };
    const present = options.filter((option) => option.kind !== "absent");
    return present.length > 0 ? { ...common(present, budget), ...marks } : ABSENT;
}

function common(options: Value[], budget: { merges: number }): Value {
    const known = options.filter((option) => option.kind !== "unknown");
    const [first] = known;
    if (!first) return { kind: "unknown" };
    const isAll = known.length === options.length;
    // A read of a removed output is wrong on whichever branch it is, so an unknown branch does not hide it.
    if ((isAll || first.kind === "output") && known.every((option) => isSame(option, first))) return first;
    if (first.kind === "shape" && known.every((option) => option.kind === "shape" && option.node === first.node)) {
        return anyInstance(first);
    }
    if (options.every((option) => option.kind === "list")) return mergeLists(options);
    if (options.every((option) => option.kind === "object") && budget.merges-- > 0)
        return mergeObjects(options, budget);
    return { kind: "unknown" };
}

function mergeLists(lists: ListValue[]): Value {
    const filled = lists.filter(({ items, extent, unsure }) => items.length > 0 || extent === "open" || unsure);
    const [first = lists[0]] = filled;
    const items = [...new Set(filled.flatMap((list) => list.items.map((item) => partOf(list, item))))];
    if (!first || items.length > MOST_COPIED) return { kind: "unknown" };
    const isOpen = filled.some(({ extent, unsure }) => extent === "open" || unsure);
    return { ...first, items, extent: isOpen ? "open" : "repeated" };
}

/** A key that only some of them have is optional. */
function mergeObjects(objects: ObjectValue[], budget: { merges: number }): Value {
    const [first] = objects;
    if (!first || objects.some(({ fields }) => fields.size > MOST_COPIED)) return { kind: "unknown" };
    const open = objects.some((object) => object.open || object.unsure);
    const all = objects.flatMap((object) => [...object.fields].map(([key, field]) => ({ key, field, object })));
    const fields = new Map<string, Field>();
    for (const [key, same] of groupBy(all, (each) => each.key)) {
        const values = same.map(({ object, field }) => partOf(object, field.value));
        if (same.length < objects.length) values.push(open ? MAYBE_UNSET : ABSENT);
        const { at, written } = same[0].field;
        fields.set(key, { at, written: same.length === 1 ? written : undefined, value: either(values, false, budget) });
    }
    // The copy is no literal of the program, so no edit adds a key to it.
    return { kind: "object", fields, open, node: { ...first.node } };
}

/** An empty list or dictionary is false in Python. */
function isTruthy(value: Value): boolean {
    if (value.optional || value.unsure || value.overridable) return false;
    if (value.kind === "list") return value.extent === "exact" && value.items.length > 0;
    return value.kind === "object" ? value.fields.size > 0 : value.kind === "scalar" && !!value.value;
}

function isSame(a: Value, b: Value): boolean {
    if (a === b) return true;
    if (a.kind === "scalar" && b.kind === "scalar") return a.value === b.value && !b.unsure && !a.unsure;
    if (a.kind === "shape" && b.kind === "shape")
        return a.node === b.node && a.frame === b.frame && a.given === b.given;
    if (a.kind === "library" && b.kind === "library") return a.of === b.of && a.path.join() === b.path.join();
    return a.kind === "output" && b.kind === "output" && `${a.origin} ${a.keys}` === `${b.origin} ${b.keys}`;
}

/** Any one item of a list. */
export function elementOf(list: Value): Value {
    if (list.kind === "output") return { ...list, isItem: true };
    if (list.kind !== "list" || list.items.length === 0) return MAYBE_UNSET;
    const items = list.extent === "open" ? [...list.items, MAYBE_UNSET] : list.items;
    return partOf(list, either(items));
}
