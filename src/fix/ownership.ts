// Finds the literals that belong to one call alone. Only those are edited.
//
// The walk starts at the call and takes only steps that are known to pass a value on untouched, to nobody else. Any
// form that is not listed here ends it, so code that it does not understand is never edited.
import { remembered, weaklyMemoized } from "../model/collections";
import { foldedKey } from "../model/paths";
import type { Evaluator } from "../source/syntax/evaluator";
import type { Binding, Call, Expr, Func, Name, SourceFile, Spread } from "../source/syntax/syntax";
import { onlyHolds } from "./effects";

/** Forms with more steps than this are left alone. */
const MOST_STEPS = 100;

export interface OwnLiteral {
    /** The keys, as `foldedKey` gives them, that other statements read or assign. */
    touched: string[];
    /** The objects whose keys are copied into it. */
    spreads: Expr[];
}

export function ownLiterals(call: Call, evaluator: Evaluator): Map<Expr, OwnLiteral> {
    const found = new Map<Expr, OwnLiteral>();
    const visit = (node: Expr | Spread, touched: string[], steps: number, holders = 0, bases: Expr[] = []): void => {
        // An assignment has a value too, so `f(kept = {})` gives one object to two users.
        if (steps > MOST_STEPS || (holdersIn(node.file).get(node) ?? 0) > holders) return;
        const next = (inner: Expr | Spread, keys = touched, isHeld = false): void =>
            visit(inner, keys, steps + 1, Number(isHeld));
        switch (node.kind) {
            case "object": {
                // A key of its own would hide one that it inherits.
                if (found.has(node) || node.entries.some((each) => each.kind === "entry" && each.key === "__proto__"))
                    return;
                const spreads = [
                    ...bases,
                    ...node.entries.flatMap((each) => (each.kind === "spread" ? each.value : [])),
                ];
                found.set(node, { touched, spreads });
                for (const spread of spreads) next(spread);
                for (const entry of node.entries) {
                    if (entry.kind === "entry" && !touched.includes(foldedKey(entry.key ?? ""))) next(entry.value, []);
                }
                return;
            }
            case "list":
                if (found.has(node)) return;
                found.set(node, { touched, spreads: [] });
                for (const item of node.items) next(item, []);
                return;
            case "spread":
                next(node.value);
                return;
            case "choice":
                for (const option of node.options) next(option);
                return;
            case "name": {
                const uses = usesOf(node);
                if (!uses || uses.others + uses.spreads > 1) return;
                const keys = [...touched, ...uses.keys];
                for (const value of uses.binding.values) next(value, keys, true);
                for (const change of uses.binding.changes) {
                    const isOnlyTouch = change.kind === "set" && count(keys, foldedKey(change.key)) === 1;
                    if (change.kind === "append" || isOnlyTouch) next(change.value, [], true);
                }
                return;
            }
            case "member": {
                // `settings.web`, where nothing else reads that key or the whole of `settings`.
                const uses = node.object.kind === "name" ? usesOf(node.object) : undefined;
                if (!uses || uses.others + uses.spreads > 0 || count(uses.keys, foldedKey(node.name)) > 1) return;
                for (const value of uses.binding.values) {
                    const entries = value.kind === "object" ? value.entries : [];
                    for (const entry of entries)
                        if (entry.kind === "entry" && entry.key === node.name) next(entry.value);
                }
                return;
            }
            case "call":
                if (!onlyHolds(node, evaluator)) for (const value of soleFunctionOf(node)?.returns ?? []) next(value);
                else if (node.keywords?.entries.length || node.keywords?.parts.length === 0)
                    visit(
                        node.keywords,
                        touched,
                        steps + 1,
                        0,
                        node.args.map((each) => (each.kind === "spread" ? each.value : each)),
                    );
                else if (node.args[0]) next(node.args[0]);
        }
    };
    for (const argument of [...call.args, ...(call.keywords ? [call.keywords] : [])]) visit(argument, [], 0);
    return found;
}

/** Whether it is certain that no code gives this spread the key. */
export function cannotGain(key: string, spread: Expr, evaluator: Evaluator, steps = 0): boolean {
    const holds = (inner: Expr): boolean => cannotGain(key, inner, evaluator, steps + 1);
    if (steps > 8) return false;
    switch (spread.kind) {
        case "literal":
            return true;
        case "choice":
            return spread.options.every(holds);
        case "object":
            return spread.entries.every((entry) =>
                entry.kind === "spread" ? holds(entry.value) : entry.key !== undefined,
            );
        case "name": {
            const uses = usesOf(spread);
            const isPrivate = uses && (uses.others === 0 || uses.others + uses.spreads === 1);
            return !!isPrivate && !uses.keys.includes(foldedKey(key)) && uses.binding.values.every(holds);
        }
        case "call":
            if (!onlyHolds(spread, evaluator)) return !!functionOf(spread)?.returns.every(holds);
            return [...spread.args, ...(spread.keywords ? [spread.keywords] : [])].every(
                (each) => each.kind !== "spread" && holds(each),
            );
        default:
            return false;
    }
}

interface Uses {
    binding: Binding;
    /** One for each use that reads or assigns a single key. */
    keys: string[];
    /** How many uses copy its keys, and how many do anything else. */
    spreads: number;
    others: number;
}

/** Undefined for a variable that other files can use. */
function usesOf({ binding, file }: Name): Uses | undefined {
    if (!binding || binding.exported || binding.values[0]?.kind === "import") return undefined;
    const { keys, spreads, appends } = knownUsesIn(file).get(binding) ?? NO_USES;
    // The changes include those made through another name, and the text of an append can have another target.
    const ownAppends = Math.min(appends, binding.changes.filter(({ kind }) => kind === "append").length);
    return { binding, keys, spreads, others: binding.references - keys.length - spreads - ownAppends };
}

const NO_USES = { keys: [] as string[], spreads: 0, appends: 0 };

/** The uses of each variable that do not pass the object itself on. */
const knownUsesIn = weaklyMemoized(({ calls, accesses, names, text }: SourceFile) => {
    const uses = new Map<Binding, typeof NO_USES>();
    const usesBy = (binding: Binding): typeof NO_USES => remembered(uses, binding, () => ({ ...NO_USES, keys: [] }));
    const methods = new Set(calls.map(({ callee }) => callee));
    for (const access of accesses) {
        const { object } = access;
        // A key before its object is in a pattern, which can also take the rest of the keys.
        if (access.kind !== "member" || object.kind !== "name" || !object.binding || access.start < object.end)
            continue;
        if (!methods.has(access)) usesBy(object.binding).keys.push(foldedKey(access.name));
        else if (/^(push|append|unshift)$/.test(access.name)) usesBy(object.binding).appends++;
    }
    for (const { binding, start, end } of names) {
        if (binding && text.endsWith("= append(", start)) usesBy(binding).appends++;
        const isSpread = text.endsWith("...", start) || text.endsWith("**", start);
        if (binding && isSpread && /^\s*[,)}]/.test(text.slice(end, end + 80))) usesBy(binding).spreads++;
    }
    return uses;
});

/** How many variables and keys are assigned each expression. */
const holdersIn = weaklyMemoized(({ bindings }: SourceFile) => {
    const holders = new Map<Expr | Spread, number>();
    const changes = new Set(bindings.flatMap((binding) => binding.changes));
    const assigned = [...changes].flatMap((change) => (change.kind === "set" ? change.value : []));
    for (const value of [...bindings.flatMap(({ values }) => values), ...assigned])
        holders.set(value, (holders.get(value) ?? 0) + 1);
    return holders;
});

/** The function that a call runs, where it is a plain one of this file. */
function functionOf({ callee }: Call): Func | undefined {
    const [value, ...others] = callee.kind === "name" ? (callee.binding?.values ?? []) : [];
    return value?.kind === "function" && others.length === 0 ? value : undefined;
}

/** The function whose result the call gives, where nothing else calls it. */
function soleFunctionOf(call: Call): Func | undefined {
    const { callee, args } = call;
    if (callee.kind === "member")
        return args[0]?.kind === "function" &&
            (call.file.language.builtIns.applying?.test(callee.name) || callee.name === "map")
            ? args[0]
            : undefined;
    const binding = callee.kind === "name" ? callee.binding : undefined;
    return binding?.references === 1 && !binding.exported ? functionOf(call) : undefined;
}

function count(keys: string[], key: string): number {
    return keys.filter((each) => each === key).length;
}
