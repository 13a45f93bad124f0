// pip's requirements files, and the grammar of one requirement, which pyproject.toml shares.
import path from "node:path";
import type { Documents } from "./documents";
import { FileError, type TextFile } from "./files";
import { type Declaration, declaredAt } from "./installation";

/** A name, its extras and any opening bracket, and then its range, or `@` and a URL. */
const REQUIREMENT = /^(\s*([\w.-]+)(?:\s*\[[^\]]*\])?(?:\s*\(?\s*(?=[<>=~!@]))?)(@.*|(?:[\s,]*[<>=~!]+\s*[\w.*+!-]+)*)/;
const INCLUDE = /^\s*(?:-[rc]\s*|--(?:requirement|constraint)[\s=]+)(\S+)/;

export function isPackage(written: string | undefined, name: string): boolean {
    return written?.toLowerCase().replace(/[-_.]+/g, "-") === name;
}

/** Undefined if it asks for another package. `before` is the text up to the range. */
export function parseRequirement(text: string, name: string): { before: string; range: string } | undefined {
    const [, before = "", written, range = ""] = REQUIREMENT.exec(text) ?? [];
    return isPackage(written, name) ? { before, range } : undefined;
}

/** Where `file`, or one that it includes, asks for the package. */
export function inRequirements(
    file: string,
    name: string,
    documents: Documents,
    seen = new Set<string>(),
): Declaration[] {
    const source = seen.has(file) ? undefined : documents.read(file, linesOf);
    seen.add(file);
    if (!source) return [];
    return source.content.flatMap(({ line, start }): Declaration[] => {
        const included = INCLUDE.exec(line)?.[1];
        if (included && !/:\/\/|\$\{/.test(included)) {
            const other = path.resolve(path.dirname(file), included);
            if (!documents.read(other, linesOf))
                throw new FileError(other, `${path.basename(file)} includes it, but there is no such file`);
            return inRequirements(other, name, documents, seen);
        }
        const requirement = parseRequirement(line, name);
        if (!requirement) return [];
        const declaration = declaredAt(source, start + requirement.before.length, requirement.range, "python");
        return [line.includes("--hash") ? { ...declaration, raise: () => "it is locked with hashes" } : declaration];
    });
}

/** Continued lines are joined with spaces, which keeps every offset. */
function linesOf({ text }: TextFile): { line: string; start: number }[] {
    const joined = text.replace(/(?<=^|\s)#.*|\\\r?\n/g, (dropped) => " ".repeat(dropped.length));
    return [...joined.matchAll(/.+/g)].map(({ 0: line, index }) => ({ line, start: index }));
}
