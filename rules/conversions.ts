// The plugin converts some values of the wrong type itself, so a program that runs at all is not harmed by them.
import type { Change } from "../src/model/change";
import { splitType } from "../src/model/input-types";
import { isFields, membersOf } from "../src/model/values";
import { fits } from "./type-changed";

export function onlyStopsCompiling(change: Change, value: unknown): boolean {
    if (change.kind !== "type-changed" && change.kind !== "shape-changed") return false;
    return change.consequence !== "replaces" && !!change.after && converts(value, change.after);
}

function converts(value: unknown, type: string): boolean {
    if (fits(value, type)) return true;
    const [outer, inner] = splitType(type);
    if (outer === "string") return typeof value === "number" || typeof value === "boolean";
    if (outer === "object") return Array.isArray(value) && value.length === 1;
    if (outer === "list" && isFields(value)) return inner === "object";
    const isSameShape = outer === "list" ? Array.isArray(value) : outer === "map" && isFields(value);
    return isSameShape && !!inner && membersOf(value).every((member) => converts(member, inner));
}
