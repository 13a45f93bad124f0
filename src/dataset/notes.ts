import { readdirSync } from "node:fs";
import path from "node:path";
import { DataError, readVersionedFile } from "./files";
import { CHANGE_KINDS } from "./kinds";
import type { Note } from "./note-schema";
import { normalizeVersion } from "./version";

const INDEX = "index.json";

export function listOf<Item>(value: Item | Item[]): Item[] {
    return Array.isArray(value) ? value : [value];
}

/** Every file in data/notes. The index names those that must be there; any other is read too. */
export class Notes {
    readonly all: readonly Note[];
    private readonly byResource = new Map<string, Note[]>();

    constructor(dir: string) {
        const { files } = readVersionedFile<{ files: string[] }>(path.join(dir, INDEX));
        if (!Array.isArray(files)) throw new DataError(path.join(dir, INDEX), "has no list of files");
        const present = readdirSync(dir).filter((name) => name.endsWith(".json") && name !== INDEX);
        this.all = [...new Set([...files, ...present])].sort().flatMap((name) => readNotes(path.join(dir, name)));
        for (const note of this.all) {
            for (const resource of listOf(note.resource)) {
                this.byResource.set(resource, [...(this.byResource.get(resource) ?? []), note]);
            }
        }
    }

    /** Notes for every resource come first, so that a specific one overrides them. */
    about(...resources: string[]): Note[] {
        return [...new Set(["*", ...resources].flatMap((resource) => this.byResource.get(resource) ?? []))];
    }
}

/** Checks only what would otherwise make a note silently never apply. The tests apply the full schema. */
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
        (key) => note[key] !== undefined && normalizeVersion(String(note[key])) !== note[key],
    );
}
