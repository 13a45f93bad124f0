import { joinPath, parentOf } from "../../../src/model/paths";
import type { WireBlock, WireSchema } from "./protocol";

/** An attribute or a block, in Terraform's names. */
export interface Field {
    name: string;
    /** Dotted, without list indices. */
    path: string;
    /** Of the items, for a collection. `other` is a collection of collections, which the probe never sets. */
    type: "string" | "number" | "bool" | "object" | "other";
    shape: "single" | "list" | "set" | "map";
    /** An object that is no block is an attribute: the schema then has no flags for its fields. */
    block?: true;
    input?: true;
    required?: true;
    computed?: true;
    deprecated?: true;
    minItems?: number;
    maxItems?: number;
    fields?: Field[];
}

export interface ResourceSchema {
    version: number;
    fields: Field[];
}

type CtyType = string | [kind: string, inner: unknown];

const NESTING: Record<number, Field["shape"]> = { 2: "list", 3: "set", 4: "map" };

export function readSchema({ version, block }: WireSchema): ResourceSchema {
    const fields = readBlock(block, "");
    for (const field of fields) {
        // Terraform's SDK adds these two to every resource, and Pulumi has neither as an input.
        if (field.name === "timeouts" || (field.name === "id" && field.computed)) delete field.input;
    }
    return { version, fields };
}

function readBlock(block: WireBlock, parent: string): Field[] {
    const attributes = block.attributes.map((attribute): Field => {
        const field = readType(attribute.name, parent, JSON.parse(attribute.type));
        if (attribute.required || attribute.optional) field.input = true;
        for (const flag of ["required", "computed", "deprecated"] as const) if (attribute[flag]) field[flag] = true;
        return field;
    });
    const blocks = block.nested.map(({ name, block: inner, nesting, min, max }): Field => {
        const path = joinPath(parent, name);
        const limits = {
            ...(min > 0 && { required: true as const, minItems: min }),
            ...(max > 0 && { maxItems: max }),
        };
        const shape = NESTING[nesting] ?? "single";
        return {
            name,
            path,
            type: "object",
            shape,
            block: true,
            input: true,
            ...limits,
            fields: readBlock(inner, path),
        };
    });
    return [...attributes, ...blocks].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function readType(name: string, parent: string, type: CtyType): Field {
    const path = joinPath(parent, name);
    const isCollection = Array.isArray(type) && ["list", "set", "map"].includes(type[0]);
    const shape = isCollection ? (type[0] as Field["shape"]) : "single";
    const item = isCollection ? (type[1] as CtyType) : type;
    if (item === "string" || item === "number" || item === "bool") return { name, path, type: item, shape };
    if (!Array.isArray(item) || item[0] !== "object") return { name, path, type: "other", shape };
    const fields = Object.entries(item[1] as Record<string, CtyType>).map(
        ([key, inner]): Field => ({ ...readType(key, path, inner), input: true }),
    );
    return { name, path, type: "object", shape, fields };
}

/** Every input at any depth by path, parents first. */
export function inputsOf(fields: readonly Field[], found = new Map<string, Field>()): Map<string, Field> {
    for (const field of fields) {
        if (!field.input) continue;
        found.set(field.path, field);
        inputsOf(field.fields ?? [], found);
    }
    return found;
}

/** A path and its ancestors, innermost first. */
export function routeTo(path: string): string[] {
    const route: string[] = [];
    for (let step = path; step !== ""; step = parentOf(step)) route.push(step);
    return route;
}

/** The outermost set of objects around an input. A plan says nothing about paths below one. */
export function enclosingSet(inputs: ReadonlyMap<string, Field>, path: string): string | undefined {
    return routeTo(parentOf(path)).findLast((step) => inputs.get(step)?.shape === "set");
}
