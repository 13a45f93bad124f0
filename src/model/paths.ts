// A path names an input in every item of a list (`rules.action`). A place names one value (`rules[2].action`).

import { memoized } from "./collections";

export function parentOf(path: string): string {
    return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

export function leafOf(path: string): string {
    return path.slice(path.lastIndexOf(".") + 1);
}

export function joinPath(parent: string, key: string): string {
    return parent === "" ? key : `${parent}.${key}`;
}

export function isUnder(path: string, ancestor: string): boolean {
    return ancestor === "" ? path !== "" : path.startsWith(`${ancestor}.`);
}

const KEY = /\["((?:[^"\\]|\\.)*)"\]|[^.[\]]+/g;

/** The keys and list indices of a place, or of one of Pulumi's property paths such as `labels["a.b"]`. */
export function keysOfPlace(place: string): string[] {
    return [...place.matchAll(KEY)].map(([plain, quoted]) => quoted ?? plain);
}

/** The same for `load_balancing_scheme`, `LoadBalancingScheme` and the wire name. */
export const foldedKey = memoized((name: string) => name.replaceAll("_", "").toLowerCase());

/** Pulumi pluralizes a list's name, so a list that becomes an object is usually renamed too. */
export function pluralsOf(name: string): string[] {
    return [`${name}s`, `${name}es`, name.replace(/y$/, "ies")];
}
