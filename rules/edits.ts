// What the rules' `fix` functions share. An edit is made only where it is known to keep today's behavior.
import type { Change } from "../src/model/change";
import { listOf } from "../src/model/collections";
import type { Edit, EditPlan, EditSite } from "../src/model/edit";
import type { NoteEdit } from "../src/model/note-edit";
import { parentOf } from "../src/model/paths";
import { isFields } from "../src/model/values";
import { code, typeName } from "./phrases";

const NOT_KNOWN = { leave: "the edit depends on its value, which is not known" };

export function noteEditsOf({ note }: Change): NoteEdit[] {
    return listOf(note?.edit ?? []);
}

/** The first of the note's edits that applies. Undefined where none does, or where that cannot be told. */
export function applicableEdit(change: Change, site: EditSite): NoteEdit | undefined {
    const edit = noteEditsOf(change).find((each) => obstacleTo(each, site)?.isCertain !== true);
    return edit && !obstacleTo(edit, site) ? edit : undefined;
}

/** The edit that a note gives, or its reason against one. Undefined where it leaves that to the rule. */
export function notedEdit(change: Change, site: EditSite): EditPlan | undefined {
    const edits = noteEditsOf(change);
    const edit = applicableEdit(change, site);
    if (!edit) {
        const obstacles = edits.flatMap((each) => obstacleTo(each, site) ?? []);
        const obstacle = obstacles.find(({ isCertain }) => !isCertain);
        const leave = obstacle?.leave ?? edits.findLast(({ because }) => because)?.because ?? obstacles[0]?.leave;
        return leave === undefined ? undefined : { leave };
    }
    if (edit.do === "nothing") return { leave: edit.because ?? "the note on this change rules out an edit" };
    if (edit.do === "remove") return [{ kind: "remove" }];
    const value = edit.value ?? edit.values?.find(([before]) => before === site.value)?.[1];
    const set: Edit[] = value === undefined ? [] : [{ kind: "set", value }];
    if (edit.do === "move") return moveToSuccessor(change, set);
    return set.length > 0 ? set : undefined;
}

/** Why the edit does not apply. `isCertain` is false where it may apply after all. */
function obstacleTo(edit: NoteEdit, site: EditSite): { leave: string; isCertain: boolean } | undefined {
    const { ifSet = [], unlessSet = [], where = {} } = edit;
    const dependsOn = (key: string, isCertain: boolean): ReturnType<typeof obstacleTo> => ({
        leave: `the right edit depends on ${code(key)}${isCertain ? "" : ", which could not be read"}`,
        isCertain,
    });
    for (const key of [...ifSet, ...unlessSet]) {
        const isSet = site.hasSibling(key);
        if (isSet !== ifSet.includes(key)) return dependsOn(key, isSet !== undefined);
    }
    const only = edit.onlyFor ?? (edit.do === "move" ? edit.values?.map(([before]) => before) : undefined);
    if ((only || edit.values) && typeof site.value === "symbol") return { ...NOT_KNOWN, isCertain: false };
    if (only && !only.some((each) => each === site.value))
        return { leave: "the value that it has has no exact equivalent in the target", isCertain: true };
    for (const [key, pattern] of Object.entries(where)) {
        const value = site.input(key);
        if (typeof value !== "string" || !new RegExp(pattern).test(value))
            return dependsOn(key, typeof value !== "symbol");
    }
    return undefined;
}

export function moveToSuccessor({ path, remedy }: Change, first: EditPlan): EditPlan {
    const parent = parentOf(path);
    const prefix = parent && `${parent}.`;
    const successor = remedy?.successor;
    if (!Array.isArray(first)) return first;
    if (!successor) return { leave: "the target has no input in its place" };
    if (!successor.startsWith(prefix))
        return { leave: `it moves to another block, ${code(parentOf(successor) || successor)}` };
    return [...first, { kind: "rename", to: successor.slice(prefix.length).split(".") }];
}

/** Every language writes these as the plugin converts them. A fraction can differ in its digits. */
export function isQuotable(value: unknown): boolean {
    return Number.isSafeInteger(value) || typeof value === "boolean";
}

/** The same value in another type. No edit is needed where the types are equal. */
export function convertTo(before: string | undefined, after: string | undefined, value: unknown): EditPlan {
    if (before === after) return [];
    if (!before || !after) return { leave: "its new type is not known" };
    if (after === `list<${before}>`) return [{ kind: "wrap" }];
    if (before === `list<${after}>`) {
        return Array.isArray(value) && value.length !== 1
            ? { leave: "the list does not have exactly one item" }
            : [{ kind: "unwrap" }];
    }
    if (typeof value === "symbol") return NOT_KNOWN;
    if (after === "string" && isQuotable(value)) return [{ kind: "set", value: String(value) }];
    if (after === "bool" && (value === "true" || value === "false")) return [{ kind: "set", value: value === "true" }];
    const isText = (each: unknown): boolean => typeof each === "string" || typeof each === "symbol" || isQuotable(each);
    if (after === "map<string>" && isFields(value) && Object.values(value).every(isText))
        return [{ kind: "quote-values" }];
    return { leave: `its value cannot be written as ${typeName(after)} without changing it` };
}

/** For an input that has to be given the value that the live resource has. */
export function setToSaved({ saved }: EditSite): EditPlan {
    return saved === undefined
        ? { leave: "it needs the value that each stack's live resource has, which `--state` can give" }
        : [{ kind: "set", value: saved }];
}
