// Every change of one subject, for `diff` and `explain`, which have no program to ask about.
import { parentOf } from "../../model/paths";
import { type ProgramChange, type ProgramOccurrence, programIdOf } from "../../model/program-change";
import { isFunctionName } from "../../model/program-facts";
import type { Versions } from "../../model/versions";
import type { ProgramFacts } from "./facts";

export function nameChangesOf(facts: ProgramFacts, subject: string, { from, to }: Versions): ProgramChange[] {
    const own = isFunctionName(subject)
        ? facts.goNameChange(subject, from, to)
        : facts.argumentsClassChange(subject, from, to);
    return [own ?? [], facts.typeChangesOf(subject, from, to)].flat();
}

/** What `subjects`, their modules and the package go through, each with the step between two releases that brings it. */
export function programOccurrences(facts: ProgramFacts, subjects: string[], modules: string[]): ProgramOccurrence[] {
    const releases = facts.tables.sdk.versions;
    const found = new Map<string, ProgramOccurrence>();
    for (const [index, to] of releases.slice(1).entries()) {
        const from = releases[index] ?? to;
        const changes = [
            ...subjects
                .filter((subject) => facts.tables.exists(subject, from))
                .flatMap((subject) => [
                    ...facts.changesOf(subject, from, to),
                    ...nameChangesOf(facts, subject, { from, to }),
                ]),
            ...[...new Set([...modules, ...subjects.map(parentOf)])].flatMap(
                (module) => facts.moduleChange(module, from, to) ?? [],
            ),
            ...facts.requirementChanges(from, to),
        ];
        for (const change of changes.filter(({ release }) => release === to))
            found.set(`${programIdOf(change)}@${to}`, { change, versions: { from, to } });
    }
    return [...found.values()];
}
