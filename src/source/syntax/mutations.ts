// Notes, on each variable, all that may alter its object or list. Whether a change really happens is for the evaluator.
import { type Assignment, type Builder, noteUser } from "./builder";
import type { Binding, Call, Expr, Mutation, Name, SourceFile, Spread } from "./syntax";

/** Methods whose result is, or holds, the very items of a collection. */
const GIVES_ITS_ITEMS = new Set(["values", "entries", "items", "get", "find", "at", "filter"]);

export function noteMutations(builders: Builder[]): void {
    const firstReads = firstReadsIn(builders);
    // Assignments come first, because they declare the members of a class.
    for (const builder of builders) for (const each of builder.assignments) noteValue(each, builder);
    for (const { assignments, file } of builders) {
        for (const assignment of assignments) noteAssignment(assignment, firstReads);
        for (const call of file.calls) noteCall(call);
        // Each variable is linked to the next one only, so a chain of aliases costs one step for each.
        for (const by of file.bindings) {
            if (by.values[0]?.kind !== "import") for (const value of by.values) alter(value, { kind: "aliased", by });
        }
    }
}

/** Where each variable is first used, other than to set one of its keys. */
function firstReadsIn(builders: Builder[]): Map<Binding, number> {
    const targets = builders.flatMap(({ assignments }) => assignments.map(({ target }) => target));
    const setThrough = new Set(targets.flatMap((target) => (target.kind === "member" ? [target.object] : [])));
    const firstReads = new Map<Binding, number>();
    for (const { file } of setThrough.size > 0 ? builders : []) {
        for (const name of file.names) {
            const { binding, start } = name;
            if (binding && !setThrough.has(name))
                firstReads.set(binding, Math.min(start, firstReads.get(binding) ?? start));
        }
    }
    return firstReads;
}

/** The members of the class that `expr` names, or is `this` of. */
function membersOf(expr: Expr): Map<string, Binding> | undefined {
    const [holder] = (expr.kind === "name" && expr.binding?.values) || [];
    return holder?.kind === "shape" ? holder.members : undefined;
}

function noteValue({ target, value, appends }: Assignment, builder: Builder): void {
    if (target.kind === "name" && target.binding) {
        target.binding.references--;
        if (value && appends) target.binding.changes.push({ kind: "append", value });
        else target.binding.values.push(value ?? builder.opaque(target));
        if (value && !appends) noteUser(value, target.binding);
    } else if (target.kind === "member") {
        const bindings = membersOf(target.object);
        if (bindings)
            builder.declare(target.name, value ?? builder.opaque(target), undefined, { bindings, isClass: true });
    }
}

function noteAssignment({ target, value, block }: Assignment, firstReads: Map<Binding, number>): void {
    if (target.kind === "index") alter(target.object, { kind: "other" });
    else if (target.kind === "element") alter(target.list, { kind: "other", isNested: true });
    if (target.kind !== "member" || membersOf(target.object)) return;
    const { object, name: key } = target;
    const variable = object.kind === "name" ? object.binding : undefined;
    const isCertain =
        block !== undefined && variable?.block === block && target.start < (firstReads.get(variable) ?? Infinity);
    alter(object, value ? { kind: "set", key, at: target, value, isCertain } : { kind: "other", key }, [key]);
    // From here on the value has a second way to be reached, which is not followed.
    if (value && variable) alter(value, { kind: "aliased", by: variable, isIndirect: true });
}

function noteCall(call: Call): void {
    const { callee, args, keywords, file } = call;
    const { appending, altering } = file.language.builtIns;
    if (callee.kind === "member" && altering?.test(callee.name) && !membersOf(callee.object)) {
        const [value] = args;
        if (appending?.test(callee.name) && args.length === 1 && value && value.kind !== "spread") {
            alter(callee.object, { kind: "append", value });
        } else alter(callee.object, { kind: "other" });
    }
    args.forEach((argument, parameter) => {
        if (argument.kind !== "literal") alter(argument, { kind: "passed", call, parameter });
    });
    for (const entry of keywords?.entries ?? []) {
        if (entry.kind === "entry") alter(entry.value, { kind: "passed", call, parameter: entry.key ?? "" });
        else alter(entry, { kind: "passed", call, parameter: "" });
    }
}

/** Records the change on each variable whose object `target` may be or hold. `keys` lead on from `target`. */
function alter(target: Expr | Spread, change: Mutation, keys: string[] = []): void {
    switch (target.kind) {
        case "name":
            alterVariable(target, change, keys);
            break;
        case "import":
            noteByName(target.file, "import", keys, change);
            break;
        case "member": {
            const member = membersOf(target.object)?.get(target.name);
            if (member) member.changes.push(change);
            else alter(target.object, nested(change, target.name), [target.name, ...keys.slice(0, 3)]);
            break;
        }
        case "index":
        case "element":
            alter(target.kind === "index" ? target.object : target.list, nested(change, undefined), keys);
            break;
        case "parameter": {
            // A callback is given the list's items, or the output's value.
            const callee = target.of.passedTo?.callee;
            if (callee?.kind === "member") alter(callee.object, nested(change, undefined));
            break;
        }
        case "choice":
            for (const option of target.options) alter(option, change, keys);
            break;
        case "merged":
            for (const part of target.parts) alter(part, indirect(change));
            break;
        case "call": {
            const { callee, args } = target;
            if (callee.kind !== "member" || !givesItsItems(target)) break;
            const [holder = callee.object] = callee.name === "values" || callee.name === "entries" ? args : [];
            alter(holder, nested(change, undefined));
            break;
        }
        case "spread":
            alter(target.value, indirect(change));
            break;
        case "object":
        case "list":
            for (const part of partsOf(target)) alter(part, indirect(change));
    }
}

/** What a literal holds at any depth, other than literals. */
function partsOf(value: Expr | Spread, parts: (Expr | Spread)[] = []): (Expr | Spread)[] {
    if (value.kind === "list") for (const item of value.items) partsOf(item, parts);
    else if (value.kind === "object") for (const entry of value.entries) partsOf(entry.value, parts);
    else if (value.kind !== "literal" && (value.kind !== "call" || givesItsItems(value))) parts.push(value);
    return parts;
}

function givesItsItems({ callee }: Call): boolean {
    return callee.kind === "member" && GIVES_ITS_ITEMS.has(callee.name);
}

function nested(change: Mutation, key: string | undefined): Mutation {
    const isDeferred = change.kind === "passed" || change.kind === "aliased";
    return isDeferred ? { ...change, key, isNested: true } : { kind: "other", key, isNested: true };
}

function indirect(change: Mutation): Mutation {
    if (change.isIndirect) return change;
    const isDeferred = change.kind === "passed" || change.kind === "aliased";
    return isDeferred
        ? { ...change, key: undefined, isNested: false, isIndirect: !change.isNested }
        : { kind: "other" };
}

function alterVariable({ binding, name, file }: Name, change: Mutation, keys: string[]): void {
    binding?.changes.push(change);
    const [value] = binding?.values ?? [];
    if (!binding) noteByName(file, "import", [name, ...keys], change);
    else if ((value?.kind === "member" ? value.object : value)?.kind === "import")
        noteByName(file, "import", keys, change);
    else noteByName(file, "field", keys, change);
}

function noteByName(file: SourceFile, of: "import" | "field", names: string[], change: Mutation): void {
    for (const name of names) {
        const isDeferred = change.kind === "passed" || change.kind === "aliased";
        file.changesByName.push({ of, name, change: isDeferred ? { ...change, key: undefined } : { kind: "other" } });
    }
}
