// Functions, and their arguments.

import type { ProgramTables } from "../../dataset/program-tables";
import type { Change } from "../../model/change";
import type { SdkState } from "../../model/facts";
import { leafOf, parentOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { typePrefixOf } from "../../model/program-facts";
import type { Versions } from "../../model/versions";
import { Comparison } from "../comparison";
import { sdkChanges } from "../sdk-changes";
import { releaseSince } from "./dating";
import { readChanges } from "./reads";

/** Arguments are stored as inputs, so they are compared as inputs. */
const ARGUMENT_KINDS: Partial<Record<Change["kind"], ProgramChange["kind"]>> = {
    "input-removed": "argument-removed",
    "input-read-only": "argument-removed",
    "input-renamed": "argument-renamed",
    "input-required": "argument-required",
    "type-changed": "argument-retyped",
    "shape-changed": "argument-retyped",
};

/** The function's name in `version`. It differs if its module is renamed, as `serviceAccount` was to `serviceaccount`. */
export function functionNameAt(tables: ProgramTables, subject: string, version: string): string | undefined {
    return tables
        .subjectsIn(subject)
        .find((other) => leafOf(other) === leafOf(subject) && tables.exists(other, version));
}

export function functionChanges(tables: ProgramTables, subject: string, versions: Versions): ProgramChange[] {
    const { functions } = tables;
    const oldName = functionNameAt(tables, subject, versions.from);
    if (!functions || !oldName) return [];
    const newName = functionNameAt(tables, subject, versions.to);
    if (!newName) {
        const release = releaseSince(functions.versions, versions, (each) => !functionNameAt(tables, subject, each));
        const named = functions
            .history(oldName)
            ?.get("")
            ?.findLast(([, state]) => state)?.[1]?.successor;
        const successor = named && tables.exists(named, versions.to) ? named : undefined;
        return [{ kind: "function-removed", subject, path: "", release, successor }];
    }
    const comparison = new Comparison(functions, { resource: subject, oldName, newName, ...versions });
    const changes = pairRenames(argumentChanges(newName, comparison), comparison);
    const renames = changes.filter(({ kind }) => kind === "argument-renamed");
    return [...changes, ...readChanges("result", newName, comparison, () => renames)];
}

/** Go calls a function `GetX`, until a resource X needs that name for its getter. It is then `LookupX`. */
export function goNameChange(tables: ProgramTables, subject: string, versions: Versions): ProgramChange | undefined {
    const noun = /^get(\w+)$/.exec(leafOf(subject))?.[1];
    const sameNamed = tables.subjectsIn(subject).filter((other) => leafOf(other) === noun);
    const isTaken = (release: string): boolean => sameNamed.some((resource) => tables.exists(resource, release));
    if (isTaken(versions.from) === isTaken(versions.to)) return undefined;
    if (!functionNameAt(tables, subject, versions.from) || !functionNameAt(tables, subject, versions.to))
        return undefined;
    const nameAt = (release: string): string => (isTaken(release) ? `Lookup${noun}` : typePrefixOf(subject));
    const [before, after] = [nameAt(versions.from), nameAt(versions.to)];
    const release = releaseSince(tables.sdk.versions, versions, (each) => nameAt(each) === after);
    return { kind: "function-renamed", subject, path: "", release, before, after, fixSince: release };
}

function argumentChanges(subject: string, comparison: Comparison<SdkState>): ProgramChange[] {
    return sdkChanges(subject, comparison).flatMap(
        ({ kind: asInput, path, release, remedy: { successor, since } = {} }) => {
            const kind = ARGUMENT_KINDS[asInput];
            if (!kind) return [];
            const [before, after] = [comparison.before(path)?.input, comparison.after(successor ?? path)?.input];
            return { kind, subject, path, release, before, after, successor, fixSince: successor ? release : since };
        },
    );
}

/** Treats a required argument as renamed if one with a longer name replaces it, as `instanceName` does `instance`. */
function pairRenames(changes: ProgramChange[], comparison: Comparison<SdkState>): ProgramChange[] {
    const successors = new Set<ProgramChange>();
    const paired = changes.map((change): ProgramChange => {
        if (change.kind !== "argument-removed" || !comparison.before(change.path)?.required) return change;
        const [successor, rival] = changes.filter(
            ({ kind, path, release, before, after }) =>
                kind === "argument-required" &&
                release === change.release &&
                !before &&
                after === change.before &&
                parentOf(path) === parentOf(change.path) &&
                path.startsWith(change.path),
        );
        if (!successor || rival) return change;
        successors.add(successor);
        return {
            ...change,
            kind: "argument-renamed",
            after: successor.after,
            successor: successor.path,
            fixSince: change.release,
        };
    });
    return paired.filter((change) => !successors.has(change));
}
