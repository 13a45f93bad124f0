// What both SDK readers produce, and how it becomes dotted paths.

import { InputError } from "../../model/errors";
import type { SdkState, Snapshot } from "../../model/facts";
import { LIMITS } from "../../model/limits";
import { resourceNameOf } from "../../model/names";
import { joinPath, leafOf, parentOf } from "../../model/paths";

export interface SdkField {
    /** The wire name. */
    name: string;
    /** Only from a wheel. */
    pythonName?: string;
    /** In the dataset's spelling, such as `list<object>`. */
    type: string;
    /** The declared type behind `object`. */
    reference?: string | undefined;
    optional: boolean;
    deprecation?: string | undefined;
}

export type FieldType = Pick<SdkField, "type" | "reference" | "optional">;

/** A resource's inputs or its outputs. */
export interface FieldSet {
    fields: SdkField[];
    nested(reference: string): SdkField[] | undefined;
}

export interface ResourceDeclaration {
    token: string;
    aliases: string[];
    deprecation?: string | undefined;
    importable: boolean;
    secrets: string[];
    inputs: FieldSet;
    outputs: FieldSet;
}

const MAX_PATHS_PER_RESOURCE = 100_000;

/** Visits every field at any depth. A recursive type is followed once. */
export function walkFields(owner: string, side: FieldSet, visit: (path: string, field: SdkField) => void): void {
    let visited = 0;
    const walk = (fields: SdkField[], parent: string, enclosing: string[]): void => {
        if (enclosing.length > LIMITS.nesting) {
            throw new InputError(`${owner} nests types deeper than the limit of ${LIMITS.nesting}`);
        }
        for (const field of fields) {
            if (++visited > MAX_PATHS_PER_RESOURCE) {
                throw new InputError(`${owner} has more paths than the limit of ${MAX_PATHS_PER_RESOURCE}`);
            }
            const path = joinPath(parent, field.name);
            visit(path, field);
            if (!field.reference || enclosing.includes(field.reference)) continue;
            const nested = side.nested(field.reference);
            if (!nested) throw new InputError(`${owner}.${path} has type ${field.reference}, which is not defined`);
            walk(nested, path, [...enclosing, field.reference]);
        }
    };
    walk(side.fields, "", []);
}

export async function toSnapshot(
    declarations: Iterable<ResourceDeclaration> | AsyncIterable<ResourceDeclaration>,
): Promise<Snapshot<SdkState>> {
    const snapshot: Snapshot<SdkState> = new Map();
    const links: Pick<ResourceDeclaration, "token" | "aliases" | "deprecation">[] = [];
    for await (const declaration of declarations) {
        const { token, aliases, deprecation } = declaration;
        snapshot.set(nameOf(token), toPaths(declaration));
        links.push({ token, aliases, deprecation });
    }
    for (const { token, aliases, deprecation } of links) {
        const own = snapshot.get(nameOf(token))?.get("");
        const successor = /in favor of gcp\.(\w+\.[A-Z]\w*)/.exec(deprecation ?? "")?.[1];
        if (own && successor && snapshot.has(successor)) own.successor = successor;
        for (const former of aliases.map(nameOf)) {
            if (!snapshot.has(former)) snapshot.set(former, new Map([["", { renamedTo: nameOf(token) }]]));
        }
    }
    return snapshot;
}

export function describesImport(documentation: string): boolean {
    return documentation.includes(" ## Import\n") && !documentation.includes("does not support import");
}

export function nameOf(token: string): string {
    const name = resourceNameOf(token);
    if (!name || name.toLowerCase().startsWith("index.")) throw new InputError(`${token} is not a pulumi-gcp token`);
    return name;
}

function toPaths(declaration: ResourceDeclaration): Map<string, SdkState> {
    const { token, aliases } = declaration;
    const own: SdkState = { token };
    if (aliases.length > 0) own.aliases = aliases.toSorted();
    if (declaration.deprecation !== undefined) own.deprecated = true;
    if (declaration.importable) own.importable = true;

    const paths = new Map([["", own]]);
    const notices = new Map<string, string>();
    const stateOf = (path: string, field: SdkField): SdkState => {
        const state = paths.get(path) ?? {};
        paths.set(path, state);
        if (field.deprecation !== undefined) notices.set(path, field.deprecation);
        return state;
    };
    walkFields(token, declaration.inputs, (path, field) => {
        const state = stateOf(path, field);
        state.input = field.type;
        if (!field.optional) state.required = true;
    });
    walkFields(token, declaration.outputs, (path, field) => {
        const state = stateOf(path, field);
        state.output = field.type;
        // Python marks every nested output as optional, so a computed input can be recognized only at the top level.
        if (path === field.name && state.input && !state.required && !field.optional) state.computed = true;
        if (declaration.secrets.includes(path)) state.secret = true;
    });
    for (const [path, notice] of notices) {
        const successor = successorIn(notice, path, (other) => !!paths.get(other)?.input && !notices.has(other));
        Object.assign(paths.get(path) ?? {}, { deprecated: true }, successor && { successor });
    }
    return paths;
}

/** Notices say "use `ssl_mode` instead", in Terraform's spelling. Only a name that is a real input counts. */
function successorIn(notice: string, path: string, isInput: (path: string) => boolean): string | undefined {
    const named = /\b(?:use|using|in favou?r of|replaced (?:by|with)) (?:the )?(?:field )?[`'"]?([\w.]*\w)/i.exec(
        notice,
    );
    const name = named?.[1]?.replace(/\.0\./g, ".").replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
    if (!name || name === leafOf(path)) return undefined;
    const sibling = joinPath(parentOf(path), name);
    return [sibling, `${sibling}s`, name, `${name}s`].find(isInput);
}
