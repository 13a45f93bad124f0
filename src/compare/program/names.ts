// From a name as a language writes it to the dataset's, and back.

import type { ProgramTables } from "../../dataset/program-tables";
import { PROVIDER } from "../../model/names";
import { foldedKey, joinPath, leafOf } from "../../model/paths";
import { isFunctionName, ROOT_MODULE, SPELLINGS, snakeCase } from "../../model/program-facts";

/** A resource or a function, by its name in the dataset. */
export interface FoundSubject {
    type: "resource" | "function";
    name: string;
}

const ROOT_NAMES = ["", "index", ROOT_MODULE];

/** The provider is stored apart from the functions of the package's top level. */
export function subjectsOfModule(tables: ProgramTables, module: string): string[] {
    return ROOT_NAMES.includes(module) ? [PROVIDER, ...tables.subjectsIn(ROOT_MODULE)] : tables.subjectsIn(module);
}

export function subjectOf(
    tables: ProgramTables,
    module: string,
    member: string,
    version: string,
): FoundSubject | undefined {
    const subjects = subjectsOfModule(tables, module);
    const named = (wanted: string): string[] => subjects.filter((subject) => foldedKey(leafOf(subject)) === wanted);
    const asFunction = foldedKey(member).replace(/^lookup/, "get");
    const matches = [
        ...subjects.filter((subject) => leafOf(subject) === member),
        ...named(foldedKey(member)),
        ...[asFunction, asFunction.replace(/output$/, "")].flatMap(named).filter(isFunctionName),
    ];
    const newest = tables.sdk.versions.at(-1) ?? version;
    const name =
        [version, newest].map((release) => matches.find((match) => tables.exists(match, release))).find(Boolean) ??
        matches[0];
    return name ? { type: isFunctionName(name) ? "function" : "resource", name } : undefined;
}

/** Python spells a name the same in every release, so any release can answer if `version` lacks the name. */
export function pythonName(tables: ProgramTables, wireName: string, version: string): string {
    const anyRelease = tables.python
        ?.history(SPELLINGS)
        ?.get(wireName)
        ?.findLast(([, state]) => state)?.[1];
    return (tables.pythonState(SPELLINGS, wireName, version) ?? anyRelease)?.name ?? snakeCase(wireName);
}

export function wireName(tables: ProgramTables, subject: string, parent: string, written: string): string {
    const known = tables.tableOf(subject)?.history(subject);
    const camelCase = written.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
    const isKnown = (name: string): boolean => !!known?.has(joinPath(parent, name));
    const plain = [written, camelCase].find(isKnown);
    if (plain) return plain;
    const unusual = [...(tables.python?.history(SPELLINGS) ?? [])]
        .filter(([, timeline]) => timeline.some(([, state]) => state?.name === written))
        .map(([name]) => name);
    return unusual.find(isKnown) ?? camelCase;
}
