// What the evaluator knows of the gcp SDK's names and of Pulumi's helpers, in any language.
import { remembered } from "../../model/collections";
import type { Language } from "../languages/language";
import { type LibraryValue, OPTIONAL, SET_BUT_UNKNOWN, type Value } from "./values";

const imported = new Map<string, LibraryValue | undefined>();
export const BUILT_INS: LibraryValue = { kind: "library", of: "language", path: [], members: new Map() };
/** No name in the SDK is this deep, and a chain of variables could otherwise fill the memory. */
export const MOST_KEYS = 30;

/** Undefined for a module of the program's own, or of a package that has nothing to do with Pulumi. */
export function libraryNamed(module: string, { runtime, imports }: Language): LibraryValue | undefined {
    return remembered(imported, `${runtime} ${module}`, () => {
        for (const of of ["gcp", "pulumi", "provider"] as const) {
            const match = imports.packages[of].exec(module);
            const path = (match?.[1] ?? "").split(/[/.:]/).filter((part) => part && part !== "index");
            if (match) return { kind: "library", of, path, members: new Map() };
        }
        return undefined;
    });
}

export function libraryMember(library: LibraryValue, name: string): LibraryValue {
    const { of, path, members } = library;
    if (path.length > MOST_KEYS) return library;
    return remembered(members, name, () => ({ kind: "library", of, path: [...path, name], members: new Map() }));
}

export function isSdk(value: Value): value is LibraryValue {
    return value.kind === "library" && value.of === "gcp";
}

/** The dotted name of a built-in, or of a member of a package that is not read. Empty for any other value. */
export function builtInName(value: Value): string {
    if (value.kind === "module") return value.source ? "" : value.name;
    return value.kind === "library" && value.of === "language" ? value.path.join(".") : "";
}

/** Pulumi's helpers whose result is their first argument, as an input sees it. */
const PULUMI_WRAPPERS =
    /^(output|secret|unsecret|all|from_input|Any|Val|ToSecret|Unsecret|ToOutput|(To)?(String|Int|Float64|Bool)(Ptr|Ref|PtrFromPtr|Array|Map)?|ToArray|ToMap)$/;

export function isPulumiWrapper(callee: Value): boolean {
    return callee.kind === "library" && callee.of === "pulumi" && PULUMI_WRAPPERS.test(callee.path.at(-1) ?? "");
}

/** The result of a function of Pulumi's own SDK, given its first argument. */
export function pulumiResult(callee: LibraryValue, argument: Value): Value {
    if (isPulumiWrapper(callee)) return { ...argument, wrapped: true };
    const name = callee.path.at(-1) ?? "";
    return /^(get|Get|Try)/.test(name) && !/^get_?(stack|project|organization)$/i.test(name)
        ? OPTIONAL
        : SET_BUT_UNKNOWN;
}

/** A number as text, as `String(x)` and `str(x)` give it. */
export function textFrom(value: Value): Value {
    const isKnown = value.kind === "scalar" && typeof value.value !== "boolean" && !value.unsure && !value.wrapped;
    return isKnown ? { kind: "scalar", value: String(value.value) } : SET_BUT_UNKNOWN;
}
