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
        const taken: (string | undefined)[] = [];
        for (const property of pattern.children) {
            const word = property.children[0] ?? property;
            if (property.type === "rest_pattern") {
                const keys = taken.filter((key) => key !== undefined);
                descend(
                    word,
                    keys.length < taken.length ? build.opaque(property, true) : build.merged(property, [value], keys),
                );
                taken.push(undefined);
            } else if (property.type === "pair_pattern") {
                const key = propertyName(word, reader);
                descend(property.child(1), key ? build.member(value, word, key) : build.opaque(property));
                taken.push(key);
            } else {
                descend(property, build.member(value, word, word.text, ": "));
                taken.push(word.text);
            }
        }
        // A class or a module that `...rest` or a computed key takes is not followed.
        if (taken.includes(undefined)) noteUser(value, undefined);
    } else if (pattern.type === "array_pattern") {
        let [position, previousEnd] = [0, pattern.start];
        for (const item of pattern.children) {
            // A hole, as in `[, second]`, has a comma and no node.
            position += build.file.text.slice(previousEnd, item.start).replace(/\/\/.*|\/\*.*?\*\/|[^,]/g, "").length;
            previousEnd = item.end;
            descend(item, build.index(value, item, build.literal(item, position)));
        }
    } else if (pattern.type === "rest_pattern") descend(pattern.child(0), build.opaque(pattern, true));
    else if (pattern.type.endsWith("assignment_pattern")) {
        const options = [value, reader.read(pattern.child(1))];
        descend(pattern.child(0), { kind: "choice", ...build.span(pattern), options, isFallback: true });
    } else take(pattern, value);
}
