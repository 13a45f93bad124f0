// Input values as the engine sends them and as state files store them.

/** A value that is set, but cannot be read: not known until apply, or an encrypted secret. */
export const UNKNOWN = Symbol("unknown");
/** In a program's source: a value that cannot be read, and may not be there at all. */
export const MAYBE_SET = Symbol("maybe set");
/** In a program's source: a key of an object that may have more keys than could be read, as after a spread. */
export const HAS_MORE_KEYS = Symbol("has more keys");
/** An asset, an archive or a resource reference. */
export const OPAQUE = Symbol("opaque");

export const DEFAULTS_KEY = "__defaults";
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET = "1b47061264138c4ac30d75fd1eb44270";
const OUTPUT = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

const UNKNOWN_MARKERS = new Set([
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
    // What `pulumi policy analyze` passes for a secret that it cannot decrypt, whatever its type.
    "[secret]",
]);

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isEmpty(fields: unknown): boolean {
    return !isFields(fields) || Object.keys(fields).length === 0;
}

/** Own keys only, so that `constructor` and `__proto__` are ordinary keys. */
export function fieldOf(holder: unknown, key: string): unknown {
    return isFields(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** As `fieldOf`, but a key that could not be read is never taken as unset. */
export function inputOf(holder: unknown, key: string): unknown {
    const value = fieldOf(holder, key);
    return value === undefined && isFields(holder) && HAS_MORE_KEYS in holder ? MAYBE_SET : value;
}

/** The plain value behind any wrappers. Null becomes undefined. */
export function reveal(wrapped: unknown): unknown {
    if (wrapped === MAYBE_SET) return UNKNOWN;
    let value = wrapped;
    for (let signature = fieldOf(value, SIGNATURE_KEY); signature; signature = fieldOf(value, SIGNATURE_KEY)) {
        if (signature !== SECRET && signature !== OUTPUT) return OPAQUE;
        const plaintext = fieldOf(value, "plaintext");
        value = typeof plaintext === "string" ? parseJson(plaintext, UNKNOWN) : fieldOf(value, "value");
        if (value === undefined) return UNKNOWN;
    }
    return typeof value === "string" && UNKNOWN_MARKERS.has(value) ? UNKNOWN : (value ?? undefined);
}

export function parseJson(text: string, otherwise: unknown): unknown {
    try {
        return JSON.parse(text);
    } catch {
        return otherwise;
    }
}

export function keysOf(map: Fields): string[] {
    return Object.keys(map).filter((key) => key !== DEFAULTS_KEY);
}

/** The items of a list or the values of a map. Anything else is its own only member. */
export function membersOf(value: unknown): unknown[] {
    if (Array.isArray(value)) return value.map(reveal);
    return isFields(value) ? keysOf(value).map((key) => reveal(value[key])) : [value];
}

/** The value that these keys and list indices lead to. It does not look inside a secret. */
export function valueAt(holder: unknown, ...keys: (string | number)[]): unknown {
    return keys.reduce((held, key) => (Array.isArray(held) ? held[Number(key)] : fieldOf(held, String(key))), holder);
}

/** As `valueAt`, but it takes the wrappers off on the way. The last value keeps its own. */
export function wrappedValueAt(holder: unknown, keys: readonly (string | number)[]): unknown {
    return keys.reduce((held, key) => valueAt(reveal(held), key), holder);
}
