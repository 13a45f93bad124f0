// Every place where a program touches the gcp SDK. What each name means is for the dataset to say.
import { objectValue } from "./collections";
import type { Evaluator } from "./evaluator";
import type { Program } from "./program";
import { argumentOf } from "./results";
import type { Call, Expr, Import, Index, Member, Name, ObjectExpr } from "./syntax";
import type { OutputValue, Value } from "./values";

/** `path` is the name below the package, as in `["storage", "Bucket", "get"]`. */
export interface SdkUses {
    calls: { node: Call; path: string[] }[];
    /** `of` is what the key or the index is applied to. */
    reads: { node: Member | Index; of: OutputValue }[];
    /** Each word that names a module, a class or a function. For an import, the whole module's name. */
    mentions: { node: Member | Name | Import; path: string[] }[];
}

export type Role = "resource" | "get" | "function";

export function sdkUsesOf({ files, evaluator }: Program): SdkUses {
    const uses: SdkUses = { calls: [], reads: [], mentions: [] };
    const pathOf = (expr: Expr): string[] | undefined => {
        const value = evaluator.evaluate(expr);
        return value.kind === "library" && value.of === "gcp" ? value.path : undefined;
    };
    for (const file of files) {
        for (const node of file.imports) {
            const path = pathOf(node);
            if (path) uses.mentions.push({ node, path });
        }
        for (const node of file.accesses) {
            const of = evaluator.evaluate(node.object);
            if (of.kind === "output") uses.reads.push({ node, of });
            const path = node.kind === "member" && pathOf(node);
            if (path) uses.mentions.push({ node, path });
        }
        for (const node of file.wildcards.length > 0 ? file.names : []) {
            const path = !node.binding && pathOf(node);
            if (path) uses.mentions.push({ node, path });
        }
        for (const node of file.calls) {
            const path = pathOf(node.callee);
            if (path) uses.calls.push({ node, path });
        }
    }
    return uses;
}

/** Where each language's call has the inputs. Go's context comes first. */
const POSITIONS: Record<Role, number> = { function: 0, resource: 1, get: 2 };
const NOT_INPUTS: Record<Role, string[]> = {
    function: ["opts"],
    resource: ["opts", "resource_name"],
    get: ["opts", "resource_name", "id"],
};

export function inputsOf(call: Call, role: Role, evaluator: Evaluator): Value {
    const evaluate = (expr: Expr): Value => evaluator.evaluate(expr);
    const { keywords, args, file } = call;
    if (file.language === "typescript" && role === "resource" && args.length === 1 && args[0]?.kind !== "spread") {
        const node: ObjectExpr = {
            kind: "object",
            file,
            start: call.start,
            end: call.end,
            style: "missing",
            entries: [],
            parts: [],
        };
        return objectValue(node, evaluate);
    }
    if (!keywords) return argumentOf(call, POSITIONS[role] + (file.language === "go" ? 1 : 0), evaluate);
    // Python takes keywords, or for a resource one `…Args` object.
    const isOpen =
        args.some(({ kind }) => kind === "spread") ||
        (role === "function" ? args.length > 0 : args.length > POSITIONS[role] + 1);
    const named = objectValue(keywords, evaluate);
    for (const key of NOT_INPUTS[role]) named.fields.delete(key);
    if (role === "resource" && !isOpen) {
        const [keyword, second] = [named.fields.get("args")?.value, argumentOf(call, 1, evaluate)];
        if (keyword && named.fields.size === 1 && keyword.kind !== "list") return keyword;
        if (second.kind !== "absent" && named.fields.size === 0) return second;
    }
    return isOpen ? { ...named, open: true } : named;
}

/** The resource's name in Pulumi, if it is a constant. */
export function logicalNameOf(call: Call, evaluator: Evaluator): string | undefined {
    const keyword = call.keywords?.entries.find((entry) => entry.kind === "entry" && entry.key === "resource_name");
    const argument = keyword?.value ?? call.args[call.file.language === "go" ? 1 : 0];
    const name = argument && argument.kind !== "spread" ? evaluator.evaluate(argument) : undefined;
    return name?.kind === "scalar" ? String(name.value) : undefined;
}
