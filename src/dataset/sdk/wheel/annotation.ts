import { InputError } from "../../../model/errors";
import type { FieldType } from "../declarations";

const PLAIN_TYPES = new Map([
    ["str", "string"],
    ["int", "int"],
    ["float", "number"],
    ["bool", "bool"],
    ["Any", "any"],
    ["''", "object"],
    ["pulumi.Asset", "asset"],
    ["pulumi.Archive", "archive"],
    ["Union[pulumi.Asset, pulumi.Archive]", "asset"],
]);
const MAX_LENGTH = 1000;
const REFERENCE = /'(?:outputs\.)?(\w+)'/;
/** With class names left out, a release has only a few dozen annotations. */
const shapes = new Map<string, FieldType>();

/** Reads a getter's return annotation, and throws on anything it does not know. */
export function parseAnnotation(annotation: string): FieldType {
    const named = REFERENCE.exec(annotation);
    const key = named ? annotation.replace(named[0], "''") : annotation;
    const shape = shapes.get(key) ?? (key.length <= MAX_LENGTH && parse(key.replace(/\b_?builtins\./g, "")));
    if (!shape) throw new InputError(`unknown annotation ${annotation.slice(0, 200)}`);
    shapes.set(key, shape);
    return { type: shape.type, optional: shape.optional, reference: named?.[1] };
}

function parse(text: string): FieldType | undefined {
    const plain = PLAIN_TYPES.get(text);
    if (plain) return { type: plain, optional: false };
    const [, wrapper, argument] =
        /^(pulumi\.(?:In|Out)put\[|Optional\[|Sequence\[|Mapping\[str, )(.+)\]$/.exec(text) ?? [];
    const inner = argument === undefined ? undefined : parse(argument);
    if (!inner) return undefined;
    if (wrapper === "Optional[") return { ...inner, optional: true };
    if (wrapper === "Sequence[") return { ...inner, type: `list<${inner.type}>`, optional: false };
    if (wrapper === "Mapping[str, ") return { ...inner, type: `map<${inner.type}>`, optional: false };
    return inner;
}
