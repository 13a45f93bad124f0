const assert = require("node:assert/strict");
const fs = require("node:fs");
const { mock } = require("node:test");
const fc = require("fast-check");
const { StoredTable } = require("../../../dist/src/dataset/stored-table");
const { writeTable } = require("../../support/datasets");
const { contentsOf, scratchDir } = require("../../support/scratch");

const VERSIONS = ["7.9.0", "7.10.0", "8.0.0-alpha.1", "8.0.0", "10.0.0"];
const NAMES = ["a.One", "a.Two", "b.One"];
const state = fc.record(
    { input: fc.constantFrom("string", "int"), required: fc.constant(true) },
    { requiredKeys: ["input"] },
);
const resources = fc.dictionary(
    fc.constantFrom(...NAMES),
    fc.dictionary(fc.constantFrom("", "x", "x.y", "constructor"), state),
);

function assertHolds(dir, releases) {
    const table = new StoredTable(dir);
    for (const version of table.versions) {
        for (const name of NAMES) {
            assert.deepEqual(
                Object.fromEntries(table.at(name, version)),
                structuredClone(releases[version][name] ?? {}),
            );
        }
    }
}

describe("the table writer", () => {
    it("gives the same bytes for releases added in any order, and reads each back", () => {
        const all = fc.record(Object.fromEntries(VERSIONS.map((version) => [version, resources])));
        const order = fc.shuffledSubarray(VERSIONS, { minLength: VERSIONS.length });
        const property = fc.property(all, order, (releases, shuffled) => {
            const [atOnce, oneByOne] = [scratchDir(), scratchDir()];
            writeTable(atOnce, releases);
            for (const version of shuffled) writeTable(oneByOne, { [version]: releases[version] });
            assert.deepEqual(contentsOf(oneByOne), contentsOf(atOnce));
            assertHolds(oneByOne, releases);
        });
        fc.assert(property, { seed: 7, numRuns: 60 });
    });

    it("stores a path on one line, at its change points only", () => {
        const dir = scratchDir();
        const present = { "a.One": { x: { input: "int" } } };
        writeTable(dir, { "1.0.0": present, "1.1.0": present, "1.2.0": {}, "2.0.0": present });
        const line = '"x":[["1.0.0",{"input":"int"}],["1.2.0",null],["2.0.0",{"input":"int"}]]';
        assert.equal(contentsOf(dir)["a.json"], `{\n"a.One":{\n${line}\n}\n}\n`);
    });

    it("leaves a usable table wherever it is stopped, and the next run completes it", () => {
        const at = (input, more) => ({ "a.One": { x: { input } }, "b.One": { x: { input } }, ...more });
        const old = { "1.0.0": at("int"), "3.0.0": at("int") };
        const added = { "2.0.0": at("bool", { "c.New": { x: { input: "int" } } }) };
        const whole = scratchDir();
        writeTable(whole, { ...old, ...added });

        // The index twice, and three services.
        for (let allowed = 0; allowed < 5; allowed++) {
            const dir = scratchDir();
            writeTable(dir, old);
            const rename = mock.method(fs, "renameSync");
            rename.mock.mockImplementationOnce(() => assert.fail("stopped"), allowed);
            assert.throws(() => writeTable(dir, added), /stopped/);
            rename.mock.restore();
            assert.deepEqual(new StoredTable(dir).versions, ["1.0.0", "3.0.0"]);
            assertHolds(dir, old);
            writeTable(dir, added);
            assert.deepEqual(contentsOf(dir), contentsOf(whole));
        }
    });
});
