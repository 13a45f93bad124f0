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

    it("show lines that `check` and `scan` really print, in that order", () => {
        const sessions = [...read("README.md").matchAll(/```console\n\$ gcp-upgrade (.*?)\n(.*?)\n```/gs)];
        assert.equal(sessions.length, 2);
        for (const [, command, shown] of sessions) {
            const args = ["dist/src/cli/main.js", ...command.split(" ")];
            let { stdout: rest } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
            for (const line of shown.replaceAll(" …", "").split("\n")) {
                assert.ok(rest.includes(line), line);
                rest = rest.slice(rest.indexOf(line) + line.length);
            }
        }
    });

    it("link only to files that exist", () => {
        const pages = readdirSync(path.join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
        const broken = [
            "README.md",
            "CONTRIBUTING.md",
            "CHANGELOG.md",
            ...pages.map((name) => path.join("docs", name)),
        ].flatMap((page) =>
            [...read(page).matchAll(/\]\((?!https:)([^)#]+)/g)]
                .map(([, link]) => path.join(path.dirname(page), link))
                .filter((file) => !existsSync(path.join(ROOT, file))),
        );
        assert.deepEqual(broken, []);
    });
});
