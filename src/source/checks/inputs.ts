// A call's inputs by their wire names: as plain values for the rules, and as places in the text for reports and edits.
import { joinPath } from "../../model/paths";
import { type Fields, HAS_MORE_KEYS, MAYBE_SET, UNKNOWN } from "../../model/values";
import type { Dialect, Property } from "../languages/dialect";
import type { Call, Span } from "../syntax/syntax";
import { type Field, type ObjectValue, partOf, type Value } from "../syntax/values";

/** One spot where a path can hold a value, because its parent is written. */
export interface InputSite {
    place: string;
    object: ObjectValue;
    /** What `object` is the value of. */
    parent: Property;
    /** As it is written. */
    key: string | undefined;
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
    private readonly top: Property;

    constructor(
        readonly root: Value,
        readonly call: Call,
        readonly subject: string,
        private readonly dialect: Dialect,
        /** The values are those of one caller of the function that the call is in. */
        readonly isFromCaller = false,
    ) {
        this.top = dialect.rootOf(subject);
    }

    plain(view: View): Fields {
        this.budget = MOST_VALUES;
        if (this.root.kind === "absent") return {};
        return this.root.kind === "object" ? this.fields(this.root, this.top, view) : { [HAS_MORE_KEYS]: true };
    }

    plainAt({ object, parent, key = "", field }: InputSite): unknown {
        this.budget = MOST_VALUES;
        return field && this.convert(partOf(object, field.value), this.dialect.propertyIn(parent, key), "cautious");
    }

    private fields(object: ObjectValue, parent: Property, view: View): Fields {
        // Without a prototype, so that `__proto__` is an ordinary key.
        const fields: Record<PropertyKey, unknown> = Object.create(null);
        for (const [key, field] of object.fields) {
            const property = this.dialect.propertyIn(parent, key);
            fields[property.name] = this.convert(partOf(object, field.value), property, view);
        }
        if (object.open || object.unsure) fields[HAS_MORE_KEYS] = true;
        return fields;
    }

    private convert(value: Value, property: Property, view: View): unknown {
        if (value.kind === "absent" || value.optional) {
            this.hasOptional = true;
            const isBlock = value.kind === "object" || value.kind === "list";
            if (view === "cautious" || (view === "entered" && !isBlock))
                return value.kind === "absent" && !value.unsure && !value.overridable ? undefined : MAYBE_SET;
        }
        if (this.budget-- < 0) return UNKNOWN;
        if (value.kind === "object") return this.fields(value, property, view);
        if (value.kind === "scalar") return value.unsure || value.overridable ? UNKNOWN : value.value;
        if (value.kind !== "list") return UNKNOWN;
        const items = value.items.filter(({ kind }) => kind !== "absent");
        const converted = items.map((item) =>
            this.convert(partOf(value, item.optional ? { ...item, optional: false } : item), property, view),
        );
        return value.extent === "open" || value.unsure ? [...converted, UNKNOWN] : converted;
    }

    /** The key that a wire name is written with. */
    private keyOf(object: ObjectValue, parent: Property, name: string): string | undefined {
        for (const key of object.fields.keys()) if (this.dialect.propertyIn(parent, key).name === name) return key;
        return undefined;
    }

    hasSibling({ object, parent }: InputSite, name: string): boolean {
        return this.keyOf(object, parent, name) !== undefined;
    }

    /** In the order and with the places that the rules give them. */
    sitesOf(path: string): InputSite[] {
        const sites: InputSite[] = [];
        const names = path.split(".");
        const visit = (value: Value, parent: Property, depth: number, place: string): void => {
            if (this.budget-- < 0) return;
            if (value.kind === "list") {
                const items = value.items.filter(({ kind }) => kind !== "absent");
                for (const [index, item] of items.entries())
                    visit(partOf(value, item), parent, depth, `${place}[${index}]`);
            }
            if (value.kind !== "object") return;
            const name = names[depth] ?? "";
            const key = this.keyOf(value, parent, name);
            const field = key === undefined ? undefined : value.fields.get(key);
            if (depth === names.length - 1)
                sites.push({
                    place: joinPath(place, name),
                    object: value,
                    parent,
                    key,
                    field,
                    at: field?.at ?? this.call,
                });
            else if (key && field)
                visit(
                    partOf(value, field.value),
                    this.dialect.propertyIn(parent, key),
                    depth + 1,
                    joinPath(place, name),
                );
        };
        this.budget = MOST_VALUES;
        if (path !== "") visit(this.root, this.top, 0, "");
        return sites;
    }

    /** Whether every key of every block is known. A single value that is not known hides no key. */
    isWhole(): boolean {
        this.budget = MOST_VALUES;
        return this.showsEveryKey(this.root, this.top);
    }

    private showsEveryKey(value: Value, property: Property): boolean {
        if (this.budget-- < 0) return false;
        if (value.kind === "absent" || value.kind === "scalar") return true;
        let isRead = false;
        if (value.kind === "list") {
            isRead =
                value.extent !== "open" &&
                !value.unsure &&
                value.items.every((item) => this.showsEveryKey(item, property));
        } else if (value.kind === "object" && !value.open && !value.unsure) {
            isRead = true;
            for (const [key, { value: inner }] of value.fields) {
                if (inner.kind !== "scalar")
                    isRead &&= this.showsEveryKey(inner, this.dialect.propertyIn(property, key));
            }
        }
        return (
            isRead ||
            (property !== this.top && !this.dialect.stateOf(this.subject, property.path)?.input?.includes("object"))
        );
    }
}
