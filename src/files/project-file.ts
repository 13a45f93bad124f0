import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fieldOf } from "../model/values";

export const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/** The project file at or above `dir`. A pack is not told its project's folder, so `name` guards against a wrong guess. */
export function projectFileAbove(dir: string, name: string): { dir: string; content: unknown } | undefined {
    const file = PROJECT_FILES.map((each) => path.join(dir, each)).find(existsSync);
    if (!file) return path.dirname(dir) === dir ? undefined : projectFileAbove(path.dirname(dir), name);
    // Loaded here, because most previews never need it.
    const { parse }: typeof import("yaml") = require("yaml");
    const content: unknown = parse(readFileSync(file, "utf8"), { logLevel: "silent" });
    return String(fieldOf(content, "name")) === name ? { dir, content } : undefined;
}
