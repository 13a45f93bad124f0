// Destructuring, read as the members and items that it takes.
import { noteUser } from "../../syntax/builder";
import { keyOf } from "../../syntax/common-readers";
import type { Expr } from "../../syntax/syntax";
import type { Reader, Syntax } from "../../syntax/tree";

export function propertyName(node: Syntax, reader: Reader): string | undefined {
    if (node.type.endsWith("identifier")) return node.text;
    return keyOf(reader.read(node.type === "computed_property_name" ? node.child(0) : node));
}

/** Calls `take` for each variable in the pattern, with its part of `value`. */
export function assignPattern(
    pattern: Syntax,
    value: Expr,
    reader: Reader,
    take: (target: Syntax, value: Expr) => void,
): void {
    const { build } = reader;
    const descend = (inner: Syntax, part: Expr): void => assignPattern(inner, part, reader, take);
    if (pattern.type === "object_pattern") {
        for (const property of pattern.children) {
            if (property.type === "rest_pattern") descend(property, value);
            else if (property.type === "pair_pattern") {
                const key = propertyName(property.child(0), reader);
                descend(property.child(1), key ? build.member(value, property.child(0), key) : build.opaque(property));
            } else {
                const word = property.children[0] ?? property;
                descend(property, build.member(value, word, word.text, ": "));
            }
        }
        // What `...rest` and a computed key take is not followed.
        const isFollowed = pattern.children.every(({ type, first }) => type !== "rest_pattern" && first !== "[");
        if (!isFollowed) noteUser(value, undefined);
    } else if (pattern.type === "array_pattern") {
        const hasHoles = /[[,]\s*,/.test(pattern.text);
        for (const [position, item] of pattern.children.entries()) {
            descend(item, build.index(value, item, hasHoles ? build.opaque(item) : build.literal(item, position)));
        }
    } else if (pattern.type === "rest_pattern") descend(pattern.child(0), build.opaque(pattern, true));
    else if (pattern.type.endsWith("assignment_pattern")) {
        const options = [value, reader.read(pattern.child(1))];
        descend(pattern.child(0), { kind: "choice", ...build.span(pattern), options, isFallback: true });
    } else take(pattern, value);
}
