// What the readers of all languages share: scopes, and the lists of a file's calls, reads and names.
import type { Scalar } from "../../model/facts";
import type {
    Binding,
    Call,
    Expr,
    Func,
    Import,
    Member,
    Name,
    Reference,
    Scope,
    SourceFile,
    Span,
    Spread,
} from "./syntax";

export interface Range {
    start: number;
    end: number;
}

/** `value` is missing where the target is deleted, or is changed in place as by `+=`. */
export interface Assignment {
    target: Expr;
    value: Expr | undefined;
    appends?: boolean;
    /** Identifies the list of statements that it is in. */
    block?: number | undefined;
}

/** Notes what takes the value of an expression. See `Reference`. */
export function noteUser(expr: Expr | Spread, user: Reference["user"]): void {
    if (expr.kind === "name" || expr.kind === "member" || expr.kind === "index" || expr.kind === "import")
        expr.user = user;
    if (user === "inspected" && expr.kind === "list") for (const item of expr.items) noteUser(item, user);
    // A cast is a variable without a name. What takes the cast takes its value.
    const cast = expr.kind === "name" && expr.name === "" ? expr.binding?.values[0] : undefined;
    if (cast) noteUser(cast, user);
}

export function inspected(expr: Expr): Expr {
    noteUser(expr, "inspected");
    return expr;
}

export function newScope(parent?: Scope, owner: Func | undefined = parent?.owner): Scope {
    return { parent, owner, bindings: new Map() };
}

export class Builder {
    /** They wait until every name is declared, because a name can be used above its declaration. */
    readonly assignments: Assignment[] = [];
    readonly top: Scope;

    constructor(
        readonly file: SourceFile,
        public scope: Scope = newScope(),
    ) {
        this.top = scope;
    }

    span({ start, end }: Range): Span {
        return { file: this.file, start, end };
    }

    within<Result>(scope: Scope, read: () => Result): Result {
        const outer = this.scope;
        this.scope = scope;
        const result = read();
        this.scope = outer;
        return result;
    }

    declare(name: string, value?: Expr, type?: Expr, scope: Scope = this.scope): Binding {
        let binding = scope.bindings.get(name);
        if (!binding) {
            binding = {
                kind: "binding",
                name,
                owner: scope.owner,
                isField: !!scope.isClass,
                values: [],
                references: 0,
                exported: false,
                changes: [],
            };
            scope.bindings.set(name, binding);
            this.file.bindings.push(binding);
        }
        if (value) binding.values.push(value);
        if (value && name !== "") noteUser(value, binding);
        binding.type ??= type;
        return binding;
    }

    export(name: string, value: Expr): void {
        const scope = { bindings: this.file.exports };
        this.declare(name, value, undefined, scope).exported = true;
    }

    assign(target: Expr, value: Expr | undefined, block?: number): void {
        this.assignments.push({ target: inspected(target), value, block });
    }

    literal({ start, end }: Range, value: Scalar | null): Expr {
        return { kind: "literal", file: this.file, start, end, value };
    }

    opaque({ start, end }: Range, isSet = false): Expr {
        return { kind: "opaque", file: this.file, start, end, isSet };
    }

    choice({ start, end }: Range, options: Expr[]): Expr {
        return { kind: "choice", file: this.file, start, end, options };
    }

    element(list: Expr): Expr {
        return { kind: "element", ...this.span(list), list };
    }

    merged(range: Range, parts: Expr[], without: string[] = []): Expr {
        return { kind: "merged", ...this.span(range), parts, without };
    }

    repeated(range: Range, item: Expr): Expr {
        return { kind: "list", ...this.span(range), items: [item], parts: [], repeated: true };
    }

    name({ start, end }: Range, name: string): Name {
        const node: Name = {
            kind: "name",
            file: this.file,
            start,
            end,
            name,
            scope: this.scope,
            binding: undefined,
            user: undefined,
        };
        this.file.names.push(node);
        return node;
    }

    import(range: Range, module: string): Import {
        const node: Import = { kind: "import", ...this.span(range), module };
        this.file.imports.push(node);
        return node;
    }

    member(object: Expr, { start, end }: Range, name: string, aliasWith?: Member["aliasWith"]): Member {
        const node: Member = { kind: "member", file: this.file, start, end, object, name, aliasWith, user: undefined };
        noteUser(object, node);
        this.file.accesses.push(node);
        return node;
    }

    index(object: Expr, range: Range, index: Expr): Expr {
        if (index.kind === "literal" && typeof index.value === "string") return this.member(object, index, index.value);
        const node: Expr = { kind: "index", ...this.span(range), object, index: inspected(index) };
        noteUser(object, node);
        this.file.accesses.push(node);
        return node;
    }

    call({ start, end }: Range, callee: Expr, args: Call["args"]): Call {
        const node: Call = { kind: "call", file: this.file, start, end, owner: this.scope.owner, callee, args };
        noteUser(callee, node);
        for (const argument of args) if (argument.kind === "function") argument.passedTo = node;
        this.file.calls.push(node);
        return node;
    }

    /** `read` runs in the function's own scope. */
    function(range: Range, read: (func: Func) => void): Func {
        const func: Func = {
            kind: "function",
            ...this.span(range),
            owner: this.scope.owner,
            parameters: [],
            returns: [],
        };
        this.within(newScope(this.scope, func), () => read(func));
        return func;
    }

    parameter(func: Func, name: string, type?: Expr, initial?: Expr): Binding {
        const value: Expr = { kind: "parameter", ...this.span(func), of: func, position: func.parameters.length };
        const binding = this.declare(name, value, type);
        if (initial) binding.values.push(initial);
        binding.hasDefault = !!initial;
        func.parameters.push(binding);
        return binding;
    }

    /** For a value that a pattern takes apart, and so has no name in the source. */
    refer(range: Range, binding: Binding): Name {
        return { kind: "name", ...this.span(range), name: binding.name, scope: this.scope, binding };
    }

    return(value: Expr): void {
        this.scope.owner?.returns.push(value);
    }
}
