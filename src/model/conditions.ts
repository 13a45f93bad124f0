import type { Condition } from "./note-schema";

/** The paths of its own resource that a condition names. */
export function pathsIn(condition: Condition): string[] {
    if ("all" in condition) return condition.all.flatMap(pathsIn);
    if ("any" in condition) return condition.any.flatMap(pathsIn);
    if ("not" in condition) return pathsIn(condition.not);
    if ("stackHas" in condition || condition.in === "provider") return [];
    const compared: string[] = [];
    if ("startsWithValueOf" in condition) compared.push(condition.startsWithValueOf);
    if ("hasSegmentOf" in condition) compared.push(condition.hasSegmentOf);
    return condition.path ? [condition.path, ...compared] : compared;
}

export function isSetButEmpty(at: { in?: "outputs"; path?: string } = {}): Condition {
    return { all: [{ ...at, is: "set" }, { not: { ...at, hasValue: true } }] };
}
