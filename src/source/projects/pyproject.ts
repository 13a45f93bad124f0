// pyproject.toml, in the standard's tables and in Poetry's and uv's own.
import { type Key, keysAt, listAt, offsetInToml, textAt, valueAt } from "./documents";
import type { TextFile } from "./files";
import { type Declaration, declaredAt, NOT_A_RELEASE } from "./installation";
import { isPackage, parseRequirement } from "./requirements";

export type Pyproject = TextFile & { content: unknown };

export function inPyproject(source: Pyproject, name: string): Declaration[] {
    const { content } = source;
    const eachIn = (...keys: string[]): string[][] => keysAt(content, ...keys).map((key) => [...keys, key]);
    const lists = [
        ["project", "dependencies"],
        ...eachIn("project", "optional-dependencies"),
        ...eachIn("dependency-groups"),
        ...["dev", "constraint", "override"].map((kind) => ["tool", "uv", `${kind}-dependencies`]),
    ];
    const poetryTables = [
        ["tool", "poetry", "dependencies"],
        ["tool", "poetry", "dev-dependencies"],
        ...eachIn("tool", "poetry", "group").map((group) => [...group, "dependencies"]),
    ];
    const declarations = [
        ...lists.flatMap((list) =>
            listAt(content, ...list).flatMap((_, index) => inListItem(source, [...list, index], name)),
        ),
        ...poetryTables
            .flatMap((table) => eachIn(...table))
            .flatMap((keys) => (isPackage(keys.at(-1), name) ? inPoetryEntry(source, keys) : [])),
    ];
    const redirect = eachIn("tool", "uv", "sources").find((keys) => isPackage(keys.at(-1), name));
    if (!redirect || valueAt(content, ...redirect, "index")) return declarations;
    return declarations.map((declaration) => ({ ...declaration, raise: () => NOT_A_RELEASE }));
}

/** The versions of Python that the project says it runs on. */
export function pythonRangeIn(source: Pyproject): Declaration | undefined {
    return (
        inString(source, ["project", "requires-python"]) ??
        inString(source, ["tool", "poetry", "dependencies", "python"])
    );
}

function inListItem(source: Pyproject, keys: Key[], name: string): Declaration[] {
    const requirement = parseRequirement(textAt(source.content, ...keys) ?? "", name);
    if (!requirement) return [];
    const start = offsetInToml(source, keys, requirement.before);
    return [declaredAt(source, start && start + requirement.before.length, requirement.range, "python")];
}

/** An entry is a range, a table with `version`, or a list of such tables. */
function inPoetryEntry(source: Pyproject, keys: Key[]): Declaration[] {
    const choices = listAt(source.content, ...keys);
    if (choices.length > 0) return choices.flatMap((_, index) => inPoetryEntry(source, [...keys, index]));
    const declared = inString(source, keys) ?? inString(source, [...keys, "version"]);
    if (declared) return [declared];
    const isElsewhere = ["git", "path", "url"].some((key) => valueAt(source.content, ...keys, key));
    return isElsewhere ? [declaredAt(source, source.text.indexOf(String(keys.at(-1))), "@", "python")] : [];
}

function inString(source: Pyproject, keys: Key[]): Declaration | undefined {
    const written = textAt(source.content, ...keys);
    return written === undefined
        ? undefined
        : declaredAt(source, offsetInToml(source, keys, written), written, "python");
}
