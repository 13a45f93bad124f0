const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const semver = require("semver");

/** Every package under `dir`/node_modules: its manifest, with its `location`. */
function installedPackages(dir) {
    const listing = execFileSync("npm", ["query", ":root *"], { cwd: dir, encoding: "utf8", maxBuffer: 2 ** 26 });
    return JSON.parse(listing);
}

function assertOneSdk(packages) {
    const copies = packages.filter(({ name }) => name === "@pulumi/pulumi").map(({ location }) => location);
    assert.deepEqual(copies, ["node_modules/@pulumi/pulumi"]);
}

function assertRunsOn(nodeVersion, packages) {
    const tooNew = packages.filter(({ engines }) => !semver.satisfies(nodeVersion, engines?.node ?? "*"));
    assert.deepEqual(
        tooNew.map(({ name, version }) => `${name}@${version}`),
        [],
    );
}

module.exports = { assertOneSdk, assertRunsOn, installedPackages };
