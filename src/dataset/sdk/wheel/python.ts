// A strict scanner for the Python that Pulumi generates. A general parser is over ten times slower on 100 MB.
import { InputError } from "../../../model/errors";
import type { SdkField } from "../declarations";
import { parseAnnotation } from "./annotation";

export interface PythonClass {
    name: string;
    base: string;
    /** Read on demand, since most classes are not needed: they describe state, or repeat another as a `TypedDict`. */
    fields(): SdkField[];
    /** The class's code, with each triple-quoted string replaced by a marker. */
    code: string;
}

export interface PythonModule {
    classes: PythonClass[];
    /** The whole file, with each triple-quoted string replaced by a marker. */
    code: string;
    /** The triple-quoted string that follows `text` in `code`. */
    stringAfter(text: string, code: string): string | undefined;
}

const QUOTES = '"""';
const MARKER = "§(\\d+)§";
const GETTER = new RegExp(
    [
        "\\n    @(?:_?builtins\\.)?property\\n",
        ' {4}@pulumi\\.getter(?:\\(name="([\\w-]+)"\\))?\\n',
        `(?: {4}@_utilities\\.deprecated\\(${MARKER}\\)\\n)?`,
        " {4}def (\\w+)\\(self\\) -> (.+):",
        "(?:\\n {8}§\\d+§)?",
        `(?:\\n {8}warnings\\.warn\\(${MARKER})?`,
    ].join(""),
    "g",
);
/** The result type of a method, such as the provider's `terraform_config`. It is no input or output. */
const METHOD_RESULT = /\n {4}@pulumi\.output_type\n {4}class \w+Result:(?:\n {8}.*|\n(?=\n))*/g;
/** Matches anything that looks like part of a getter, and any decorator that is not known to be harmless. */
const GETTER_PART = / (?:@(?!(?:\w+\.setter|staticmethod|overload)\n)|def (?!__)\w+\(self\)).*/g;

export function scanPython(source: string): PythonModule {
    const { code, strings } = liftStrings(source);
    const classes = code
        .split("\nclass ")
        .slice(1)
        .map((body) => {
            const [, name, base = ""] = /^(\w+)(?:\((.*)\))?:\n/.exec(body) ?? [];
            if (!name) throw new InputError(`unknown syntax: class ${body.slice(0, 80).split("\n")[0]}`);
            let fields: SdkField[] | undefined;
            return { name, base, fields: () => (fields ??= readGetters(name, body, strings)), code: body };
        });
    const stringAfter = (text: string, within: string): string | undefined => {
        const start = within.indexOf(`${text}§`);
        return start < 0 ? undefined : strings[Number.parseInt(within.slice(start + text.length + 1), 10)];
    };
    return { classes, code, stringAfter };
}

function readGetters(owner: string, body: string, strings: string[]): SdkField[] {
    const fields: SdkField[] = [];
    const own = body.includes("Result:\n") ? body.replace(METHOD_RESULT, "") : body;
    const rest = own.replace(GETTER, (_, wireName, decorated, pythonName, annotation, warned) => {
        const notice = decorated ?? warned;
        const deprecation = notice && strings[notice];
        const { type, optional, reference } = parseAnnotation(annotation);
        fields.push({ name: wireName ?? pythonName, pythonName, type, optional, reference, deprecation });
        return "";
    });
    const unread = rest.match(GETTER_PART);
    if (unread)
        throw new InputError(
            `unknown syntax in class ${owner}: ${unread
                .slice(0, 3)
                .map((line) => line.trim())
                .join(" ")}`,
        );
    if (fields.length === 0 && rest.includes("pulumi.set(__self__")) {
        throw new InputError(`unknown syntax in class ${owner}: it sets properties but has no getters`);
    }
    return fields;
}

/** Docstrings hold whole example programs, which must not be read as code. */
function liftStrings(source: string): { code: string; strings: string[] } {
    const strings: string[] = [];
    // With a line break in front, a class on the first line splits like any other.
    let code = "\n";
    let position = 0;
    for (let open = source.indexOf(QUOTES); open >= 0; open = source.indexOf(QUOTES, position)) {
        let close = source.indexOf(QUOTES, open + QUOTES.length);
        while (close >= 0 && isEscaped(source, close)) close = source.indexOf(QUOTES, close + 1);
        if (close < 0) throw new InputError("a triple-quoted string never ends");
        code += `${source.slice(position, open)}§${strings.length}§`;
        strings.push(source.slice(open + QUOTES.length, close));
        position = close + QUOTES.length;
    }
    return { code: code + source.slice(position), strings };
}

function isEscaped(source: string, index: number): boolean {
    let backslashes = 0;
    while (source[index - 1 - backslashes] === "\\") backslashes++;
    return backslashes % 2 === 1;
}
