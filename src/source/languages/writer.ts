// What `fix` needs to know to write in a language. The guards are in src/fix, and hold for every language.
import type { Scalar } from "../../model/facts";
import type { Refusal, Splice } from "../../model/repair";
import type { Evaluator } from "../syntax/evaluator";
import { type Call, type Expr, type Import, type ObjectExpr, type SourceFile, textOf } from "../syntax/syntax";

/** What the SDK calls things in the release that the edit is for. Paths are dotted wire names. */
export interface SdkNames {
    /** In the language's own spelling. */
    keyFor(wireName: string): string;
    /** As `string` or `list<object>`. */
    typeAt(path: string): string | undefined;
    /** The nested type's name, with no suffix. */
    classAt(path: string): string | undefined;
}

/** The input that is being written, and the object that it is written in. */
export interface Slot {
    holder: ObjectExpr;
    path: string;
    names: SdkNames;
}

/** `key` is in the language's spelling. */
export interface ResourceOption {
    key: string;
    value: Expr;
}

/** An entry to add to an object, other changes to the text, or both. */
export interface OptionEdit {
    add?: { holder: ObjectExpr; entry: string };
    splices?: Splice[];
}

type Brackets = [open: string, close: string];

/** A method gives undefined where its text would need a name that the file lacks, or uses for something else. */
export interface Writer {
    /** The source of a regular expression. */
    comment: string;
    /** Syntax, other than a call, by which an expression does more than give a value. */
    effects: RegExp;
    /** The compiler can refuse a variable or an import that nothing uses. */
    refusesUnusedNames?: boolean;
    /** A line break can change the meaning, so a comment cannot stay behind when its brackets go. */
    isLineSensitive?: boolean;
    /** A literal's type is written out, and differs between a resource's inputs and a function's arguments. */
    hasTypedLiterals?: boolean;
    /** An entry at the end of a line needs a comma, even the last. */
    needsLastComma?: boolean;
    /** What stands inside the braces of an object on one line. */
    padding?: string;
    /** With its separator. `isNested` is for a key of a new object inside the holder. */
    key(wireName: string, slot: Slot, isNested: boolean): string;
    scalar(value: Scalar, slot: Slot): string | undefined;
    object(slot: Slot): Brackets | undefined;
    list(slot: Slot): Brackets | undefined;
    /** The function that turns a number into text. */
    toText?(file: SourceFile): string | undefined;
    /** Undefined where they are not all written out in the call. */
    optionsOf(call: Call, evaluator: Evaluator): ResourceOption[] | undefined;
    /** Adds the option `retainOnDelete`. */
    retain(call: Call, evaluator: Evaluator): OptionEdit | Refusal;
    /** Where an import of the SDK names its major version. */
    moveImport?(node: Import, major: number): Splice[];
    /** Where the language has one layout that all its code keeps. */
    format?(text: string): Promise<string>;
}

export const SLASH_COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
export const HASH_COMMENT = String.raw`#[^\r\n]*`;

/** With the quotes that the object, or else the file, uses first. */
export function quoted(value: string, holder: ObjectExpr): string {
    const firstQuote = (text: string): string | undefined => /(?<=[:=(,[{]\s?|from )['"]/.exec(text)?.[0];
    const isSingle = (firstQuote(textOf(holder)) ?? firstQuote(holder.file.text)) === "'";
    const json = JSON.stringify(value);
    return isSingle && !/['\\]/.test(json) ? `'${value}'` : json;
}

/** In quotes where every other key of the object is. */
export function plainKey(wireName: string, { holder }: Slot): string {
    const keys = holder.entries.filter(({ kind }) => kind === "entry");
    const allQuoted = keys.length > 0 && keys.every((entry) => /^['"]/.test(textOf(entry)));
    return `${allQuoted ? quoted(wireName, holder) : wireName}: `;
}

/** How many variables of the file have this name, in any scope. */
export function timesDeclared({ bindings }: SourceFile, name: string): number {
    return bindings.filter((binding) => binding.name === name).length;
}

/** The name under which the file imports something, if no other variable can hide it. */
export function importedAs(file: SourceFile, isWanted: (value: Expr) => boolean): string | undefined {
    return file.bindings.find(
        ({ name, owner, values: [value, ...others] }) =>
            value &&
            isWanted(value) &&
            !owner &&
            others.length === 0 &&
            name !== "_" &&
            timesDeclared(file, name) === 1,
    )?.name;
}

/** Undefined unless it is nothing, or an object whose every key is written out. */
export function optionsIn(object: Expr): ResourceOption[] | undefined {
    if (object.kind !== "object") return object.kind === "literal" ? [] : undefined;
    const options = object.entries.flatMap((entry) =>
        entry.kind === "entry" && entry.key !== undefined ? { key: entry.key, value: entry.value } : [],
    );
    return options.length === object.entries.length ? options : undefined;
}

/** Where the call's last argument ends, with any cast or parentheses. */
export function endOfArguments({ file, args, end }: Call): number {
    const last = args.at(-1)?.end ?? end - 1;
    return last + file.text.slice(last, end - 1).search(/\s*,?\s*(\/[/*]|$)/);
}
