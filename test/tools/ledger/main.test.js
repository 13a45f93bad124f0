const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { readBugFixes } = require("../../../dist/tools/ledger/changelog");
const { scratchDir } = require("../../support/scratch");

const entry = (words, pull) => `* ${words} ([#${pull}](https://example.test/owner/provider/pull/${pull}))`;
const release = (version, ...lines) => [`## ${version} (May 1, 2026)`, "", ...lines, ""].join("\n");
const JUDGED = release("7.42.0", "BUG FIXES:", entry("compute: rule edits are seen", 12745));

function checkout(files) {
    const dir = scratchDir();
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(dir, name), text);
    return dir;
}

const changelog = (text) => path.join(checkout({ "CHANGELOG.md": text }), "CHANGELOG.md");
const keysAt = (location) => readBugFixes(location).map(({ key }) => key);
const run = (...args) =>
    spawnSync(process.execPath, [require.resolve("../../../dist/tools/ledger/main"), ...args], { encoding: "utf8" });

describe("reading upstream's changelog", () => {
    it("takes bug fixes only, up to the next section or release", () => {
        const text =
            release("7.2.0", "FEATURES:", entry("a", 1), "BUG FIXES: ", entry("b", 2), "NOTES:", entry("c", 3)) +
            release("7.1.0", "BUG FIXES:", entry("d", 4)) +
            release("7.0.0", entry("e", 5));
        assert.deepEqual(keysAt(changelog(text)), ["7.2.0#2", "7.1.0#4"]);
    });

    it("gives a key of its own to an entry that shares a pull request, or has none", () => {
        const text = release("7.1.0", "BUG FIXES:", entry("a", 1), "* b", entry("c", 1), "- d");
        assert.deepEqual(keysAt(changelog(text)), ["7.1.0#1", "7.1.0#unlinked", "7.1.0#1/2", "7.1.0#unlinked/2"]);
    });

    it("reads the older majors of a checkout too, from 5.1.0 on", () => {
        const older = release("5.1.0", "BUG FIXES:", entry("a", 2)) + release("5.0.0", "BUG FIXES:", entry("b", 1));
        const dir = checkout({ "CHANGELOG.md": JUDGED, "CHANGELOG_v5.md": older, "README.md": "Hello" });
        assert.deepEqual(keysAt(dir), ["7.42.0#12745", "5.1.0#2"]);
    });

    it("reads a file that was saved on Windows like a clean one", () => {
        const saved = `\uFEFF${JUDGED.replaceAll("\n", "\r\n")}`;
        assert.deepEqual(readBugFixes(changelog(saved)), readBugFixes(changelog(JUDGED)));
    });
});

describe("the ledger command", () => {
    it("exits 0 when every entry is judged", () => {
        const { status, stdout } = run(changelog(JUDGED));
        assert.deepEqual([status, stdout], [0, "Bug fixes: 1. Not judged yet: 0.\n"]);
    });

    it("lists the entries that are not judged, and exits 1", () => {
        const fresh = entry("dns: a new fix", 99999);
        const { status, stdout } = run(changelog(release("99.0.0", "BUG FIXES:", fresh) + JUDGED));
        assert.deepEqual([status, stdout], [1, `99.0.0#99999\t${fresh.slice(2)}\nBug fixes: 2. Not judged yet: 1.\n`]);
    });

    for (const [name, args, message] of [
        ["no path", () => [], /^Usage/],
        ["a missing file", () => [path.join(scratchDir(), "gone.md")], /^Cannot read .*gone\.md/],
        ["a folder with no changelog", () => [scratchDir()], /has no CHANGELOG\.md/],
        ["another kind of file", () => [changelog("Hello")], /is no changelog/],
        ["a changelog with no fixes", () => [changelog(release("7.1.0", "FEATURES:"))], /lists no bug fix/],
    ]) {
        it(`exits 2 on ${name}`, () => {
            const { status, stdout, stderr } = run(...args());
            assert.deepEqual([status, stdout], [2, ""]);
            assert.match(stderr, message);
        });
    }
});
