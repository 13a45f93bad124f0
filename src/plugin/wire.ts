// Saved values, as the plugin takes them.
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import {
    DEFAULTS_KEY,
    type Fields,
    fieldOf,
    isFields,
    keysOf,
    OPAQUE,
    reveal,
    UNKNOWN,
    wrappedValueAt,
} from "../model/values";

/** A value that state does not show, such as an encrypted secret. */
export class HiddenValue extends Error {}

/** The way to a value: keys of objects, and indices of lists. */
export type Keys = readonly (string | number)[];

export function toStruct(fields: Fields): Struct {
    return Struct.fromJavaScript(fields as Record<string, JavaScriptValue>);
}

function refuse(): never {
    throw new HiddenValue();
}

/** With every secret as plain text. `standIn` replaces a value that is encrypted or unknown; by default that throws. */
export function inPlainText(fields: unknown, standIn: (keys: Keys) => unknown = refuse): Fields {
    const plain = (saved: unknown, keys: Keys): unknown => {
        const value = reveal(saved);
        if (value === UNKNOWN) return standIn(keys) ?? null;
        if (value === OPAQUE) {
            // An asset goes as it is saved, less any secret's wrapper.
            const plaintext = fieldOf(saved, "plaintext");
            return typeof plaintext === "string" ? JSON.parse(plaintext) : saved;
        }
        if (Array.isArray(value)) return value.map((item, index) => plain(item, [...keys, index]));
        return isFields(value) ? mapFields(value, (inner, key) => plain(inner, [...keys, key])) : (value ?? null);
    };
    return isFields(fields) ? mapFields(fields, (value, key) => plain(value, [key])) : {};
}

/** The value in plain text, or undefined if it is unset or any part of it is hidden. */
export function plainValueAt(fields: unknown, keys: Keys): unknown {
    let isHidden = false;
    const { value } = inPlainText({ value: wrappedValueAt(fields, keys) }, () => {
        isHidden = true;
    });
    return isHidden ? undefined : (value ?? undefined);
}

/** What the program wrote: the saved inputs less what the provider filled in, which would hide a changed default. */
export function withoutDefaults(inputs: Fields): Fields {
    const filledIn = fieldOf(inputs, DEFAULTS_KEY);
    const isSetByUser = (key: string): boolean =>
        key !== DEFAULTS_KEY && !(Array.isArray(filledIn) && filledIn.includes(key));
    const strip = (value: unknown): unknown => {
        if (Array.isArray(value)) return value.map(strip);
        return isFields(value) ? withoutDefaults(value) : value;
    };
    return mapFields(Object.fromEntries(Object.entries(inputs).filter(([key]) => isSetByUser(key))), strip);
}

/** Equal for values that differ only in the order of their keys, or in their `__defaults`. */
export function canonicalText(value: unknown): string {
    const sorted = (fields: Fields): Fields =>
        Object.fromEntries(
            keysOf(fields)
                .sort()
                .map((key) => [key, fields[key]]),
        );
    return JSON.stringify(value ?? null, (_, inner) => (isFields(inner) ? sorted(inner) : inner));
}

function mapFields(fields: Fields, map: (value: unknown, key: string) => unknown): Fields {
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, map(value, key)]));
}
