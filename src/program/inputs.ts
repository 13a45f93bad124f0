// A call's inputs by their wire names: as plain values for the rules, and as places in the text for reports and edits.
import { joinPath } from "../model/paths";
import { type Fields, HAS_MORE_KEYS, MAYBE_SET, UNKNOWN } from "../model/values";
import type { Span } from "../readers/source/syntax";
import { type Field, type ObjectValue, partOf, type Value } from "../readers/source/values";
import type { Dialect } from "./dialect";

/** One spot where a path can hold a value, because its parent is written. */
export interface InputSite {
    place: string;
    object: ObjectValue;
    field: Field | undefined;
    /** The property, or the call where the property is missing. */
    at: Span;
}

/**
 * How to take a key that may hold nothing. `written` takes it as set, as a compiler does. `cautious` leaves that open.
 * `entered` does too, but takes a block as present, so that what is inside can be checked.
 */
export type View = "written" | "entered" | "cautious";

/** Past this, lists that hold the same list many times could fill the memory. */
const MOST_VALUES = 50_000;

export class CallInputs {
    /** Whether the views differ, which is known once `plain` has run. */
    hasOptional = false;
    private budget = MOST_VALUES;

    constructor(
        readonly root: Value,
        readonly call: Span,
        readonly subject: string,
        private readonly dialect: Dialect,
    ) {}

    plain(view: View): Fields {
        this.budget = MOST_VALUES;
        if (this.root.kind === "absent") return {};
        return this.root.kind === "object" ? this.fields(this.root, "", view) : { [HAS_MORE_KEYS]: true };
    }

    plainAt({ object, field }: InputSite, path: string): unknown {
        this.budget = MOST_VALUES;
        return field && this.convert(partOf(object, field.value), path, "cautious");
    }

    private fields(object: ObjectValue, path: string, view: View): Fields {
        // Without a prototype, so that `__proto__` is an ordinary key.
        const fields: Record<PropertyKey, unknown> = Object.create(null);
        for (const [key, field] of object.fields) {
            const name = this.nameOf(path, key);
            fields[name] = this.convert(partOf(object, field.value), joinPath(path, name), view);
        }
        if (object.open || object.unsure) fields[HAS_MORE_KEYS] = true;
        return fields;
    }

    private convert(value: Value, path: string, view: View): unknown {
        if (value.kind === "absent" || value.optional) {
            this.hasOptional = true;
            const isBlock = value.kind === "object" || value.kind === "list";
            if (view === "cautious" || (view === "entered" && !isBlock))
                return value.kind === "absent" && !value.unsure && !value.overridable ? undefined : MAYBE_SET;
        }
        if (this.budget-- < 0) return UNKNOWN;
        if (value.kind === "object") return this.fields(value, path, view);
        if (value.kind === "scalar") return value.unsure || value.overridable ? UNKNOWN : value.value;
        if (value.kind !== "list") return UNKNOWN;
        const items = value.items.filter(({ kind }) => kind !== "absent");
        const converted = items.map((item) =>
            this.convert(partOf(value, item.optional ? { ...item, optional: false } : item), path, view),
        );
        return value.extent === "open" || value.unsure ? [...converted, UNKNOWN] : converted;
    }

    private nameOf(parent: string, key: string): string {
        return this.dialect.wireName(this.subject, parent, key);
    }

    fieldOf(object: ObjectValue, parent: string, name: string): Field | undefined {
        for (const [key, field] of object.fields) if (this.nameOf(parent, key) === name) return field;
        return undefined;
    }

    /** In the order and with the places that the rules give them. */
    sitesOf(path: string): InputSite[] {
        const sites: InputSite[] = [];
        const keys = path.split(".");
        const visit = (value: Value, depth: number, place: string): void => {
            if (this.budget-- < 0) return;
            if (value.kind === "list") {
                const items = value.items.filter(({ kind }) => kind !== "absent");
                for (const [index, item] of items.entries()) visit(partOf(value, item), depth, `${place}[${index}]`);
            }
            if (value.kind !== "object") return;
            const key = keys[depth] ?? "";
            const field = this.fieldOf(value, keys.slice(0, depth).join("."), key);
            if (depth === keys.length - 1)
                sites.push({ place: joinPath(place, key), object: value, field, at: field?.at ?? this.call });
            else if (field) visit(partOf(value, field.value), depth + 1, joinPath(place, key));
        };
        this.budget = MOST_VALUES;
        if (path !== "") visit(this.root, 0, "");
        return sites;
    }

    /** Whether every key of every block is known. A single value that is not known hides no key. */
    isWhole(value: Value = this.root, path = ""): boolean {
        if (path === "") this.budget = MOST_VALUES;
        if (this.budget-- < 0) return false;
        if (value.kind === "absent" || value.kind === "scalar") return true;
        let isRead = false;
        if (value.kind === "list") {
            isRead =
                value.extent !== "open" &&
                !value.unsure &&
                value.items.every((item) => this.isWhole(item, path || "."));
        } else if (value.kind === "object" && !value.open && !value.unsure) {
            isRead = true;
            for (const [key, { value: inner }] of value.fields) {
                if (inner.kind !== "scalar") isRead &&= this.isWhole(inner, joinPath(path, this.nameOf(path, key)));
            }
        }
        return isRead || (path !== "" && !this.dialect.stateOf(this.subject, path)?.input?.includes("object"));
    }
}
