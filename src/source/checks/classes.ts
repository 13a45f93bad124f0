// What becomes of the class or the struct of a nested type.
import { releaseSince } from "../../compare/program/dating";
import { isList } from "../../model/input-types";
import type { ProgramChange } from "../../model/program-change";
import { isBefore } from "../../model/versions";
import type { Context } from "./context";

export interface ClassChange {
    change: ProgramChange;
    /** The whole name that takes its place, if one does. */
    heir: string | undefined;
}

export function classChangeOf(module: string, written: string, context: Context): ClassChange | undefined {
    const { facts, dialect, dataset, from, to, running } = context;
    const bare = written.replace(dialect.language.naming.typeSuffix, "");
    // The language's name starts with the dataset's, and can have one more word.
    const name = [written, bare, bare.replace(/[A-Z][a-z]*$/, "")].find(
        (each) =>
            facts.placeOfType(module, each, from) && [written, bare].includes(dialect.typeName(module, each, running)),
    );
    const place = name && facts.placeOfType(module, name, from);
    if (!name || !place) return undefined;

    const moved = facts.typeChange(module, name, from, to);
    const successor = moved ? moved.after : name;
    const before = dialect.typeName(module, name, running);
    if (!successor) return moved && { change: { ...moved, before }, heir: undefined };
    const after = dialect.typeName(module, successor, to);
    if (!moved && (after === before || !isBefore(running, to))) return undefined;

    // Its name in the dataset can stay, while a new resource takes its name in the language.
    const release =
        moved?.release ??
        releaseSince(dataset.sdk.versions, { from, to }, (each) => dialect.typeName(module, name, each) === after);
    const suffix = written.slice(before.length);
    const heirPlace = facts.placeOfType(module, successor, to);
    const state = heirPlace && facts.pathsOf(heirPlace.subject, to).get(heirPlace.path);
    const hasHeir = !suffix.startsWith("Array") || isList(state?.input ?? state?.output ?? "");
    return {
        change: { kind: "class-renamed", ...place, release, fixSince: release, ...moved, before, after },
        heir: hasHeir ? after + suffix : undefined,
    };
}
