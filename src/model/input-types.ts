// Types as the dataset spells them: `string`, `list<object>`, `map<any>`.

export function isList(type: string): boolean {
    return type.startsWith("list<");
}

/** `list<string>` is `["list", "string"]`, and `string` is `["string"]`. */
export function splitType(type: string): [outer: string, inner?: string] {
    const open = type.indexOf("<");
    return open < 0 ? [type] : [type.slice(0, open), type.slice(open + 1, -1)];
}

/** Whether every value of type `narrow` is also one of type `wide`. */
export function accepts(wide: string, narrow: string): boolean {
    if (wide === narrow || wide === "any" || (wide === "number" && narrow === "int")) return true;
    const [wideOuter, wideInner] = splitType(wide);
    const [narrowOuter, narrowInner] = splitType(narrow);
    return wideOuter === narrowOuter && !!wideInner && !!narrowInner && accepts(wideInner, narrowInner);
}
