// One resource type's inputs in one release, and the configs that are made of them.

import type { SdkState } from "../../src/model/facts";
import { isUnder, joinPath, leafOf, parentOf } from "../../src/model/paths";
import type { Fields } from "../../src/model/values";

export class Inputs {
    private readonly children = new Map<string, string[]>();

    constructor(readonly states: ReadonlyMap<string, SdkState>) {
        for (const path of this.paths()) this.children.set(parentOf(path), [...this.within(parentOf(path)), path]);
    }

    paths(): string[] {
        return [...this.states].flatMap(([path, { input }]) => (input ? [path] : []));
    }

    within(block: string): string[] {
        return this.children.get(block) ?? [];
    }

    typeOf(path: string): string {
        return this.states.get(path)?.input ?? "";
    }

    isBlock(path: string): boolean {
        return this.typeOf(path).includes("object");
    }

    /** `log_config.0.filter_expr` is `logConfig.filterExpr`. Pulumi may have put a list's name in the plural. */
    fromTerraform(name: string): string | undefined {
        let path: string | undefined = "";
        for (const segment of name.split(".").filter((part) => !/^\d+$/.test(part))) {
            const word = segment.replaceAll("_", "");
            const forms = [word, `${word}s`, `${word}es`, word.replace(/y$/, "ies"), word.replace(/s$/, "")];
            const siblings: string[] = this.within(path);
            path = forms.flatMap((form) => siblings.filter((other) => leafOf(other).toLowerCase() === form))[0];
            if (path === undefined) return undefined;
        }
        return path;
    }

    /** The paths that are present when `wanted` are set: those, the blocks around them, and what these require. */
    closure(wanted: string[]): Set<string> {
        const present = new Set<string>();
        const visit = (block: string): void => {
            for (const path of this.within(block)) {
                const isWanted = wanted.some((other) => other === path || isUnder(other, path));
                if (!isWanted && !this.states.get(path)?.required) continue;
                present.add(path);
                visit(path);
            }
        };
        visit("");
        return present;
    }

    /** `valueAt` gives a plain input's value, or that of its items. A list has one, unless `lengths` says more. */
    config(
        present: ReadonlySet<string>,
        valueAt: (path: string) => unknown,
        lengths: ReadonlyMap<string, number>,
        block = "",
    ): Fields {
        const fields: Fields = {};
        for (const path of this.within(block).filter((child) => present.has(child))) {
            const inner = this.isBlock(path) ? this.config(present, valueAt, lengths, path) : valueAt(path);
            const value = wrap(this.typeOf(path), inner);
            fields[leafOf(path)] = Array.isArray(value) ? Array(lengths.get(path) ?? 1).fill(value[0]) : value;
        }
        return fields;
    }
}

function wrap(type: string, inner: unknown): unknown {
    if (type.startsWith("list<")) return [wrap(type.slice(5), inner)];
    return type.startsWith("map<") ? { key: wrap(type.slice(4), inner) } : inner;
}

/** The plugin's `disks[0].type` is the dataset's `disks.type`. What lies inside a map is the map itself. */
export function datasetPath(place: string, states: ReadonlyMap<string, SdkState>): string {
    let path = "";
    for (const key of place.replace(/\[.*?\]/g, "").split(".")) {
        if (!states.has(joinPath(path, key))) return path || key;
        path = joinPath(path, key);
    }
    return path;
}
