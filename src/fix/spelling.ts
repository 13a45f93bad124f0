// How each language writes a key, a value and the brackets around one.

import { libraryAt } from "../source/syntax/libraries";
import { type Language, type ObjectExpr, type Scalar, type SourceFile, textOf } from "../source/syntax/syntax";

/** What the SDK calls things in the release that the edit is for. Paths are dotted wire names. */
export interface Vocabulary {
    /** In the language's own spelling. */
    keyFor(wireName: string): string;
    /** As `string` or `list<object>`. */
    typeAt(path: string): string | undefined;
    /** The nested type's name, with no suffix. */
    classAt(path: string): string | undefined;
}

export interface Place {
    holder: ObjectExpr;
    /** Of the input that is being written. */
    path: string;
    vocabulary: Vocabulary;
}

/** Undefined where the file lacks an import that the text would need. */
interface Writer {
    scalar(value: Scalar, place: Place): string | undefined;
    object(place: Place): [open: string, close: string] | undefined;
    list(place: Place): [open: string, close: string] | undefined;
    /** The function that turns a number into text. */
    toText?: string;
}

const GO_SCALARS: Record<string, string> = { string: "String", int: "Int", number: "Float64", bool: "Bool" };
/** Words that YAML 1.1 or 1.2 would not read as text. */
const YAML_KEYWORDS = /^(true|false|yes|no|on|off|null|y|n)$/i;

export const WRITERS: Record<Language, Writer> = {
    typescript: {
        scalar: (value, { holder }) => (typeof value === "string" ? quoted(value, holder) : String(value)),
        object: () => ["{ ", " }"],
        list: () => ["[", "]"],
        toText: "String",
    },
    python: {
        scalar(value, { holder }) {
            if (typeof value === "boolean") return value ? "True" : "False";
            return typeof value === "string" ? quoted(value, holder) : String(value);
        },
        object: () => ["{", "}"],
        list: () => ["[", "]"],
        toText: "str",
    },
    go: {
        scalar(value, { holder, path, vocabulary }) {
            const [pulumi, type] = [pulumiAlias(holder.file), GO_SCALARS[vocabulary.typeAt(path) ?? ""]];
            return pulumi && type && `${pulumi}.${type}(${JSON.stringify(value)})`;
        },
        object: (place) => goLiteral(place, "&", "Args"),
        list: (place) => goLiteral(place, "", "Array"),
    },
    yaml: {
        scalar: (value) =>
            typeof value === "string" && /^[A-Za-z][\w-]*$/.test(value) && !YAML_KEYWORDS.test(value)
                ? value
                : JSON.stringify(value).replaceAll("$", "$$$$"),
        object: () => ["{ ", " }"],
        list: () => ["[", "]"],
    },
};

/** With the quotes that the object, or else the file, uses first. */
function quoted(value: string, holder: ObjectExpr): string {
    const firstQuote = (text: string): string | undefined => /(?<=[:=(,[{]\s?|from )['"]/.exec(text)?.[0];
    const isSingle = (firstQuote(textOf(holder)) ?? firstQuote(holder.file.text)) === "'";
    const json = JSON.stringify(value);
    return isSingle && !/['\\]/.test(json) ? `'${value}'` : json;
}

function pulumiAlias({ imports, text, language }: SourceFile): string | undefined {
    const found = imports.find(({ module }) => {
        const library = libraryAt(language, module);
        return library?.kind === "library" && library.of === "pulumi" && module.endsWith("/pulumi");
    });
    if (!found) return undefined;
    const [, alias = "pulumi"] =
        /(?:^|[\s(;])(?!import\b)([\w.]+)[ \t]+$/.exec(text.slice(Math.max(0, found.start - 80), found.start)) ?? [];
    return /^[._]$/.test(alias) ? undefined : alias;
}

/** The nested type is in the same package as the struct around it. */
function goLiteral({ holder, path, vocabulary }: Place, prefix: string, suffix: string): [string, string] | undefined {
    const name = vocabulary.classAt(path);
    if (!name || holder.type?.kind !== "member") return undefined;
    return [`${prefix}${textOf(holder.type.object)}.${name}${suffix}{`, "}"];
}

/** The key as it is written in `holder`, or in a new object inside it. */
export function keyText(wireName: string, { holder, vocabulary }: Place, isNested = false): string {
    const name = vocabulary.keyFor(wireName);
    const keys = holder.entries.flatMap((entry) => (entry.kind === "entry" ? [entry] : []));
    if (holder.file.language === "python") {
        if (holder.style === "keywords") return isNested ? quoted(name, holder) : name;
        // A dictionary takes the wire names too.
        return quoted(keys.some(({ key }) => /[A-Z]/.test(key ?? "")) ? wireName : name, holder);
    }
    const allQuoted = keys.length > 0 && keys.every((entry) => /^['"]/.test(textOf(entry)));
    return allQuoted ? quoted(name, holder) : name;
}

export function separatorOf({ style }: ObjectExpr): string {
    return style === "keywords" ? "=" : ": ";
}
