const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { ROOT } = require("../dist/tools/paths");
const { folderWith } = require("./support/command");

describe("the layers", () => {
    it("are kept one-way by the linter", () => {
        const importing = (target) => `export { x } from "${target}";\n`;
        const refused = {
            "src/model/a.ts": importing("../dataset/table"),
            "src/report/b.ts": importing("../cli/config"),
            "src/dataset/c.ts": importing("../../rules"),
            "src/state/backend/d.ts": importing("../../fix/patch"),
            "rules/e.ts": importing("../src/compare/changes"),
        };
        const allowed = { "src/engine/f.ts": importing("../../rules"), "rules/g.ts": importing("../src/model/change") };
        const { overrides } = JSON.parse(readFileSync(path.join(ROOT, "biome.json"), "utf8"));
        const cwd = folderWith({ ...refused, ...allowed, "biome.json": { overrides } });
        const biome = require.resolve("@biomejs/biome/bin/biome");
        const { stdout } = spawnSync(process.execPath, [biome, "lint", "--reporter=github"], { cwd, encoding: "utf8" });
        const named = [...stdout.matchAll(/noRestrictedImports,file=.*?((?:src|rules)\/[\w/]+\.ts)/g)].map(
            ([, file]) => file,
        );
        assert.deepEqual(named.sort(), Object.keys(refused).sort());
    });
});
