import { insert, Refusal, replace } from "../../../model/repair";
import type { Expr } from "../../syntax/syntax";
import { endOfArguments, optionsIn, plainKey, quoted, SLASH_COMMENT, timesDeclared, type Writer } from "../writer";

const RETAIN = "retainOnDelete: true";

export const JAVASCRIPT_WRITER: Writer = {
    comment: SLASH_COMMENT,
    effects: /\+\+|--|\b(await|yield|delete|require|import)\b|[\w)]\s*`|(?<![=!<>])=(?![=>])|<<=|>>=/,
    refusesUnusedNames: true,
    padding: " ",
    key: plainKey,
    scalar: (value, { holder }) => (typeof value === "string" ? quoted(value, holder) : String(value)),
    object: () => ["{ ", " }"],
    list: () => ["[", "]"],
    toText: (file) => (timesDeclared(file, "String") === 0 ? "String" : undefined),
    optionsOf({ args }) {
        const options = args[2];
        if (options?.kind === "spread" || args.some(({ kind }) => kind === "spread")) return undefined;
        return options ? optionsIn(options) : [];
    },
    retain(call) {
        const { args, file } = call;
        const [, , options] = args;
        const end = endOfArguments(call);
        if (args.length > 3 || options?.kind === "spread" || args.some(({ kind }) => kind === "spread"))
            return new Refusal("the call's arguments are not written out");
        if (!options) return { splices: [insert(end, `${args.length < 2 ? ", {}" : ""}, { ${RETAIN} }`)] };
        if (options.kind === "object") return { add: { holder: options, entry: RETAIN } };
        if (options.kind === "literal") return { splices: [replace(options, `{ ${RETAIN} }`)] };
        const start = startOf(options);
        if (!/,\s*$/.test(file.text.slice(args[1]?.end, start)))
            return new Refusal("its options are not a plain value");
        return { splices: [insert(start, "{ ..."), insert(end, `, ${RETAIN} }`)] };
    },
};

function startOf(expr: Expr): number {
    return expr.kind === "member" || expr.kind === "index" ? startOf(expr.object) : expr.start;
}
