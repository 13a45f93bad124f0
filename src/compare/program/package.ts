// Changes to the package as a whole: the names of its modules, and what it needs installed.
import { coerce } from "semver";
import type { ProgramTables } from "../../dataset/program-tables";
import { parentOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { REQUIREMENTS } from "../../model/program-facts";
import { isBefore, type Versions } from "../../model/versions";
import { releaseSince } from "./dating";

/** Reports an old module name whichever release the upgrade starts from, since it fails on the target either way. */
export function moduleChange(tables: ProgramTables, module: string, to: string): ProgramChange | undefined {
    const subjects = tables.subjectsIn(module);
    if (subjects.every((subject) => parentOf(subject) === module)) return undefined;
    const spellingsAt = (release: string): string[] =>
        subjects.filter((subject) => tables.exists(subject, release)).map(parentOf);
    const [after] = spellingsAt(to);
    if (!after || spellingsAt(to).includes(module)) return undefined;
    const last = tables.sdk.versions.findLast((each) => !isBefore(to, each) && spellingsAt(each).includes(module));
    if (!last) return undefined;
    const release = tables.sdk.versions.find((each) => isBefore(last, each)) ?? to;
    return { kind: "module-renamed", subject: module, path: "", release, before: module, after, fixSince: release };
}

export function leastVersion(tables: ProgramTables, subject: "python" | "pulumi", version: string): string | undefined {
    return tables.pythonState(REQUIREMENTS, subject, version)?.least;
}

export function requirementChanges(tables: ProgramTables, versions: Versions): ProgramChange[] {
    return (["python", "pulumi"] as const).flatMap((subject): ProgramChange[] => {
        const [before, after] = [versions.from, versions.to].map((version) => leastVersion(tables, subject, version));
        if (coerce(after)?.compare(coerce(before) ?? "0.0.0") !== 1) return [];
        const release = releaseSince(
            tables.sdk.versions,
            versions,
            (each) => leastVersion(tables, subject, each) === after,
        );
        return [{ kind: "requirement-raised", subject, path: "", release, before, after }];
    });
}
