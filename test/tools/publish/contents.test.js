const assert = require("node:assert/strict");
const { ROOT } = require("../../../dist/tools/paths");
const { packContents } = require("../../../dist/tools/publish/contents");

describe("the published pack", () => {
    const { files, packages } = packContents(ROOT, ["data/sdk/index.json", "data/functions/index.json", "docs/a.md"]);

    it("holds the script that it starts as a process, and the data that it reads", () => {
        for (const file of ["dist/src/plugin/host.js", "data/sdk/index.json"]) assert.ok(files.includes(file), file);
    });

    it("holds nothing that only the command needs", () => {
        assert.deepEqual(
            files.filter((file) => /\/(source|fix|report|cli|functions)\/|^docs/.test(file)),
            [],
        );
        assert.deepEqual(
            packages.filter((name) => /inquirer|tree-sitter|toml|jszip|commander/.test(name)),
            [],
        );
    });
});
