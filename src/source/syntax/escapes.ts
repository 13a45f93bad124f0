// Finds each place where a module, a class or a function goes somewhere that the evaluator does not follow.
// A reference counts as such unless it is known not to be one, so a form that nobody thought of is reported too.
import type { Evaluator } from "./evaluator";
import type { Expr, Reference, SourceFile } from "./syntax";
import type { Value } from "./values";

export interface Escape {
    node: Reference;
    value: Value;
}

/** Functions that take a class only to test against it, or to stand in for it in a test. */
const INSPECTS =
    /^(is_?instance|issubclass|hasattr|TypeVar|(assert|toBe)?(Not)?(Is)?InstanceOf|assert(Not)?IsInstance|\w+OfType|[ia]sType|spyOn|stub|mocked|(Magic)?Mock|create_autospec)$/i;

/** Only the references to values that `matters` accepts. */
export function escapesIn(file: SourceFile, evaluator: Evaluator, matters: (value: Value) => boolean): Escape[] {
    const escapes: Escape[] = [];
    const inspected = inspectedArguments(file);
    for (const nodes of [file.imports, file.names, file.accesses]) {
        for (const node of nodes) {
            const { user } = node;
            if (user === "inspected" || user?.kind === "call" || user?.kind === "member" || inspected.has(node))
                continue;
            const value = evaluator.evaluate(node);
            if (!matters(value)) continue;
            const taken = user && (user.kind === "binding" ? evaluator.variable(user) : evaluator.evaluate(user));
            // A class in a field can be reached through an instance that is not known. A method is found by its name.
            const isInField = user?.kind === "binding" && user.isField && value.kind !== "function";
            if (taken?.kind !== value.kind || isInField) escapes.push({ node, value });
        }
    }
    return escapes;
}

function inspectedArguments({ calls }: SourceFile): Set<object> {
    const inspecting = calls.filter(({ callee }) => "name" in callee && INSPECTS.test(callee.name));
    const values = inspecting.flatMap(({ args, keywords }): Expr[] => [
        ...args.filter((each) => each.kind !== "spread"),
        ...(keywords?.entries.map(({ value }) => value) ?? []),
    ]);
    return new Set(values.flatMap((value): object[] => (value.kind === "list" ? value.items : [value])));
}
