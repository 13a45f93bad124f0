// Each supported major version of npm, with a Node that it runs on. Both are kept in the cache, outside the project.
const { execFileSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");
const semver = require("semver");
const { cacheDir } = require("../../dist/tools/generate/cache");

const NPM_MAJORS = [11, 12];
const NODE_MAJOR = "24";

/** The folders to put first on PATH. A newer Node comes from conda-forge, if this one is too old. */
function foldersForNpm(major) {
    const prefix = cacheDir("npm-cli", String(major));
    const bin = path.join(prefix, "node_modules", ".bin");
    if (!existsSync(path.join(bin, "npm")))
        execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefix", prefix, `npm@${major}`], {
            stdio: "pipe",
        });
    if (semver.satisfies(process.version, require(path.join(prefix, "node_modules/npm/package.json")).engines.node))
        return [bin];
    const node = path.join(cacheDir("node"), NODE_MAJOR);
    if (!existsSync(path.join(node, "bin", "node"))) {
        const spec = ["--override-channels", "--channel", "conda-forge", `nodejs=${NODE_MAJOR}`];
        execFileSync("micromamba", ["create", "--yes", "--quiet", "--prefix", node, ...spec], { stdio: "pipe" });
    }
    return [bin, path.join(node, "bin")];
}

/** Makes `npm` that version for the tests of the enclosing `describe`, and for what they start. */
function useNpm(major) {
    const { PATH } = process.env;
    before(() => {
        process.env.PATH = [...foldersForNpm(major), PATH].join(path.delimiter);
        const version = execFileSync("npm", ["--version"], { encoding: "utf8", stdio: "pipe" });
        if (semver.major(version.trim()) !== major) throw new Error(`Wanted npm ${major}, and got ${version}`);
    });
    after(() => {
        process.env.PATH = PATH;
    });
}

module.exports = { NPM_MAJORS, useNpm };
