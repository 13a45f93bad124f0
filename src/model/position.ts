// Where a program declared a resource, as state records it.
import { unescape as decodePath } from "node:querystring";

export function isInLibrary(position: string): boolean {
    return /(^|\/)(node_modules|site-packages|pkg\/mod)\//.test(position);
}

/** `project:///src/db.ts#12,5` is line 12 of `src/db.ts`, relative to the Pulumi project. */
export function parsePosition(position: string | undefined): { file: string; line: number } | undefined {
    const [, file, line] = /^project:\/\/\/([^#]+)#([1-9]\d{0,8})(?:,|$)/.exec(position ?? "") ?? [];
    return file ? { file: decodePath(file), line: Number(line) } : undefined;
}
