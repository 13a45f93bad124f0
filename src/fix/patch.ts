// Carries out a rule's edit on the text of any language, or says why it cannot be done safely.
import { isQuotable } from "../../rules/edits";
import type { Edit, NewValue } from "../model/edit";
import { foldedKey, joinPath, leafOf, parentOf } from "../model/paths";
import { insert, Refusal, replace, type Splice } from "../model/repair";
import type { SdkNames, Slot } from "../source/languages/writer";
import type { Evaluator } from "../source/syntax/evaluator";
import type { Entry, Expr } from "../source/syntax/syntax";
import type { Field, Marks, ObjectValue, Value } from "../source/syntax/values";
import { isPlainLiteral, whyNotRemovable } from "./effects";
import { addEntry, addFirstEntry, removeEntry } from "./entries";
import { cannotGain, type OwnLiteral } from "./ownership";
import { unwrap, wrap } from "./shapes";
import { lineBreakAt, lineStart, type Patch } from "./splice";

/** One input of one call. `field` is missing where it is not written. */
export interface Target {
    object: ObjectValue;
    field: Field | undefined;
    /** Dotted wire names. */
    path: string;
    names: SdkNames;
    evaluator: Evaluator;
    /** The literals that only this call uses. */
    own: Map<Expr, OwnLiteral>;
    /** The paths of the inputs that must not be set beside it. */
    rivals: string[];
    /** Whether any other code names the input, and so could put it in a spread. */
    isNamedElsewhere(): boolean;
}

const NO_NAME = new Refusal("the edit needs a name that this file does not import, or uses for something else");
const NOT_INLINE = new Refusal("its value is not written out in place");
const SHARED = new Refusal("the literal is shared with other code, or passes through code that could change it");

/** `edits` all concern the one input, and are made together or not at all. */
export function patchFor(edits: Edit[], target: Target): Patch {
    const { object, field, path, names, own, evaluator } = target;
    const [first] = edits;
    const newPath = pathAfter(path, edits);
    const keys = [leafOf(path), ...(edits.find((edit) => edit.kind === "rename")?.to.slice(0, 1) ?? [])];
    const refusal = whyNotOurs(object.node, object, keys, target);
    if (refusal) return refusal;
    if (!field && first?.kind === "set") return add(first.value, { holder: object.node, path, names }, target);
    if (field?.value.overridable) return new Refusal("a spread that could not be read may override it");
    if (!field?.written) return new Refusal("it is assigned after the object is made, or in more than one place");
    const { entry, holder, through = {}, overrides } = field.written;
    const shared = whyNotOurs(holder, through, keys, target);
    if (shared) return shared;
    if (edits.some(({ kind }) => kind === "remove" || kind === "rename")) {
        const isClosed = (spread: Expr): boolean => keys.every((key) => cannotGain(key, spread, evaluator));
        const mayHideAnother = holder !== object.node || !own.get(holder)?.spreads.every(isClosed);
        if (overrides || (mayHideAnother && target.isNamedElsewhere()))
            return new Refusal("a spread may set the same key twice");
    }
    const splices: Splice[] = [];
    // The value's edits come first, so that a bracket that closes a new parent ends up outside them.
    for (const edit of edits.toSorted((a, b) => Number(a.kind === "rename") - Number(b.kind === "rename"))) {
        const patch = change(edit, entry, field.value, { holder, path: newPath, names }, target);
        if (patch instanceof Refusal) return patch;
        splices.push(...patch);
    }
    return splices;
}

export function pathAfter(path: string, edits: Edit[]): string {
    const keys = edits.find((edit) => edit.kind === "rename")?.to;
    return keys ? joinPath(parentOf(path), keys.join(".")) : path;
}

function whyNotOurs(literal: Expr, { unsure, typed }: Marks, keys: string[], { own }: Target): Refusal | undefined {
    const touched = literal.kind === "object" && literal.style === "missing" ? [] : own.get(literal)?.touched;
    if (unsure) return new Refusal("other code may change the value");
    if (!touched) return SHARED;
    if (keys.some((key) => touched.includes(foldedKey(key))))
        return new Refusal("another statement reads or assigns it");
    return typed === "own" ? new Refusal("the literal has a type that the program declares") : undefined;
}

function valueText(value: NewValue, slot: Slot): string | undefined {
    const writer = slot.holder.file.language.writer;
    if (typeof value !== "object") return writer.scalar(value, slot);
    const brackets = writer.object(slot);
    const entries = Object.entries(value).map(([key, each]) => {
        const text = writer.scalar(each, { ...slot, path: joinPath(slot.path, key) });
        return text && writer.key(key, slot, true) + text;
    });
    if (!brackets || !entries.every(Boolean)) return undefined;
    return entries.length > 0 ? brackets.join(entries.join(", ")) : brackets.map((half) => half.trim()).join("");
}

/** A new key must lose to any other source of the same key, even one that the check did not see. */
function add(value: NewValue, slot: Slot, { object, own, rivals, evaluator }: Target): Patch {
    const { holder, path } = slot;
    const spreads = own.get(holder)?.spreads ?? [];
    // A keyword argument cannot lose: Python refuses one that `**` gives again.
    const clashing = [...rivals, ...(holder.style === "keywords" ? [path] : [])].map(leafOf);
    const canClash = clashing.some((key) => !spreads.every((spread) => cannotGain(key, spread, evaluator)));
    if (object.open || canClash) return new Refusal("a spread may set it already, or an input that conflicts with it");
    const text = valueText(value, slot);
    if (!text) return NO_NAME;
    const entry = holder.file.language.writer.key(leafOf(path), slot, false) + text;
    return spreads.length > 0 ? addFirstEntry(holder, entry) : addEntry(holder, entry);
}

function change(edit: Edit, entry: Entry, value: Value, slot: Slot, target: Target): Patch {
    const writer = entry.file.language.writer;
    const isShorthand = entry.valueStart === entry.start;
    switch (edit.kind) {
        case "rename":
            return rename(edit.to, entry, slot);
        case "remove":
            return whyNotRemovable(entry, target.evaluator) ?? removeEntry(slot.holder, entry);
        case "set":
            return set(edit.value, entry, value, slot, target.evaluator);
        case "quote-values":
            return quoteValues(value, slot, target);
        case "unwrap":
            return unwrapValue(entry, value, target);
        case "wrap": {
            const isBare = slot.holder.style === "block" && value.kind !== "object";
            if (isShorthand || value.optional || isBare) return NOT_INLINE;
            const brackets = writer.list(slot);
            return brackets ? wrap(entry, brackets) : NO_NAME;
        }
    }
}

function set(wanted: NewValue, entry: Entry, value: Value, slot: Slot, evaluator: Evaluator): Patch {
    const { file, valueStart, end } = entry;
    if (isPlainLiteral(entry, evaluator)) {
        const text = valueText(wanted, slot);
        return text ? [replace({ start: valueStart, end }, text)] : NO_NAME;
    }
    // A constant keeps its name, and is converted where it is used.
    const isConversion = value.kind === "scalar" && typeof value.value === "number" && String(value.value) === wanted;
    const { toText } = file.language.writer;
    if (!isConversion || !toText || value.wrapped || value.optional) return NOT_INLINE;
    const [name, key] = [toText(file), valueStart === entry.start ? `${entry.key}: ` : ""];
    return name ? [insert(valueStart, `${key}${name}(`), insert(end, ")")] : NO_NAME;
}

function quoteValues(map: Value, slot: Slot, target: Target): Patch {
    if (map.kind !== "object") return NOT_INLINE;
    if (slot.holder.file.language.writer.hasTypedLiterals)
        return new Refusal("the map and each value need another type");
    const splices: Splice[] = [];
    for (const [key, { value, written }] of map.fields) {
        if (value.kind !== "scalar" || !isQuotable(value.value)) continue;
        const patch =
            written?.entry.file === slot.holder.file
                ? (whyNotOurs(written.holder, { ...map, ...written.through }, [key], target) ??
                  set(String(value.value), written.entry, value, { ...slot, holder: written.holder }, target.evaluator))
                : NOT_INLINE;
        if (patch instanceof Refusal) return patch;
        splices.push(...patch);
    }
    return splices;
}

/** The list can be written elsewhere in the file, if this is its only user and no declared type says that it is a list. */
function unwrapValue(entry: Entry, value: Value, target: Target): Patch {
    if (value.kind !== "list" || value.extent !== "exact" || value.node.items[0]?.kind === "spread") return NOT_INLINE;
    const { node } = value;
    if (node === entry.value) return target.own.has(node) ? unwrap(entry, node) : SHARED;
    const isReachable = !value.typed && !value.wrapped && !node.isBlock && node.file === entry.file;
    const refusal = target.own.get(node)?.touched.length ? SHARED : whyNotOurs(node, value, [], target);
    return refusal ?? (isReachable ? unwrap(node, node) : NOT_INLINE);
}

/** With two keys, the first is a new object around the second. */
function rename([outer = "", inner, ...deeper]: string[], entry: Entry, slot: Slot): Patch {
    const { file, start, keyEnd, valueStart, end } = entry;
    const writer = file.language.writer;
    const key = writer.key(outer, slot, false);
    const bare = (text: string): string => text.replace(/(=|: )$/, "");
    if (inner === undefined)
        return [valueStart === start ? insert(start, key) : replace({ start, end: keyEnd }, bare(key))];
    if (deeper.length > 0) return new Refusal("its new place is nested too deeply");
    const nested = writer.key(inner, slot, true);
    if (slot.holder.style === "block") {
        if (file.text.slice(start, end).includes("\n")) return NOT_INLINE;
        const indent = " ".repeat(start - lineStart(file.text, start) + 2);
        return [replace({ start, end: keyEnd }, `${bare(key)}:${lineBreakAt(file.text, end)}${indent}${bare(nested)}`)];
    }
    const brackets = writer.object({ ...slot, path: parentOf(slot.path) });
    if (!brackets) return NO_NAME;
    return [replace({ start, end: valueStart }, key + brackets[0] + nested), insert(end, brackets[1])];
}
