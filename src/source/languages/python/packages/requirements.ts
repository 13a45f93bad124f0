// pip's requirements files and setuptools' lists, and the grammar of one requirement, which pyproject.toml shares.
import path from "node:path";
import { type Declaration, declaredAt } from "../../../packages/ecosystem";
import type { Documents } from "../../../projects/documents";
import { FileError, type TextFile } from "../../../projects/files";
import type { Written } from "../../../projects/formats";

/** A name, its extras and any opening bracket, and then its range, or `@` and a URL. */
const REQUIREMENT = /^(\s*([\w.-]+)(?:\s*\[[^\]]*\])?(?:\s*\(?\s*(?=[<>=~!@]))?)(@.*|(?:[\s,]*[<>=~!]+\s*[\w.*+!-]+)*)/;
const INCLUDE = /^\s*(?:-[rc]\s*|--(?:requirement|constraint)[\s=]+)["']?([^\s"']+)/;

export function isPackage(written: string | undefined, name: string): boolean {
    return written?.toLowerCase().replace(/[-_.]+/g, "-") === name;
}

/** Empty if it asks for another package. */
export function inRequirement(source: TextFile, { text, start }: Written, name: string): Declaration[] {
    const [, before = "", written, range = ""] = REQUIREMENT.exec(text) ?? [];
    return isPackage(written, name)
        ? [declaredAt(source, { text: range, start: start + before.length }, "python")]
        : [];
}

/** Where a requirements file, or one that it includes, asks for the package. */
export function inRequirements(
    dir: string,
    fileName: string,
    name: string,
    documents: Documents,
    seen = new Set<string>(),
): Declaration[] {
    const source = documents.readManifest(dir, fileName, linesOf);
    if (!source || seen.has(source.file)) return [];
    seen.add(source.file);
    return source.content.flatMap((line): Declaration[] => {
        const included = INCLUDE.exec(line.text)?.[1];
        if (included && !/:\/\/|\$\{/.test(included)) {
            const other = path.resolve(path.dirname(source.file), included);
            if (!documents.has(path.dirname(other), path.basename(other))) {
                const reason = `${path.basename(source.file)} includes it, but there is no such file`;
                documents.passedOver.push(new FileError(other, reason));
            }
            return inRequirements(dir, other, name, documents, seen);
        }
        return inRequirement(source, line, name).map((declaration) =>
            line.text.includes("--hash") ? { ...declaration, raise: () => "it is locked with hashes" } : declaration,
        );
    });
}

/** setup.py is not run, so only a string or a line that gives the package a range is taken for a requirement. */
export function inSetuptools(dir: string, name: string, documents: Documents): Declaration[] {
    return ["setup.py", "setup.cfg"].flatMap((fileName) => {
        const source = documents.readManifest(dir, fileName, linesOf);
        if (!source) return [];
        return source.content.flatMap(({ text, start }) =>
            [...text.matchAll(/(?<=^|["'=])[ \t]*[\w.-]+(?:\[[^\]]*\])? ?[<>=~!]=?(?= ?\d)[^"']*/g)].flatMap((match) =>
                inRequirement(source, { text: match[0], start: start + match.index }, name),
            ),
        );
    });
}

/** Comments are blanked and continued lines are joined with spaces, which keeps every offset. */
function linesOf({ text }: TextFile): Written[] {
    const joined = text.replace(/(?<=^|\s)#.*|\\\r?\n/g, (dropped) => " ".repeat(dropped.length));
    return [...joined.matchAll(/.+/g)].map(({ 0: line, index }) => ({ text: line, start: index }));
}
