// A strict line scanner for the declaration files that Pulumi generates.

import type { FieldType, SdkField } from "../../../src/dataset/sdk/declarations";
import { InputError } from "../../../src/model/errors";

export interface Declared {
    fields: SdkField[];
    comment: string;
    deprecation: string | undefined;
}

const SCALARS = new Map([
    ["string", "string"],
    ["number", "number"],
    ["boolean", "bool"],
    ["any", "any"],
    ["pulumi.asset.Asset", "asset"],
    ["pulumi.asset.Archive", "archive"],
    ["pulumi.asset.Asset | pulumi.asset.Archive", "asset"],
]);
const NOT_A_FIELD = /^(?:static |constructor\(|terraformConfig\(|$)/;

/** Interfaces and classes by name, with their namespace in front if they have one. */
export function scanTypings(source: string): Map<string, Declared> {
    const declared = new Map<string, Declared>();
    const lines = source.split(/\r?\n/).map((line) => line.trim());
    let namespace = "";
    let current: Declared | undefined;
    let comment = "";
    for (let index = 0; index < lines.length; index++) {
        let line = lines[index] ?? "";
        if (line.startsWith("/*") || line.startsWith("*")) {
            comment += `${line}\n`;
            continue;
        }
        const deprecation = /^\* @deprecated ?(.*)/m.exec(comment)?.[1];
        if (!current) {
            const [, keyword, name = ""] =
                /^(?:export )?(?:declare )?(namespace|interface|class) (\w+).*\{$/.exec(line) ?? [];
            if (keyword === "namespace") namespace = `${name}.`;
            else if (keyword) {
                current = { fields: [], comment, deprecation };
                declared.set(namespace + name, current);
            }
        } else if (line === "}") current = undefined;
        else if (!NOT_A_FIELD.test(line)) {
            // A map type spans three lines.
            if (line.endsWith("{")) line += `${lines[++index]}${lines[++index]}`;
            current.fields.push({ ...parseField(line), deprecation });
        }
        comment = "";
    }
    if (current) throw new InputError("it ends inside a declaration");
    return declared;
}

function parseField(line: string): SdkField {
    const [, name, questionMark, annotation] = /^(?:readonly )?"?([\w-]+)"?(\?)?: (.+);$/.exec(line) ?? [];
    const type = annotation === undefined ? undefined : parseType(annotation);
    if (!name || !type) throw new InputError(`unknown syntax: ${line.slice(0, 200)}`);
    return { name, ...type, optional: type.optional || questionMark !== undefined };
}

function parseType(text: string): FieldType | undefined {
    const scalar = SCALARS.get(text);
    if (scalar) return { type: scalar, optional: false };
    const reference = /^(?:in|out)puts\.([\w.]+)$/.exec(text)?.[1];
    if (reference) return { type: "object", reference, optional: false };
    const wrapped = (pattern: RegExp, wrap: (inner: FieldType) => FieldType): FieldType | undefined => {
        const argument = pattern.exec(text)?.[1];
        const inner = argument === undefined ? undefined : parseType(argument);
        return inner && wrap(inner);
    };
    return (
        wrapped(/^(.+) \| undefined$/, (inner) => ({ ...inner, optional: true })) ??
        wrapped(/^(.+)\[\]$/, (inner) => ({ ...inner, type: `list<${inner.type}>`, optional: false })) ??
        wrapped(/^\{\[key: string\]: (.+);\}$/, (inner) => ({
            ...inner,
            type: `map<${inner.type}>`,
            optional: false,
        })) ??
        wrapped(/^pulumi\.(?:In|Out)put<(.+)>$/, (inner) => inner)
    );
}
