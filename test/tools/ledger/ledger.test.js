const assert = require("node:assert/strict");
const { readdirSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const semver = require("semver");
const { readLedger } = require("../../../dist/tools/ledger/ledger");
const { ROOT } = require("../../../dist/tools/paths");
const { scratchDir } = require("../../support/scratch");

const readData = (...names) => JSON.parse(readFileSync(path.join(ROOT, "data", ...names), "utf8"));
const bridged = readData("upstream-versions.json").releases;

const notesById = new Map(
    readdirSync(path.join(ROOT, "data", "notes"))
        .flatMap((name) => readData("notes", name).notes ?? [])
        .flatMap((note) => idsOf(note).map((id) => [id, note])),
);

function idsOf({ kind, resource, path: paths = "", since }) {
    const places = [resource].flat().flatMap((name) => [paths].flat().map((at) => (at ? `${name}.${at}` : name)));
    return places.map((place) => `${kind}:${place}@${since}`);
}

describe("the ledger", () => {
    const entries = readLedger();
    const regressions = entries.filter(({ verdict }) => verdict === "regression");

    it("has each key once, under its own version", () => {
        assert.equal(new Set(entries.map(({ key }) => key)).size, entries.length);
        assert.deepEqual(
            entries.filter(({ key, version }) => !key.startsWith(`${version}#`)),
            [],
        );
    });

    it("points from each regression at notes that exist", () => {
        assert.ok(regressions.length > 0);
        assert.deepEqual(
            regressions.flatMap(({ notes }) => notes).filter((id) => !notesById.has(id)),
            [],
        );
    });

    it("ends no known-bad range before the first release that has one of its fixes", () => {
        const fixesOf = (id) => regressions.filter(({ notes }) => notes.includes(id)).map(({ version }) => version);
        const early = [...notesById].filter(([id, { kind, fixedIn }]) => {
            const fixes = fixesOf(id);
            if (kind !== "known-bad-release" || fixes.length === 0 || !bridged[fixedIn]) return false;
            return fixes.every((version) => semver.lt(bridged[fixedIn], version));
        });
        assert.deepEqual(
            early.map(([id]) => id),
            [],
        );
    });

    it("refuses a regression that names no note", () => {
        const file = path.join(scratchDir(), "ledger.json");
        writeFileSync(file, JSON.stringify({ labelledBy: "model", entries: [{ ...regressions[0], notes: [] }] }));
        assert.throws(() => readLedger(file), /Cannot use the ledger .*entries\[0\]\.notes/s);
    });
});
