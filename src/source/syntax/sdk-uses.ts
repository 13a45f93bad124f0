// Every place where a program touches the gcp SDK. What each name means is for the dataset to say.
import { escapesIn } from "./escapes";
import type { Evaluator } from "./evaluator";
import { isSdk } from "./libraries";
import type { Program } from "./program";
import type { Call, Expr, Import, Index, Member, Name, SourceFile, Span } from "./syntax";
import type { OutputValue, Value } from "./values";

/** `path` is the name below the package, as in `["storage", "Bucket", "get"]`. */
export interface SdkUses {
    calls: { node: Call; path: string[] }[];
    /** `of` is what the key or the index is applied to. */
    reads: { node: Member | Index; of: OutputValue }[];
    /** Each word that names a module, a class or a function. For an import, the whole module's name. */
    mentions: { node: Member | Name | Import; path: string[] }[];
    /** Where a part of the SDK goes to code that is not followed, which may call it. */
    unread: { node: Span & { kind?: string }; path: string[] }[];
}

/** Pulumi's own ways to reach a provider by a type token, without its SDK. */
const TAKES_A_TOKEN = /^(CustomResource|(Register|Read)(Package)?Resource|invoke\w*)$/i;
/** The members of a class or a function through which it can be called. */
const CALLS_ITS_OBJECT = /^(bind|call|apply|prototype|__(call|init|new)__)$/;

export function sdkUsesOf({ files, evaluator }: Program): SdkUses {
    const uses: SdkUses = { calls: [], reads: [], mentions: [], unread: [] };
    const pathOf = (expr: Expr): string[] | undefined => {
        const value = evaluator.evaluate(expr);
        return isSdk(value) ? value.path : undefined;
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
            if (!path) continue;
            if (isSdk(of) && handsOnItsObject(node)) uses.unread.push({ node, path: of.path });
            else uses.mentions.push({ node, path });
        }
        for (const node of file.wildcards.length > 0 ? file.names : []) {
            const path = !node.binding && pathOf(node);
            if (path) uses.mentions.push({ node, path });
        }
        for (const node of file.calls) {
            const path = pathOf(node.callee);
            if (path) uses.calls.push({ node, path });
        }
        for (const each of unreadIn(file, evaluator)) uses.unread.push(each);
    }
    return uses;
}

function* unreadIn(file: SourceFile, evaluator: Evaluator): Iterable<SdkUses["unread"][number]> {
    const mayHoldSdk = (value: Value): boolean => isSdk(value) || (value.kind === "module" && !!value.source);
    for (const { node, value } of escapesIn(file, evaluator, mayHoldSdk)) {
        if (isSdk(value)) yield { node, path: value.path };
        else if (value.kind === "module" && value.source) {
            for (const { path } of sdkExportsOf(value.source, evaluator)) yield { node, path };
        }
    }
    // If no file is seen to import this one, an importer may use an alias that could not be resolved.
    const exported = sdkExportsOf(file, evaluator);
    if (exported.length > 0 && !evaluator.modules.isImported(file)) yield* exported;

    if (file.computedImports.length > 0 && namesSdkInText(file)) {
        for (const node of file.computedImports) yield { node, path: [] };
    }
    for (const { callee, args } of file.calls) {
        for (const node of "name" in callee && TAKES_A_TOKEN.test(callee.name) ? args.slice(0, 1) : []) {
            const token = node.kind === "spread" ? undefined : evaluator.evaluate(node);
            const [, module, name] =
                (token?.kind === "scalar" && /^gcp:(\w+)\/\w+:(\w+)$/.exec(`${token.value}`)) || [];
            if (module && name) yield { node, path: [module, name] };
        }
    }
}

function handsOnItsObject({ name, user }: Member): boolean {
    if (name !== "then") return CALLS_ITS_OBJECT.test(name);
    // The module that `import(…)` gives is followed into a callback that is written in place.
    return typeof user !== "object" || user.kind !== "call" || user.args[0]?.kind !== "function";
}

/** The parts of the SDK that a file passes on by choice. */
function sdkExportsOf({ language, exports, wildcards }: SourceFile, evaluator: Evaluator): SdkUses["unread"] {
    if (language.imports.exportsEverything) return [];
    return [...[...exports.values()].flatMap(({ values }) => values), ...wildcards].flatMap((node) => {
        const value = evaluator.evaluate(node);
        return isSdk(value) ? { node, path: value.path } : [];
    });
}

/** Whether a string that is not an import starts with the SDK's name. */
function namesSdkInText({ text, imports, language }: SourceFile): boolean {
    const imported = new Set(imports.map(({ start }) => start));
    const strings = text.matchAll(new RegExp(`["'\`](?:${language.ecosystem.sdkName.source})`, "g"));
    return [...strings].some(({ index }) => !imported.has(index));
}
