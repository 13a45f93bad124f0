// Carries out a rule's edit on the text of any language, or says why it cannot be done safely.
import type { Edit } from "../model/edit";
import type { Evaluator } from "../source/syntax/evaluator";
import type { Entry } from "../source/syntax/syntax";
import type { Field, Marks, ObjectValue, Value } from "../source/syntax/values";
import { addEntry, removeEntry } from "./entries";
import { unwrap, wrap } from "./shapes";
import { isPlainLiteral, namesThatNeedAUse, whyNotRemovable } from "./side-effects";
import { keyText, type Place, separatorOf, type Vocabulary, WRITERS } from "./spelling";
import { insert, lineBreakAt, lineStart, type Patch, Refusal, replace, type Splice } from "./splice";

/** One input of one call. `field` is missing where it is not written. */
export interface Target {
    object: ObjectValue;
    field: Field | undefined;
    /** Dotted wire names. */
    path: string;
    vocabulary: Vocabulary;
    evaluator: Evaluator;
}

const NO_IMPORT = new Refusal("the edit needs a package or a type that this file does not name");
const NOT_INLINE = new Refusal("its value is not written out in place");

/** `edits` all concern the one input, and are made together or not at all. */
export function patchFor(edits: Edit[], target: Target): Patch {
    const { object, field, path, vocabulary } = target;
    const refusal = whyNotOurs(object) ?? whyNotOurs(field?.written?.through ?? {});
    if (refusal) return refusal;
    const [first] = edits;
    if (!field && first?.kind === "set") return add(first.value, { holder: object.node, path, vocabulary }, object);
    if (field?.value.overridable) return new Refusal("a spread that could not be read may override it");
    if (!field?.written) return new Refusal("it is assigned after the object is made, or in more than one place");
    if (field.written.overrides && edits.some(({ kind }) => kind === "remove" || kind === "rename")) {
        return new Refusal("a spread before it may set the same key");
    }
    const place: Place = { holder: field.written.holder, path, vocabulary };
    const splices: Splice[] = [];
    // The value's edits come first, so that a bracket that closes a new parent ends up outside them.
    for (const edit of edits.toSorted((a, b) => Number(a.kind === "rename") - Number(b.kind === "rename"))) {
        const patch = change(edit, field.written.entry, field.value, { ...place, path: renamed(path, edits) }, target);
        if (patch instanceof Refusal) return patch;
        splices.push(...patch);
    }
    return splices;
}

function whyNotOurs({ shared, unsure, typed }: Marks): Refusal | undefined {
    if (unsure) return new Refusal("other code may change the value");
    if (shared) return new Refusal("the literal is shared with other code");
    return typed === "own" ? new Refusal("the literal has a type that the program declares") : undefined;
}

function renamed(path: string, edits: Edit[]): string {
    const keys = edits.find((edit) => edit.kind === "rename")?.to;
    return keys ? [...path.split(".").slice(0, -1), ...keys].join(".") : path;
}

function valueText(value: (Edit & { kind: "set" })["value"], place: Place): string | undefined {
    const writer = WRITERS[place.holder.file.language];
    return typeof value === "object"
        ? writer
              .object(place)
              ?.map((half) => half.trim())
              .join("")
        : writer.scalar(value, place);
}

function add(value: (Edit & { kind: "set" })["value"], place: Place, object: ObjectValue): Patch {
    if (object.open) return new Refusal("a spread that could not be read may set it already");
    const text = valueText(value, place);
    const key = keyText(place.path.split(".").at(-1) ?? "", place);
    return text ? addEntry(place.holder, `${key}${separatorOf(place.holder)}${text}`) : NO_IMPORT;
}

function change(edit: Edit, entry: Entry, value: Value, place: Place, { evaluator }: Target): Patch {
    const writer = WRITERS[entry.file.language];
    const written = { start: entry.valueStart, end: entry.end };
    const isShorthand = entry.valueStart === entry.start;
    if (edit.kind === "rename") return rename(edit.to, entry, place);
    if (edit.kind === "remove") {
        const frees = namesThatNeedAUse(entry).flatMap(({ binding }) =>
            binding && binding.values[0]?.kind !== "import" ? binding : [],
        );
        return (
            whyNotRemovable(entry, evaluator) ??
            removeEntry(place.holder, entry).map((splice) => ({ ...splice, frees }))
        );
    }
    if (edit.kind === "unwrap") return unwrapValue(entry, value);
    if (edit.kind === "set") {
        const text = valueText(edit.value, place);
        if (isPlainLiteral(entry.value, evaluator)) return text ? [replace(written, text)] : NO_IMPORT;
        // A constant keeps its name, and is converted where it is used.
        const isConversion =
            value.kind === "scalar" && typeof value.value === "number" && String(value.value) === edit.value;
        if (!isConversion || !writer.toText || value.wrapped || value.optional) return NOT_INLINE;
        const key = isShorthand ? `${entry.key}: ` : "";
        return [insert(written.start, `${key}${writer.toText}(`), insert(written.end, ")")];
    }
    if (isShorthand || value.optional || (entry.file.language === "yaml" && value.kind !== "object")) return NOT_INLINE;
    const brackets = writer.list(place);
    return brackets ? wrap(entry, brackets) : NO_IMPORT;
}

/** The list can be written elsewhere in the file, if this is its only user and no declared type says that it is a list. */
function unwrapValue(entry: Entry, value: Value): Patch {
    if (value.kind !== "list" || value.extent !== "exact" || value.node.items[0]?.kind === "spread") return NOT_INLINE;
    if (value.node === entry.value) return unwrap(entry, value.node);
    const isReachable = !value.typed && !value.wrapped && value.node.file === entry.file && !value.node.isBlock;
    return whyNotOurs(value) ?? (isReachable ? unwrap(value.node, value.node) : NOT_INLINE);
}

/** With two keys, the first is a new object around the second. */
function rename([outer = "", inner, ...deeper]: string[], entry: Entry, place: Place): Patch {
    const { holder } = place;
    const { text, language } = entry.file;
    const key = { start: entry.start, end: entry.keyEnd };
    const isShorthand = entry.valueStart === entry.start;
    const name = keyText(outer, place);
    if (inner === undefined) return [isShorthand ? insert(entry.start, `${name}: `) : replace(key, name)];
    if (deeper.length > 0) return new Refusal("its new place is nested too deeply");
    const nested = keyText(inner, place, true);
    if (holder.style === "block") {
        if (text.slice(entry.start, entry.end).includes("\n")) return NOT_INLINE;
        const indent = " ".repeat(entry.start - lineStart(text, entry.start) + 2);
        return [replace(key, `${name}:${lineBreakAt(text, entry.end)}${indent}${nested}`)];
    }
    const brackets = WRITERS[language].object({ ...place, path: place.path.replace(/\.\w+$/, "") });
    if (!brackets) return NO_IMPORT;
    const opening = `${name}${separatorOf(holder)}${brackets[0]}${nested}: `;
    return [replace({ start: entry.start, end: entry.valueStart }, opening), insert(entry.end, brackets[1])];
}
