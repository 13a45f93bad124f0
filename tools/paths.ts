import path from "node:path";

/** The project's folder, which is also the pack's. Relative to the compiled file, dist/tools/paths.js. */
export const ROOT = path.join(__dirname, "..", "..");
