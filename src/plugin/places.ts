// Pulumi's property paths, as the plugin and the resource options write them: `disks[0].labels["a.b"]`.
import { keysOfPlace } from "../model/paths";
import type { Keys } from "./wire";

export function placeOfKeys(keys: Keys): string {
    const parts = keys.map((key) => (/^[a-z_]\w*$/i.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`));
    return parts.join("").replace(/^\./, "");
}

/** Whether `inner` is `outer` or lies inside it. `*` in `outer` stands for any key. */
export function coversPlace(outer: string, inner: string): boolean {
    const [wanted, keys] = [keysOfPlace(outer), keysOfPlace(inner)];
    return wanted.length <= keys.length && wanted.every((key, at) => key === "*" || key === keys[at]);
}

export function overlapsAny(place: string, others: readonly string[]): boolean {
    return others.some((other) => coversPlace(other, place) || coversPlace(place, other));
}
