import path from "node:path";

/** From the working folder, with forward slashes. */
export function shownPath(file: string): string {
    const base = process.cwd();
    const below = file.startsWith(base + path.sep) ? file.slice(base.length + 1) : path.relative(base, file);
    return below.replaceAll(path.sep, "/") || ".";
}
