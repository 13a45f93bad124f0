// Renames a class, a module or an output where the program names it.
import { Refusal, remove, replace, type Splice } from "../model/repair";
import { timesDeclared } from "../source/languages/writer";
import { type Import, type Index, type Member, type Name, textOf } from "../source/syntax/syntax";
import type { Patch } from "./splice";

export function renameWord(node: Member | Name | Import, before: string, after: string): Patch {
    if (node.kind === "name" && timesDeclared(node.file, after) > 0)
        return new Refusal("the file uses the new name for something else");
    const written = textOf(node);
    const renamed = written.replace(new RegExp(`\\b${before}\\b`), after);
    if (node.kind !== "member" || !node.aliasWith) return [replace(node, renamed)];
    // The word also names a variable. Where that cannot simply follow, it keeps its name.
    const { names, text, exports } = node.file;
    const users = names.filter(({ binding }) => binding?.values[0] === node);
    const isTaken = new RegExp(`\\b${after}\\b`).test(text);
    const mentions = text.match(new RegExp(`(?<![.\\w/])${before}\\b`, "g"))?.length;
    const isPassedOn = exports.get(before)?.exported || users.some(({ shorthand }) => shorthand);
    if (isTaken || isPassedOn || mentions !== users.length + 1)
        return [replace(node, `${after}${node.aliasWith}${before}`)];
    return [node, ...users].map((each) => replace(each, after));
}

export function renameRead(node: Member | Index, name: string): Splice | undefined {
    return node.kind === "member" && !node.aliasWith && textOf(node) === node.name ? replace(node, name) : undefined;
}

/** `ports[0]` becomes `ports`, where the list becomes its one item. */
export function dropIndex(node: Member | Index | undefined): Splice | undefined {
    if (node?.kind !== "index" || node.object.kind !== "member") return undefined;
    const written = node.file.text.slice(node.object.end, node.end);
    // In Go the object is a pointer, which the rest of the read would have to allow for.
    if (!/^!?(\?\.)?\[0\]$/.test(written) || node.file.language.writer.hasTypedLiterals) return undefined;
    return remove(node.object.end + (written.startsWith("!") ? 1 : 0), node.end);
}
