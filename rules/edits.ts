// What the rules' `fix` functions share. An edit is made only where it is known to keep today's behavior.
import type { Change } from "../src/model/change";
import type { Edit, EditPlan, EditSite } from "../src/model/edit";
import { isList } from "../src/model/input-types";
import { parentOf } from "../src/model/paths";
import { code } from "./phrases";

export const NO_SAFE_EDIT = { leave: "no edit is known to be safe" };
const NOT_KNOWN = { leave: "the edit depends on its value, which is not known" };

/** The edit that a note gives, or its reason against one. Undefined where it leaves that to the rule. */
export function notedEdit(change: Change, site: EditSite): EditPlan | undefined {
    const { do: action, value, values, onlyFor, unlessSet } = change.note?.edit ?? {};
    const rival = unlessSet?.find((key) => site.hasSibling(key));
    if (rival) return { leave: `the right edit depends on ${code(rival)}` };
    if (action === "nothing") return NO_SAFE_EDIT;
    if ((values || onlyFor) && typeof site.value === "symbol") return NOT_KNOWN;
    if (onlyFor && !onlyFor.some((each) => each === site.value)) return NO_SAFE_EDIT;
    if (action === "remove") return [{ kind: "remove" }];

    const mapped = value ?? values?.find(([before]) => before === site.value)?.[1];
    const set: Edit[] = mapped === undefined ? [] : [{ kind: "set", value: mapped }];
    if (action !== "move") return set.length > 0 ? set : undefined;
    return values && set.length === 0 ? NO_SAFE_EDIT : moveToSuccessor(change, set);
}

export function moveToSuccessor({ path, remedy }: Change, first: EditPlan): EditPlan {
    const parent = parentOf(path);
    const prefix = parent && `${parent}.`;
    if (!Array.isArray(first)) return first;
    if (!remedy?.successor?.startsWith(prefix)) return NO_SAFE_EDIT;
    return [...first, { kind: "rename", to: remedy.successor.slice(prefix.length).split(".") }];
}

/** The same value in another type. No edit is needed where the types are equal. */
export function convertTo(before: string | undefined, after: string | undefined, value: unknown): EditPlan {
    if (before === after) return [];
    if (!before || !after) return NO_SAFE_EDIT;
    if (after === `list<${before}>`) return [{ kind: "wrap" }];
    if (before === `list<${after}>`) {
        return Array.isArray(value) && value.length !== 1
            ? { leave: "the list does not have exactly one item" }
            : [{ kind: "unwrap" }];
    }
    if (isList(before) || isList(after)) return NO_SAFE_EDIT;
    if (typeof value === "symbol") return NOT_KNOWN;
    if (after === "string" && (Number.isInteger(value) || typeof value === "boolean"))
        return [{ kind: "set", value: String(value) }];
    if (after === "bool" && (value === "true" || value === "false")) return [{ kind: "set", value: value === "true" }];
    return NO_SAFE_EDIT;
}

/** For an input that has to be given the value that the live resource has. */
export function setToSaved({ saved }: EditSite): EditPlan {
    return saved === undefined
        ? { leave: "it needs the value that each stack's live resource has" }
        : [{ kind: "set", value: saved }];
}
