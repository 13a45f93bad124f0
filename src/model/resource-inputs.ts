import { memoized } from "./collections";
import { isUnder, joinPath, leafOf } from "./paths";
import { and, some, type Truth } from "./truth";
import {
    DEFAULTS_KEY,
    type Fields,
    fieldOf,
    inputOf,
    isFields,
    keysOf,
    MAYBE_SET,
    membersOf,
    reveal,
    UNKNOWN,
} from "./values";
import { isBefore } from "./versions";

/** One spot where a path can hold a value, because its parent is present. */
export interface Site {
    path: string;
    /** With list indices: `backends[2].balancingMode`. */
    place: string;
    /** Undefined if there is none. */
    value: unknown;
    holder: InputBlock;
}

/** The resource's inputs, or one nested object in them. */
interface InputBlock {
    path: string;
    place: string;
    fields: Fields;
    parent?: InputBlock;
}

/** What the release that the resource runs on is known to do with its inputs. */
export interface InputFacts {
    version: string;
    isMap(path: string): boolean;
    couldFillIn(path: string, value: unknown): boolean;
}

const segmentsOf = memoized((path: string) => (path === "" ? [] : path.split(".")));

/** How one resource uses its inputs. */
export class ResourceInputs {
    private readonly root: InputBlock;

    constructor(
        inputs: unknown,
        /** Whether `__defaults` was kept, so that its absence means that nothing was filled in. */
        private readonly defaultsKnown: boolean,
        private readonly facts: InputFacts,
    ) {
        this.root = { path: "", place: "", fields: isFields(inputs) ? inputs : {} };
    }

    /** The resource as a whole. */
    get whole(): Site {
        return { path: "", place: "", value: this.root.fields, holder: this.root };
    }

    /** `hidden` collects the paths of unknown blocks, inside which there may be more sites. */
    sites(path: string, hidden: string[], start: InputBlock = this.root): Site[] {
        if (path === "") return [{ path, place: "", value: start.fields, holder: start }];
        const sites: Site[] = [];
        collect(start, segmentsOf(path), segmentsOf(start.path).length, path, sites, hidden);
        return sites;
    }

    /** Whether any site of `path` passes. Where `path` is in the same list as `near`, only that item counts. */
    someAt(path: string, near: Site, test: (site: Site) => Truth): Truth {
        if (path === near.path) return test(near);
        let start = near.holder;
        while (start.parent && !isUnder(path, start.path)) start = start.parent;
        const hidden: string[] = [];
        const truth = some(this.sites(path, hidden, start), test);
        return truth || (hidden.length > 0 && "unknown-value");
    }

    /** Whether the user wrote the value, as against leaving it out or having the provider fill it in. */
    isSetByUser({ path, value, holder }: Site): Truth {
        if (value === undefined) return false;
        if (path === "") return true;
        if (value === UNKNOWN && inputOf(holder.fields, leafOf(path)) === MAYBE_SET) return "unknown-value";
        const filledIn = fieldOf(holder.fields, DEFAULTS_KEY);
        if (Array.isArray(filledIn)) return !filledIn.includes(segmentsOf(path).at(-1));
        return this.defaultsKnown || !this.facts.couldFillIn(path, value) || "maybe-default";
    }

    /** Whether the program is written against a release before this one. */
    runsBefore(release: string): boolean {
        return isBefore(this.facts.version, release);
    }

    /** Typed, and not an empty list or map, which the provider treats as absent. */
    isInUse(site: Site): Truth {
        const { path, value } = site;
        const isEmptyMap = isFields(value) && this.facts.isMap(path) && keysOf(value).length === 0;
        return and(!isEmptyMap && !(Array.isArray(value) && value.length === 0), this.isSetByUser(site));
    }
}

function collect(
    block: InputBlock,
    segments: string[],
    depth: number,
    target: string,
    sites: Site[],
    hidden: string[],
): void {
    const key = segments[depth] ?? "";
    const value = reveal(inputOf(block.fields, key));
    if (depth === segments.length - 1) {
        sites.push({ path: target, place: joinPath(block.place, key), value, holder: block });
        return;
    }
    if (value === undefined) return;
    const path = joinPath(block.path, key);
    const place = joinPath(block.place, key);
    const enter = (fields: unknown, at: string): void => {
        if (fields === UNKNOWN) hidden.push(path);
        else if (isFields(fields))
            collect({ path, place: at, fields, parent: block }, segments, depth + 1, target, sites, hidden);
    };
    if (!Array.isArray(value)) enter(value, place);
    else for (const [index, item] of value.entries()) enter(reveal(item), `${place}[${index}]`);
}

/** Whether any item of a list, or value of a map, passes. Anything else is its own only member. */
export function someMember(value: unknown, test: (member: unknown) => Truth): Truth {
    return some(membersOf(value), (member) =>
        member === UNKNOWN ? "unknown-value" : member !== undefined && test(member),
    );
}
