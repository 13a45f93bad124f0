const { mkdtempSync, readdirSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");

const root = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-test-"));
process.once("exit", () => rmSync(root, { recursive: true, force: true }));

const scratchDir = () => mkdtempSync(path.join(root, "d"));

/** Every file under a folder with its text, to compare folders byte for byte. */
function contentsOf(dir) {
    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map((entry) => path.join(entry.parentPath, entry.name)).sort();
    return Object.fromEntries(paths.map((file) => [path.relative(dir, file), readFileSync(file, "utf8")]));
}

module.exports = { contentsOf, scratchDir };
