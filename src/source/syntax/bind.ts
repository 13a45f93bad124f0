// Ties each name to its declaration, and notes all that may alter a variable.
import type { Assignment, Builder } from "./builder";
import type { Binding, Call, Expr, Mutation, Name, Scope } from "./syntax";

const APPENDS = new Set(["push", "append", "unshift"]);
const ALTERS = new Set([
    ...["pop", "shift", "splice", "sort", "reverse", "fill", "copyWithin"],
    ...["update", "setdefault", "popitem", "clear", "extend", "insert", "remove"],
]);
const MOST_ALIASES = 8;

/** Files that share a scope, as those of a Go package do, must be bound together. */
export function bind(builders: Builder[]): void {
    for (const { file } of builders) {
        for (const name of file.names) {
            name.binding = lookUp(name.scope, name.name);
            if (name.binding) name.binding.references++;
        }
    }
    for (const builder of builders) {
        for (const assignment of builder.assignments) applyAssignment(assignment, builder);
        for (const call of builder.file.calls) applyCall(call);
    }
}

function lookUp(scope: Scope | undefined, name: string): Binding | undefined {
    return scope && (scope.bindings.get(name) ?? lookUp(scope.parent, name));
}

function applyAssignment({ target, value, appends }: Assignment, builder: Builder): void {
    if (target.kind === "name" && target.binding) {
        target.binding.references--;
        if (value && appends) target.binding.changes.push({ kind: "append", value });
        else target.binding.values.push(value ?? builder.opaque(target));
    } else if (target.kind === "member") {
        const [holder] = target.object.kind === "name" ? (target.object.binding?.values ?? []) : [];
        if (holder?.kind === "shape") {
            builder.declare(target.name, value ?? builder.opaque(target), undefined, { bindings: holder.members });
        } else if (value) alter(target.object, { kind: "set", key: target.name, at: target, value });
        else alter(target.object, { kind: "other", key: target.name });
    } else if (target.kind === "index") alter(target.object, { kind: "other" });
}

function applyCall(call: Call): void {
    const { callee, args, keywords } = call;
    if (callee.kind === "member" && (APPENDS.has(callee.name) || ALTERS.has(callee.name))) {
        const [value] = args;
        const isAppend = APPENDS.has(callee.name) && args.length === 1 && value && value.kind !== "spread";
        alter(callee.object, isAppend ? { kind: "append", value } : { kind: "other" });
    }
    for (const [position, argument] of args.entries()) {
        if (argument.kind !== "spread" && argument.kind !== "literal")
            alter(argument, { kind: "passed", call, position });
    }
    for (const entry of keywords?.entries ?? []) {
        if (entry.kind === "entry") alter(entry.value, { kind: "passed", call, position: -1 });
    }
}

/** Records the change on the variable that `target` lies in, and on any variable that it is another name for. */
function alter(target: Expr, change: Mutation, depth = 0): void {
    if (target.kind === "name") alterVariable(target, change, depth);
    else if (target.kind === "member" || target.kind === "index" || target.kind === "element") {
        const holder = target.kind === "element" ? target.list : target.object;
        const key = target.kind === "member" ? target.name : undefined;
        alter(holder, change.kind === "passed" ? change : { kind: "other", key }, depth);
    } else if (target.kind === "parameter") {
        const callee = target.of.passedTo?.callee;
        if (callee?.kind === "member" && change.kind !== "passed") alter(callee.object, { kind: "other" }, depth);
    }
}

function alterVariable({ binding }: Name, change: Mutation, depth: number): void {
    if (!binding || depth > MOST_ALIASES || binding.values[0]?.kind === "import") return;
    if (binding.changes.at(-1) === change) return;
    binding.changes.push(change);
    if (binding.values.length > MOST_ALIASES) return;
    for (const value of binding.values) alter(value, change, depth + 1);
}
