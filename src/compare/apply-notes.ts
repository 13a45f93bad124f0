// Notes add changes, improve generated ones, and cancel those that are not real.

import { type Change, familyOf } from "../model/change";
import { listOf } from "../model/collections";
import { pathsIn } from "../model/conditions";
import type { Doubt } from "../model/doubt";
import type { SdkState } from "../model/facts";
import type { Note } from "../model/note-schema";
import { crosses, isBefore, majorOf } from "../model/versions";
import type { Comparison, Upgrade } from "./comparison";

export function applyNotes(
    generated: Change[],
    notes: readonly Note[],
    upgrade: Upgrade,
    sdk: Comparison<SdkState>,
): Change[] {
    let changes = generated;
    const entries: { note: Note; path: string }[] = [];
    for (const note of notes) {
        for (const path of listOf(note.path ?? "")) if (concerns(note, path, sdk)) entries.push({ note, path });
    }
    for (const { note, path } of entries) {
        const isSame = (change: Change): boolean => isSameChange(change, note, path);
        if (note.role === "cancel") {
            changes = changes.filter((change) => change.kind !== note.kind || !isSame(change));
        } else if (note.role === "advice") {
            // A rule between two inputs is reported on only one of them. If the note names the other, report it there too.
            if (!changes.some(isSame)) {
                const restated = generated.filter((change) => isRestatedBy(note, path, change));
                const refiled = restated.map((change) => ({ ...change, path })).find(isSame);
                if (refiled) changes = [...changes, refiled];
            }
            changes = changes.map((change) => (isSame(change) ? annotate(change, note, upgrade) : change));
        } else if (note.since && isInForce(note, note.since, upgrade)) {
            const known = changes.find(isSame);
            const own = { kind: note.kind, resource: upgrade.resource, path, release: note.since, doubt: undefined };
            const change = annotate({ evidence: [], ...known, ...own } as Change, note, upgrade);
            change.versioned = notes.some((other) => isEarlierWithSameId(other, note, path));
            changes = [...changes.filter((other) => other !== known && !isRestatedBy(note, path, other)), change];
        } else if (note.since && !isBefore(upgrade.from, note.since)) {
            // The note dates the change before the upgrade, which settles a change that its source could not date.
            changes = changes.filter((change) => !isSame(change) || change.doubt?.kind !== "undated");
        }
    }
    return changes;
}

/** A note for `*` applies only to the resources that have its path, and that gain the path named by `gains`. */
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

/** Whether the note describes the same rule between two inputs as the generated change, on either input. */
function isRestatedBy(note: Note, path: string, change: Change): boolean {
    if (note.kind !== "validation" || change.kind !== "validation" || !change.constraints || !note.when || change.note)
        return false;
    const named = [path, ...pathsIn(note.when)];
    const involved = change.constraints.flatMap((constraint) => ("paths" in constraint ? constraint.paths : []));
    return involved.length > 0 && [change.path, ...involved].every((other) => named.includes(other));
}

/** Of several notes on one path, all but the earliest get `@<release>` in their id, so adding a later one renames none. */
function isEarlierWithSameId(other: Note, note: Note, path: string): boolean {
    const same =
        other.kind === note.kind && (other.role ?? "change") === "change" && listOf(other.path ?? "").includes(path);
    return same && !!other.since && !!note.since && other.resource !== "*" && isBefore(other.since, note.since);
}

function annotate(change: Change, note: Note, { from }: Upgrade): Change {
    const { before, after, successor, fixSince, fixedIn, consequence } = note;
    const { when, settledBy, ruledOutUnless, stateBefore, action, mattersWhen, harmless, edit } = note;
    // The compiler cannot check that `before` and `after` fit the note's kind. The notes' tests do.
    const values: object = defined({ before, after });
    return {
        ...change,
        ...values,
        ...defined({ fixedIn, consequence, doubt: doubtOf(note, from) }),
        remedy: { ...change.remedy, ...defined({ successor, since: fixSince }) },
        note: {
            ...change.note,
            ...defined({ when, settledBy, ruledOutUnless, stateBefore, action, mattersWhen, harmless, edit }),
            words: { ...change.note?.words, ...defined({ change: note.change, effect: note.effect, fix: note.fix }) },
            links: [...new Set([...listOf(note.source ?? []), ...(change.note?.links ?? [])])],
        },
        evidence: [...new Set([...change.evidence, "note" as const])],
    };
}

function doubtOf({ possible, stateBefore, settledBy, unsettled }: Note, from: string): Doubt | undefined {
    if (possible) return { kind: "live-state", settledBy, unsettled };
    return stateBefore && !isBefore(from, stateBefore)
        ? { kind: "old-state", before: stateBefore, settledBy }
        : undefined;
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
