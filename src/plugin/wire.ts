// Saved values, as the plugin takes them.
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import { DEFAULTS_KEY, type Fields, fieldOf, isFields, OPAQUE, reveal, UNKNOWN } from "../model/values";

/** A value that state does not show, such as an encrypted secret. */
export class HiddenValue extends Error {}

export function toStruct(fields: Fields): Struct {
    return Struct.fromJavaScript(fields as Record<string, JavaScriptValue>);
}

/** With every secret as plain text. Throws a HiddenValue if one is encrypted. */
export function inPlainText(fields: Fields): Fields {
    return mapFields(fields, plain);
}

function plain(saved: unknown): unknown {
    const value = reveal(saved);
    if (value === UNKNOWN) throw new HiddenValue();
    if (value === OPAQUE) {
        // An asset goes as it is saved, less any secret's wrapper.
        const plaintext = fieldOf(saved, "plaintext");
        return typeof plaintext === "string" ? JSON.parse(plaintext) : saved;
    }
    if (Array.isArray(value)) return value.map(plain);
    return isFields(value) ? inPlainText(value) : (value ?? null);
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

function mapFields(fields: Fields, map: (value: unknown) => unknown): Fields {
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, map(value)]));
}
