// Python's TOML manifests: pyproject.toml, in the standard's tables and in each tool's own, and Pipfile.

import { valueAt } from "../../../../model/values";
import { type Declaration, declaredAt, NOT_A_RELEASE } from "../../../packages/ecosystem";
import type { Parsed } from "../../../projects/documents";
import { entryPathsAt, type Key, keysAt, type Located, listAt } from "../../../projects/formats";
import { inRequirement, isPackage } from "./requirements";

type Manifest = Parsed<Located>;

export function inPyproject(source: Manifest, name: string): Declaration[] {
    const { values, stringAt } = source.content;
    const inList = (...list: string[]): Declaration[] =>
        listAt(values, ...list).flatMap((_, index) => {
            const written = stringAt(...list, index);
            return written ? inRequirement(source, written, name) : [];
        });
    const lists = [
        ["project", "dependencies"],
        ...entryPathsAt(values, "project", "optional-dependencies"),
        ...entryPathsAt(values, "dependency-groups"),
        ...entryPathsAt(values, "tool", "pdm", "dev-dependencies"),
        ["tool", "uv", "dev-dependencies"],
        ["tool", "uv", "constraint-dependencies"],
    ];
    const poetryTables = [
        ["tool", "poetry", "dependencies"],
        ["tool", "poetry", "dev-dependencies"],
        ...entryPathsAt(values, "tool", "poetry", "group").map((group) => [...group, "dependencies"]),
    ];
    const overrides = [
        ...inList("tool", "uv", "override-dependencies"),
        ...inTable(source, ["tool", "pdm", "resolution", "overrides"], name),
    ];
    const declarations = [
        ...overrides.map((override) => ({ ...override, isOverride: true })),
        ...lists.flatMap((list) => inList(...list)),
        ...poetryTables.flatMap((table) => inTable(source, table, name)),
    ];
    const redirect = entryPathsAt(values, "tool", "uv", "sources").find((keys) => isPackage(keys.at(-1), name));
    if (!redirect || valueAt(values, ...redirect, "index")) return declarations;
    return declarations.map((declaration) => ({ ...declaration, raise: () => NOT_A_RELEASE }));
}

/** Besides `packages` and `dev-packages`, a Pipfile can have tables with names of the user's choice. */
export function inPipfile(source: Manifest, name: string): Declaration[] {
    return keysAt(source.content.values).flatMap((table) => inTable(source, [table], name));
}

/** The versions of Python that the project says it runs on. */
export function pythonRangeIn(source: Manifest): Declaration | undefined {
    return [
        ...inString(source, ["project", "requires-python"]),
        ...inString(source, ["tool", "poetry", "dependencies", "python"]),
    ][0];
}

function inTable(source: Manifest, table: string[], name: string): Declaration[] {
    return entryPathsAt(source.content.values, ...table).flatMap((keys) =>
        isPackage(keys.at(-1), name) ? inEntry(source, keys) : [],
    );
}

/** An entry is a range, a table with `version` or with a place to take the package from, or a list of such tables. */
function inEntry(source: Manifest, keys: Key[]): Declaration[] {
    const { values, stringAt } = source.content;
    const elsewhere = ["git", "path", "url", "file"].map((key) => stringAt(...keys, key)).find(Boolean);
    if (elsewhere) return [{ source, start: elsewhere.start, range: undefined, raise: () => NOT_A_RELEASE }];
    return [
        ...inString(source, keys),
        ...inString(source, [...keys, "version"]),
        ...listAt(values, ...keys).flatMap((_, index) => inEntry(source, [...keys, index])),
    ];
}

function inString(source: Manifest, keys: Key[]): Declaration[] {
    const written = source.content.stringAt(...keys);
    return written ? [declaredAt(source, written, "python")] : [];
}
