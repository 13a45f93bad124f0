import { InputError } from "../../errors";
import type { FieldType } from "../declarations";

const SCALARS = new Map([
    ["str", "string"],
    ["int", "int"],
    ["float", "number"],
    ["bool", "bool"],
    ["Any", "any"],
    ["pulumi.Asset", "asset"],
    ["pulumi.Archive", "archive"],
    ["Union[pulumi.Asset, pulumi.Archive]", "asset"],
]);
const MAX_LENGTH = 1000;
/** A few dozen annotations make up most of a release. */
const plainTypes = new Map<string, FieldType>();

/** Reads a getter's return annotation, and throws on anything it does not know. */
export function parseAnnotation(annotation: string): FieldType {
    const known = plainTypes.get(annotation);
    if (known) return known;
    const parsed = annotation.length <= MAX_LENGTH && parse(annotation.replace(/\b_?builtins\./g, ""));
    if (!parsed) throw new InputError(`unknown annotation ${annotation.slice(0, 200)}`);
    if (!parsed.reference) plainTypes.set(annotation, parsed);
    return parsed;
}

function parse(text: string): FieldType | undefined {
    const scalar = SCALARS.get(text);
    if (scalar) return { type: scalar, optional: false };
    const reference = /^'(?:outputs\.)?(\w+)'$/.exec(text)?.[1];
    if (reference) return { type: "object", reference, optional: false };

    const [, wrapper, argument] =
        /^(pulumi\.(?:In|Out)put\[|Optional\[|Sequence\[|Mapping\[str, )(.+)\]$/.exec(text) ?? [];
    const inner = argument === undefined ? undefined : parse(argument);
    if (!inner) return undefined;
    if (wrapper === "Optional[") return { ...inner, optional: true };
    if (wrapper === "Sequence[") return { ...inner, type: `list<${inner.type}>`, optional: false };
    if (wrapper === "Mapping[str, ") return { ...inner, type: `map<${inner.type}>`, optional: false };
    return inner;
}
