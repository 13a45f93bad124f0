// What differs between two releases apart from resources: functions, the names of types, and the package itself.
import { programWordsOf } from "../../rules/program/index";
import { releaseSince } from "../compare/program/dating";
import type { ProgramFacts } from "../compare/program/facts";
import { functionNameAt } from "../compare/program/functions";
import { nameChangesOf } from "../compare/program/survey";
import { CONSEQUENCES, type ProgramDifference } from "../model/difference";
import { isUnder, parentOf } from "../model/paths";
import { type ProgramChange, programIdOf, programPolicyOf } from "../model/program-change";
import { isFunctionName } from "../model/program-facts";
import type { Versions } from "../model/versions";

const ADDED = { input: "argument", output: "result" } as const;

/** What the package needs belongs to no subject, and is listed only if `isWhole`. */
export function programDifferencesBetween(
    facts: ProgramFacts,
    subjects: string[],
    versions: Versions,
    isWhole: boolean,
): ProgramDifference[] {
    const { from, to } = versions;
    const present = subjects.filter((subject) => facts.tables.exists(subject, from)).sort();
    const changes = [
        ...(isWhole ? facts.requirementChanges(from, to) : []),
        ...[...new Set(present.map(parentOf))].flatMap((module) => facts.moduleChange(module, from, to) ?? []),
        ...present.flatMap((subject) => [
            ...(isFunctionName(subject) ? facts.changesOf(subject, from, to) : []),
            ...topmostRenames(nameChangesOf(facts, subject, versions)),
        ]),
    ];
    const additions = subjects
        .filter((subject) => isFunctionName(subject) && facts.tables.exists(subject, to))
        .sort()
        .flatMap((subject) => additionsTo(facts, subject, versions));
    const order = ({ consequence }: ProgramDifference): number => CONSEQUENCES.indexOf(consequence);
    return [...changes.map((change) => fromChange(change, from)), ...additions].sort((a, b) => order(a) - order(b));
}

/** A type that goes is told by what held it, and a nested type's name follows its parent's. */
function topmostRenames(changes: ProgramChange[]): ProgramChange[] {
    const renames = changes.filter(({ kind }) => kind !== "class-removed");
    return renames.filter(({ path }) => !renames.some((other) => other.path !== "" && isUnder(path, other.path)));
}

function fromChange(change: ProgramChange, from: string): ProgramDifference {
    const { subject, path, kind, release, before, after } = change;
    const summary = programWordsOf(change).change;
    return {
        subject,
        path,
        kind,
        consequence: programPolicyOf(change, from),
        release,
        summary,
        id: programIdOf(change),
        action: "fix",
        before,
        after,
    };
}

function additionsTo({ tables }: ProgramFacts, subject: string, versions: Versions): ProgramDifference[] {
    const added = (noun: string, path: string, isThere: (release: string) => boolean): ProgramDifference => {
        const release = releaseSince(tables.sdk.versions, versions, isThere);
        const summary = `The ${noun} \`${path || subject}\` is new in ${release}.`;
        return { subject, path, kind: `${noun}-added`, consequence: "addition", release, summary };
    };
    const oldName = functionNameAt(tables, subject, versions.from);
    if (!oldName) return [added("function", "", (release) => tables.exists(subject, release))];
    const before = tables.pathsOf(oldName, versions.from);
    return [...tables.pathsOf(subject, versions.to)].flatMap(([path, state]) => {
        const parent = parentOf(path);
        const side = (["input", "output"] as const).find(
            (key) => state[key] && !before.get(path)?.[key] && (parent === "" || before.get(parent)?.[key]),
        );
        return side ? added(ADDED[side], path, (release) => !!tables.state(subject, path, release)?.[side]) : [];
    });
}
