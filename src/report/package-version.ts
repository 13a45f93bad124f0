import { readFileSync } from "node:fs";
import path from "node:path";

export function packageVersion(): string {
    // Relative to the compiled file, dist/src/report/package-version.js.
    return JSON.parse(readFileSync(path.join(__dirname, "..", "..", "..", "package.json"), "utf8")).version;
}
