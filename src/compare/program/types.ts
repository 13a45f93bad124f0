// The names of nested types, which every SDK builds its class names from.

import type { ProgramTables } from "../../dataset/program-tables";
import { isUnder, leafOf, parentOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { isFunctionName, typePrefixOf, usualTypeSuffix } from "../../model/program-facts";
import type { Versions } from "../../model/versions";
import { releaseSince } from "./dating";

export interface TypePlace {
    subject: string;
    path: string;
}

/** Undefined where the path holds no object in `version`. */
export function typeNameOf(tables: ProgramTables, { subject, path }: TypePlace, version: string): string | undefined {
    const state = tables.state(subject, path, version);
    const type = [state?.input, state?.output].find((each) => each?.includes("object"));
    if (!type || !tables.python) return undefined;
    const unusual = tables.pythonState(subject, path, version);
    const parent = parentOf(path);
    const prefix = parent === "" ? typePrefixOf(subject) : typeNameOf(tables, { subject, path: parent }, version);
    return unusual?.type ?? prefix + (unusual?.suffix ?? usualTypeSuffix(path, type));
}

/** Every nested type of a subject, by path. */
export function typeNamesOf(tables: ProgramTables, subject: string, version: string): Map<string, string> {
    const names = new Map<string, string>();
    for (const path of tables.pathsOf(subject, version).keys()) {
        const name = typeNameOf(tables, { subject, path }, version);
        if (name) names.set(path, name);
    }
    return names;
}

/** `newName` is the subject's name after the upgrade, and `changes` are those that can rename its paths. */
export function typeChangeAt(
    tables: ProgramTables,
    place: TypePlace,
    versions: Versions,
    newName: string,
    changes: { path: string; successor?: string | undefined }[],
): ProgramChange | undefined {
    const before = typeNameOf(tables, place, versions.from);
    if (!before) return undefined;
    const rename = changes.findLast(
        ({ path, successor }) => successor && (path === place.path || isUnder(place.path, path)),
    );
    const moved = rename ? rename.successor + place.path.slice(rename.path.length) : place.path;
    const nameAt = (release: string): string | undefined =>
        [newName, place.subject]
            .flatMap((subject) => [place.path, moved].map((path) => typeNameOf(tables, { subject, path }, release)))
            .find(Boolean);
    const after = nameAt(versions.to);
    if (after === before) return undefined;
    const release = releaseSince(tables.sdk.versions, versions, (each) => nameAt(each) === after);
    if (!after) return { kind: "class-removed", ...place, release, before };
    return { kind: "class-renamed", ...place, release, before, after, fixSince: release };
}

/** Python calls a resource's arguments `XArgs`, until a nested type needs that name. They are then `XInitArgs`. */
export function argumentsClassChange(
    tables: ProgramTables,
    resource: string,
    versions: Versions,
    isTypeName: (name: string, version: string) => boolean,
): ProgramChange | undefined {
    if (isFunctionName(resource) || !tables.exists(resource, versions.from) || !tables.exists(resource, versions.to))
        return undefined;
    const own = leafOf(resource);
    const nameAt = (release: string): string => (isTypeName(own, release) ? `${own}Init` : own);
    const [before, after] = [nameAt(versions.from), nameAt(versions.to)];
    if (before === after) return undefined;
    const release = releaseSince(tables.sdk.versions, versions, (each) => nameAt(each) === after);
    return { kind: "class-renamed", subject: resource, path: "", release, before, after, fixSince: release };
}
