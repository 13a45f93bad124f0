import { readdirSync } from "node:fs";
import path from "node:path";
import { CHANGE_KINDS } from "../model/change";
import { listOf } from "../model/collections";
import type { Note } from "../model/note-schema";
import { isExactVersion } from "../model/versions";
import { DataError, readVersionedFile } from "./files";

const INDEX = "index.json";

export class Notes {
    private readonly byResource = new Map<string, Note[]>();

    constructor(readonly all: readonly Note[]) {
        for (const note of this.all) {
            for (const resource of listOf(note.resource)) {
                this.byResource.set(resource, [...(this.byResource.get(resource) ?? []), note]);
            }
        }
    }

    /** Notes for every resource come first, so that a specific one overrides them. */
    about(...resources: string[]): readonly Note[] {
        const general = this.byResource.get("*") ?? [];
        if (!resources.some((resource) => this.byResource.has(resource))) return general;
        return [...new Set(general.concat(...resources.map((resource) => this.byResource.get(resource) ?? [])))];
    }
}

/** Every file in data/notes. The index names those that must be there; any other is read too. */
export function readNotesFolder(dir: string): Notes {
    const { files } = readVersionedFile<{ files: string[] }>(path.join(dir, INDEX));
    if (!Array.isArray(files)) throw new DataError(path.join(dir, INDEX), "has no list of files");
    const present = readdirSync(dir).filter((name) => name.endsWith(".json") && name !== INDEX);
    return new Notes([...new Set([...files, ...present])].sort().flatMap((name) => readNotes(path.join(dir, name))));
}

/** Checks only the keys that decide whether a note applies, as a fault there would go unseen. Tests check the rest. */
function readNotes(file: string): Note[] {
    const { notes } = readVersionedFile<{ notes: Note[] }>(file);
    if (!Array.isArray(notes)) throw new DataError(file, "has no list of notes");
    for (const [index, note] of notes.entries()) {
        const problem = problemWith(note);
        if (problem) throw new DataError(file, `has no valid "${problem}" in note ${index + 1}`);
    }
    return notes;
}

function problemWith(note: Partial<Note> | null): keyof Note | undefined {
    if (!note?.kind || !CHANGE_KINDS.includes(note.kind)) return "kind";
    if (!listOf(note.resource).every((name) => typeof name === "string")) return "resource";
    if (!listOf(note.path ?? "").every((name) => typeof name === "string")) return "path";
    if (![undefined, "change", "advice", "cancel"].includes(note.role)) return "role";
    if ((note.role ?? "change") === "change" && note.since === undefined) return "since";
    return (["since", "fixedIn", "fixSince", "stateBefore"] as const).find(
        (key) => note[key] !== undefined && !isExactVersion(note[key]),
    );
}
