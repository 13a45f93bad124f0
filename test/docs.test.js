const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { existsSync, readdirSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { GAP_KINDS } = require("../dist/rules/gaps");
const { CHANGE_KINDS } = require("../dist/src/model/change");
const { POLICIES } = require("../dist/src/model/policies");
const { noteFileSchema } = require("../dist/src/model/note-schema");
const { ROOT } = require("../dist/tools/paths");
const { settingsFor } = require("./support/analysis");

const read = (file) => readFileSync(path.join(ROOT, file), "utf8");
const firstColumn = (file) =>
    read(file)
        .match(/^\|[^|]*/gm)
        .join("");
const firstExample = (file) => JSON.parse(/```json\n(.*?)```/s.exec(read(file))[1]);

describe("the docs", () => {
    it("have a row for every rule, coverage finding and policy", () => {
        const missingFrom = (file, names) => names.filter((name) => !firstColumn(file).includes(`\`${name}\``));
        assert.deepEqual(missingFrom("docs/rules.md", [...CHANGE_KINDS, ...GAP_KINDS]), []);
        assert.deepEqual(missingFrom("docs/settings.md", POLICIES), []);
    });

    it("show a config and a note that are valid", () => {
        assert.deepEqual(settingsFor(firstExample("docs/settings.md").settings).exemptions.problems, []);
        assert.equal(noteFileSchema.parse(firstExample("docs/maintainers/notes.md")).notes.length, 1);
    });

    it("show the patch that `fix` prints for the example", () => {
        const [, command, shown] = /`npx gcp-upgrade (fix .*?)`.*?```diff\n(.*?)\n```/s.exec(read("README.md"));
        const args = ["dist/src/cli/main.js", ...command.split(" ")];
        const { stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
        assert.deepEqual(stdout.match(/^[-+](?!-- |\+\+ ).*/gm), shown.split("\n"));
    });

    it("link only to files that exist", () => {
        const pages = readdirSync(path.join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
        const broken = ["README.md", ...pages.map((name) => path.join("docs", name))].flatMap((page) =>
            [...read(page).matchAll(/\]\((?!https:)([^)#]+)/g)]
                .map(([, link]) => path.join(path.dirname(page), link))
                .filter((file) => !existsSync(path.join(ROOT, file))),
        );
        assert.deepEqual(broken, []);
    });
});
