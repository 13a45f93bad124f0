const assert = require("node:assert/strict");
const { readRegistryReleases } = require("../../dist/src/dataset/registries");
const { recordNpmReleases } = require("../../dist/tools/generate/registry-releases");
const { scratchDir } = require("../support/scratch");

describe("the releases that each registry has", () => {
    it("are unknown in a dataset without the file, and only grow", () => {
        const dir = scratchDir();
        assert.deepEqual(readRegistryReleases(dir), {});
        recordNpmReleases(dir, ["9.0.0", "10.0.0"]);
        recordNpmReleases(dir, ["9.1.0"]);
        assert.deepEqual(readRegistryReleases(dir), { npm: ["9.0.0", "9.1.0", "10.0.0"] });
    });
});
