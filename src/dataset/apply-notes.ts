// Notes add changes, improve generated ones, and cancel those that are not real.
import { type Change, familyOf } from "./change";
import { type Comparison, mayHaveCome, type Upgrade } from "./comparison";
import type { SdkState } from "./format";
import type { Condition, Note } from "./note-schema";
import { listOf } from "./notes";
import { crosses, isBefore, majorOf } from "./version";

export function applyNotes(generated: Change[], notes: Note[], upgrade: Upgrade, sdk: Comparison<SdkState>): Change[] {
    let changes = generated;
    const entries = notes.flatMap((note) =>
        listOf(note.path ?? "")
            .filter((path) => concerns(note, path, sdk))
            .map((path) => ({ note, path })),
    );
    for (const { note, path } of entries) {
        const isSame = (change: Change): boolean => isSameChange(change, note, path);
        if (note.role === "cancel") {
            changes = changes.filter((change) => change.kind !== note.kind || !isSame(change));
        } else if (note.role === "advice") {
            changes = changes.map((change) => (isSame(change) ? annotate(change, note, upgrade) : change));
        } else if (note.since && isInForce(note, note.since, upgrade)) {
            const known = changes.find(isSame);
            const own = { kind: note.kind, resource: upgrade.resource, path, release: note.since, doubt: undefined };
            const change = annotate({ evidence: [], ...known, ...own }, note, upgrade);
            change.versioned = notes.some((other) => isEarlierNamesake(other, note, path));
            changes = [...changes.filter((other) => other !== known && !isRestatedBy(note, path, other)), change];
        } else if (note.since && !isBefore(upgrade.from, note.since)) {
            // The note knows what the source could not: the deployed release has the change already.
            changes = changes.filter((change) => !isSame(change) || change.doubt !== mayHaveCome(upgrade.from));
        }
    }
    return changes;
}

function concerns(note: Note, path: string, sdk: Comparison<SdkState>): boolean {
    if (note.resource !== "*") return true;
    if (note.gains && (sdk.before(note.gains) || !sdk.at(note.gains, note.since ?? sdk.later))) return false;
    return path === "" || !!(sdk.before(path) ?? sdk.after(path));
}

function isInForce(note: Note, since: string, { from, to }: Upgrade): boolean {
    if (note.fixedIn && !isBefore(to, note.fixedIn)) return false;
    return note.kind === "known-bad-release" ? !isBefore(to, since) : crosses(from, to, since);
}

/** Sources cover different releases, so they can date one change a few releases apart. */
function isSameChange(change: Change, note: Note, path: string): boolean {
    if (change.path !== path || familyOf(change.kind) !== familyOf(note.kind)) return false;
    if (note.since === undefined) return true;
    const writtenOnly = change.evidence.every((source) => source === "note");
    return writtenOnly ? change.release === note.since : majorOf(change.release) === majorOf(note.since);
}

/** A rule between two inputs can be filed under either. */
function isRestatedBy(note: Note, path: string, change: Change): boolean {
    if (note.kind !== "validation" || !change.constraints || !note.when || change.evidence.includes("note"))
        return false;
    const named = [path, ...pathsIn(note.when)];
    const involved = change.constraints.flatMap((constraint) => ("paths" in constraint ? constraint.paths : []));
    return involved.length > 0 && [change.path, ...involved].every((other) => named.includes(other));
}

export function pathsIn(condition: Condition): string[] {
    if ("all" in condition) return condition.all.flatMap(pathsIn);
    if ("any" in condition) return condition.any.flatMap(pathsIn);
    if ("not" in condition) return pathsIn(condition.not);
    if ("stackHas" in condition || condition.in === "provider") return [];
    const compared = "startsWithValueOf" in condition ? [condition.startsWithValueOf] : [];
    return condition.path ? [condition.path, ...compared] : compared;
}

/** The earliest keeps the plain id, whatever the upgrade, so that a later note changes no id. */
function isEarlierNamesake(other: Note, note: Note, path: string): boolean {
    const same =
        other.kind === note.kind && (other.role ?? "change") === "change" && listOf(other.path ?? "").includes(path);
    return same && !!other.since && !!note.since && other.resource !== "*" && isBefore(other.since, note.since);
}

function annotate(change: Change, note: Note, { from }: Upgrade): Change {
    const { before, after, successor, fixSince, fixedIn, when, consequence } = note;
    const oldStateDoubt =
        note.stateBefore && !isBefore(from, note.stateBefore)
            ? `it needs state that was last written before ${note.stateBefore}`
            : undefined;
    const doubt = note.possible ? "it depends on the live resource or on what the program reads" : oldStateDoubt;
    return {
        ...change,
        ...defined({ before, after, successor, fixSince, fixedIn, when, consequence, doubt }),
        words: { ...change.words, ...defined({ change: note.change, effect: note.effect, fix: note.fix }) },
        links: [...new Set([...listOf(note.source ?? []), ...(change.links ?? [])])],
        evidence: [...new Set([...change.evidence, "note" as const])],
    };
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
