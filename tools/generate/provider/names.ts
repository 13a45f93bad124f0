// Terraform's names to Pulumi's. The bridge's own table ships in no package, so names are matched against the SDK.

import type { SdkState } from "../../../src/model/facts";
import { joinPath, leafOf, parentOf } from "../../../src/model/paths";
import type { Field } from "./schema";

export type SdkResource = ReadonlyMap<string, SdkState>;

/** For a resource whose two names differ: the least likeness of its names, and of its top-level properties. */
const MIN_NAME_LIKENESS = 0.25;
const MIN_PROPERTY_LIKENESS = 0.6;

/** Inputs that pulumi-gcp renames, because they would clash with the name of their resource's class. */
const RENAMED = new Map([
    ["dataset", "authorizedDataset"],
    ["retrohunt", "RetrohuntId"],
]);

/** Endings that the bridge's pluraliser swaps, each reduced to what both forms share. */
const ENDINGS: [RegExp, string][] = [
    [/[es]+$/, ""],
    [/y$/, "i"],
    [/v$/, "f"],
    [/ex$/, "ic"],
    [/i(a|on|u|i)$/, "i"],
];

const squash = (name: string): string => name.replace(/[._]/g, "").toLowerCase();
const withoutPrefix = (type: string): string => type.replace(/^google_/, "");

/** The same for a singular and its plural. */
function stemOf(name: string): string {
    return ENDINGS.reduce((word, [ending, shared]) => word.replace(ending, shared), squash(name));
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
    let shared = 0;
    for (const item of a) if (b.has(item)) shared++;
    return (2 * shared) / (a.size + b.size);
}

function traitsOf(name: string, properties: string[]) {
    const text = squash(withoutPrefix(name));
    const triples = Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3));
    return { name, triples: new Set(triples), properties: new Set(properties.map(stemOf)) };
}

/** Pulumi's resource name to its Terraform type: by the same letters, or else the best remaining likeness. */
export function matchResources(
    types: ReadonlyMap<string, Field[]>,
    sdk: ReadonlyMap<string, SdkResource>,
): Map<string, string> {
    const matches = new Map<string, string>();
    const byLetters = new Map([...types.keys()].map((type) => [squash(withoutPrefix(type)), type]));
    for (const resource of sdk.keys()) {
        const type = byLetters.get(squash(resource));
        if (type) matches.set(resource, type);
    }

    const taken = new Set(matches.values());
    const topLevel = (paths: SdkResource) => [...paths.keys()].filter((path) => path !== "" && !path.includes("."));
    const resources = [...sdk]
        .filter(([name]) => !matches.has(name))
        .map(([name, paths]) => traitsOf(name, topLevel(paths)));
    const pairs = [...types].flatMap(([type, fields]) => {
        if (taken.has(type)) return [];
        const names = fields.map(({ name }) => name).filter((name) => name !== "id" && name !== "timeouts");
        const own = traitsOf(type, names);
        const nounStart = type
            .slice(type.lastIndexOf("_") + 1)
            .replace(/s$/, "")
            .slice(0, 4);
        return resources.flatMap(({ name, triples, properties }) => {
            // Two resources of one service can be alike in all but what they are.
            if (!squash(name).includes(nounStart)) return [];
            const byName = likeness(own.triples, triples);
            const byProperties = byName < MIN_NAME_LIKENESS ? 0 : likeness(own.properties, properties);
            return byProperties < MIN_PROPERTY_LIKENESS ? [] : [{ type, resource: name, score: byName + byProperties }];
        });
    });
    for (const { type, resource } of pairs.sort((a, b) => b.score - a.score)) {
        if (taken.has(type) || matches.has(resource)) continue;
        taken.add(type);
        matches.set(resource, type);
    }

    // A resource that was renamed can live on under its old name too.
    const byToken = new Map([...sdk].map(([resource, paths]) => [paths.get("")?.token, resource]));
    for (const [resource, type] of [...matches]) {
        for (const alias of sdk.get(resource)?.get("")?.aliases ?? []) {
            const twin = byToken.get(alias);
            if (twin && !matches.has(twin)) matches.set(twin, type);
        }
    }
    return matches;
}

/** Terraform's path to Pulumi's, for each input that the SDK has. The bridge pluralises lists, and undoes that for objects. */
export function matchPaths(fields: readonly Field[], sdk: SdkResource): Map<string, string> {
    const children = new Map<string, string[]>();
    for (const [path, { input }] of sdk) {
        if (input) children.set(parentOf(path), [...(children.get(parentOf(path)) ?? []), leafOf(path)]);
    }
    const matches = new Map<string, string>();
    const descend = (siblings: readonly Field[], parent: string): void => {
        const free = new Set(children.get(parent));
        for (const keyOf of [squash, stemOf]) {
            const byKey = new Map([...free].map((name) => [keyOf(name), name]));
            for (const field of siblings) {
                if (!field.input || matches.has(field.path) || (keyOf === stemOf && field.shape === "single")) continue;
                const name = byKey.get(keyOf(field.name)) ?? byKey.get(keyOf(RENAMED.get(field.name) ?? field.name));
                if (!name || !free.delete(name)) continue;
                matches.set(field.path, joinPath(parent, name));
                descend(field.fields ?? [], joinPath(parent, name));
            }
        }
    };
    descend(fields, "");
    return matches;
}
