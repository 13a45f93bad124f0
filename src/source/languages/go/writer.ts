import { insert, Refusal, replace } from "../../../model/repair";
import { type SourceFile, textOf } from "../../syntax/syntax";
import {
    endOfArguments,
    importedAs,
    type ResourceOption,
    SLASH_COMMENT,
    type Slot,
    timesDeclared,
    type Writer,
} from "../writer";

const SCALARS: Record<string, string> = { string: "String", int: "Int", number: "Float64", bool: "Bool" };
const PULUMI = /^github\.com\/pulumi\/pulumi\/sdk(\/v\d+)?\/go\/pulumi$/;
const SDK_ROOT = /(?<=github\.com\/pulumi\/pulumi-gcp\/sdk)(\/v\d+)?(?=\/go\/)/;
/** The context, the name and the inputs come first. */
const FIRST_OPTION = 3;

export const GO_WRITER: Writer = {
    comment: SLASH_COMMENT,
    effects: /<-|\bfunc\b/,
    refusesUnusedNames: true,
    isLineSensitive: true,
    hasTypedLiterals: true,
    needsLastComma: true,
    key: (wireName, { names }) => `${names.keyFor(wireName)}: `,
    scalar(value, { holder, path, names }) {
        const [pulumi, type] = [pulumiName(holder.file), SCALARS[names.typeAt(path) ?? ""]];
        return pulumi && type && `${pulumi}.${type}(${JSON.stringify(value)})`;
    },
    object: (slot) => literal(slot, "&", "Args"),
    list: (slot) => literal(slot, "", "Array"),
    optionsOf({ args }, evaluator) {
        const options: ResourceOption[] = [];
        for (const option of args.slice(FIRST_OPTION)) {
            // Pulumi skips a nil.
            if (option.kind === "literal") continue;
            if (option.kind !== "call") return undefined;
            const [callee, [value]] = [evaluator.evaluate(option.callee), option.args];
            const key = callee.kind === "library" && callee.of === "pulumi" ? callee.path.at(-1) : undefined;
            if (!key || key === "Composite" || !value || value.kind === "spread") return undefined;
            options.push({ key, value });
        }
        return options;
    },
    retain(call) {
        const { file, args } = call;
        const [pulumi, last] = [pulumiName(file), args.at(-1)];
        if (!pulumi) return new Refusal("the file has no name for Pulumi's own package");
        const option = `${pulumi}.RetainOnDelete(true)`;
        if (last?.kind !== "spread") return { splices: [insert(endOfArguments(call), `, ${option}`)] };
        if (timesDeclared(file, "append") > 0) return new Refusal("the file has a variable named `append`");
        // A new slice, because appending to the caller's could overwrite an option of another resource.
        const opening = `append([]${pulumi}.ResourceOption{${option}}, `;
        return { splices: [insert(last.start, opening), insert(last.end, ")...")] };
    },
    moveImport(node, major) {
        const moved = textOf(node).replace(SDK_ROOT, `/v${major}`);
        return moved === textOf(node) ? [] : [replace(node, moved)];
    },
    async format(text) {
        const { format } = await import("@wasm-fmt/gofmt");
        // gofmt drops a byte-order mark and Windows line ends, which would change every line.
        const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
        const formatted = mark + format(text.slice(mark.length));
        return /^[^\n]*\r\n/.test(text) ? formatted.replaceAll("\n", "\r\n") : formatted;
    },
};

function pulumiName(file: SourceFile): string | undefined {
    return importedAs(file, (value) => value.kind === "import" && PULUMI.test(value.module));
}

/** The nested type is in the same package as the struct around it. */
function literal({ holder, path, names }: Slot, prefix: string, suffix: string): [string, string] | undefined {
    const name = names.classAt(path);
    if (!name || holder.type?.kind !== "member") return undefined;
    return [`${prefix}${textOf(holder.type.object)}.${name}${suffix}{`, "}"];
}
