import { insert, Refusal } from "../../../model/repair";
import type { Evaluator } from "../../syntax/evaluator";
import type { Call, Entry, Expr, ObjectExpr, SourceFile } from "../../syntax/syntax";
import { HASH_COMMENT, importedAs, optionsIn, quoted, timesDeclared, type Writer } from "../writer";

const RETAIN = "retain_on_delete=True";

export const PYTHON_WRITER: Writer = {
    comment: HASH_COMMENT,
    effects: /:=|\b(await|yield|for)\b/,
    key(wireName, { holder, names }, isNested) {
        const name = names.keyFor(wireName);
        if (holder.style === "keywords") return isNested ? `${quoted(name, holder)}: ` : `${name}=`;
        // A dictionary takes the wire names too.
        const usesWireNames = holder.entries.some((entry) => entry.kind === "entry" && /[A-Z]/.test(entry.key ?? ""));
        return `${quoted(usesWireNames ? wireName : name, holder)}: `;
    },
    scalar(value, { holder }) {
        if (typeof value === "boolean") return value ? "True" : "False";
        return typeof value === "string" ? quoted(value, holder) : String(value);
    },
    object: () => ["{", "}"],
    list: () => ["[", "]"],
    toText: (file) => (isFree("str", file) ? "str" : undefined),
    optionsOf(call, evaluator) {
        if (mayHideOptions(call, evaluator)) return undefined;
        const entry = optionsEntry(call);
        const keywords = entry && optionKeywords(entry.value, evaluator);
        return entry ? keywords && optionsIn(keywords) : [];
    },
    retain(call, evaluator) {
        const { file, keywords } = call;
        if (!keywords || mayHideOptions(call, evaluator))
            return new Refusal("the call's arguments are not written out");
        const entry = optionsEntry(call);
        const written = entry && optionKeywords(entry.value, evaluator);
        if (written && optionsIn(written)) return { add: { holder: written, entry: RETAIN } };

        const known = optionsClass(file);
        const splices = known ? [] : importPulumi(file);
        if (!splices) return new Refusal("the file has no name for `pulumi.ResourceOptions`");
        const name = known ?? "pulumi.ResourceOptions";
        const options = `${name}(${RETAIN})`;
        if (!entry) return { splices, add: { holder: keywords, entry: `opts=${options}` } };
        return {
            splices: [...splices, insert(entry.valueStart, `${name}.merge(`), insert(entry.end, `, ${options})`)],
        };
    },
};

/** `from module import *` can bring any name. */
function isFree(name: string, file: SourceFile): boolean {
    const isOwn = (module: Expr): boolean => module.kind !== "import" || !/^(pulumi|typing)/.test(module.module);
    return timesDeclared(file, name) === 0 && !file.wildcards.some(isOwn);
}

function optionsEntry({ keywords }: Call): Entry | undefined {
    return keywords?.entries.find((entry): entry is Entry => entry.kind === "entry" && entry.key === "opts");
}

/** Whether the options may be passed by position, or inside `**`. */
function mayHideOptions(call: Call, evaluator: Evaluator): boolean {
    const { args, keywords } = call;
    if (optionsEntry(call)) return false;
    const isInputs = (argument: Call["args"][number]): boolean => {
        const value = argument.kind === "spread" ? undefined : evaluator.evaluate(argument);
        return value?.kind === "object" && !value.open && !value.unsure && !value.fields.has("opts");
    };
    const spread = keywords?.entries.flatMap((entry) => (entry.kind === "spread" ? entry.value : [])) ?? [];
    return args.length > 2 || args[0]?.kind === "spread" || ![...args.slice(1), ...spread].every(isInputs);
}

function optionKeywords(value: Expr, evaluator: Evaluator): ObjectExpr | undefined {
    if (value.kind !== "call" || value.args.length > 0) return undefined;
    const callee = evaluator.evaluate(value.callee);
    const isOptions = callee.kind === "library" && callee.of === "pulumi" && callee.path.at(-1) === "ResourceOptions";
    return isOptions ? value.keywords : undefined;
}

function optionsClass(file: SourceFile): string | undefined {
    const isPulumi = (value: Expr): boolean => value.kind === "import" && value.module === "pulumi";
    const module = importedAs(file, isPulumi);
    return (
        importedAs(
            file,
            (value) => value.kind === "member" && value.name === "ResourceOptions" && isPulumi(value.object),
        ) ??
        (module && `${module}.ResourceOptions`)
    );
}

function importPulumi(file: SourceFile): ReturnType<typeof insert>[] | undefined {
    const line = /(?<=^\uFEFF?)(import|from) pulumi_gcp\b[^\r\n]*(\r?\n)/m.exec(file.text);
    const isCode = line && file.imports.some(({ start }) => start === line.index + `${line[1]} `.length);
    return isCode && isFree("pulumi", file) ? [insert(line.index, `import pulumi${line[2]}`)] : undefined;
}
