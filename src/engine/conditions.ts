import { listOf, memoized } from "../model/collections";
import type { Condition, Test } from "../model/note-schema";
import type { ResourceInputs, Site } from "../model/resource-inputs";
import { someMember } from "../model/resource-inputs";
import { and, every, not, some, type Truth } from "../model/truth";
import { fieldOf, isFields, keysOf, membersOf, reveal, UNKNOWN } from "../model/values";
import type { ResourceView } from "./resource-view";

/** Evaluates a note's condition at one site of the note's path. */
export function holds(condition: Condition, site: Site, view: ResourceView): Truth {
    if ("all" in condition) return every(condition.all, (part) => holds(part, site, view));
    if ("any" in condition) return some(condition.any, (part) => holds(part, site, view));
    if ("not" in condition) return not(holds(condition.not, site, view));
    if ("stackHas" in condition) {
        const { where } = condition;
        const others = view.neighbours(listOf(condition.stackHas));
        return others ? some(others, (other) => !where || holds(where, other.inputs.whole, other)) : "no-state";
    }
    if ("savedList" in condition) return savedListIs(condition.savedList, condition.path ?? site.path, site, view);
    const inputs = condition.in ? view.source(condition.in) : view.inputs;
    if (!inputs) return "no-state";
    // The provider can reorder a list, so saved state is searched whole, and not item by item.
    const near = condition.in ? inputs.whole : site;
    const path = condition.path ?? site.path;
    if ("is" in condition) {
        const set = inputs.someAt(path, near, (other) => inputs.isSetByUser(other));
        return condition.is === "set" ? set : not(set);
    }
    return inputs.someAt(path, near, (other) => passes(condition, other, inputs));
}

function passes(test: Test, site: Site, inputs: ResourceInputs): Truth {
    const { value } = site;
    if (value === UNKNOWN) return "unknown-value";
    if ("hasValue" in test)
        return typeof value === "object" ? membersOf(value).some((member) => member !== undefined) : !!value;
    if ("oneOf" in test) return someMember(value, (member) => test.oneOf.some((option) => option === member));
    if ("above" in test) return someMember(value, (member) => typeof member === "number" && member > test.above);
    if ("matches" in test)
        return someMember(value, (member) => typeof member === "string" && patternOf(test.matches).test(member));
    if ("keyMatches" in test)
        return isFields(value) && keysOf(value).some((key) => patternOf(test.keyMatches).test(key));
    if ("minItems" in test)
        return (Array.isArray(value) || isFields(value)) && membersOf(value).length >= test.minItems;
    if ("hasDuplicates" in test) return Array.isArray(value) && hasDuplicates(value);
    const relates = (path: string, relation: (own: string, other: string) => boolean): Truth =>
        typeof value === "string" &&
        inputs.someAt(path, site, (other) =>
            someMember(other.value, (text) => typeof text === "string" && relation(value, text)),
        );
    if ("startsWithValueOf" in test) return relates(test.startsWithValueOf, (own, other) => own.startsWith(other));
    if ("hasSegmentOf" in test) return relates(test.hasSegmentOf, (own, other) => own.split("/").includes(other));
    throw new Error(`A note has an unknown condition: ${Object.keys(test)}`);
}

/** Few resources have items that the API added, so without state none is taken to. */
function savedListIs(how: "reordered" | "longer", path: string, site: Site, view: ResourceView): Truth {
    const outputs = view.source("outputs");
    if (!outputs) return how === "reordered" && "no-state";
    const hidden: string[] = [];
    const declared = new Map(view.inputs.sites(path, hidden).map(({ place, value }) => [place, value]));
    const lists = outputs.sites(path, hidden).filter(({ place }) => `${place}.`.startsWith(`${site.place}.`));
    const truth = some(lists, ({ place, value: saved }) => {
        const own = declared.get(place) ?? [];
        if (own === UNKNOWN || saved === UNKNOWN) return "unknown-value";
        if (!Array.isArray(own) || !Array.isArray(saved)) return false;
        if (how === "longer") return saved.length > own.length;
        const hasSameItems =
            own.length === saved.length && every(own, (item) => some(saved, (other) => areEqual(item, other)));
        return and(hasSameItems, not(areEqual(own, saved)));
    });
    return hidden.length > 0 ? "unknown-value" : truth;
}

const patternOf = memoized((source: string) => new RegExp(source));

function hasDuplicates(items: unknown[]): Truth {
    return some([...items.keys()], (index) => some(items.slice(index + 1), (other) => areEqual(items[index], other)));
}

/** A secret equals its plain value, and what cannot be read may equal anything. */
function areEqual(wrapped: unknown, otherWrapped: unknown): Truth {
    const [a, b] = [reveal(wrapped), reveal(otherWrapped)];
    if (a === UNKNOWN || b === UNKNOWN) return a !== undefined && b !== undefined && "unknown-value";
    if (Array.isArray(a) && Array.isArray(b)) {
        return a.length === b.length && every([...a.keys()], (index) => areEqual(a[index], b[index]));
    }
    if (!isFields(a) || !isFields(b)) return a === b;
    return every([...keysOf(a), ...keysOf(b)], (key) => areEqual(fieldOf(a, key), fieldOf(b, key)));
}
