const assert = require("node:assert/strict");
const fc = require("fast-check");
const { Exemptions } = require("../../dist/src/verdict/exemptions");

const exemptionsOf = (...entries) =>
    new Exemptions(
        entries.map((entry, index) => ({ id: "*", reason: `${index}`, ...entry })),
        new Date("2026-06-15"),
    );
const unusedIn = (exemptions) => exemptions.unused().map(({ index }) => index);

describe("the index of exemptions", () => {
    it("agrees with trying each entry in turn, on which one applies and on which are unused", () => {
        const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
        const entries = fc.array(fc.record({ id: word("ab**"), urn: word("ab**") }), { maxLength: 12 });
        const fits = (pattern, text) => new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text);
        const agrees = (all, id, urn) => {
            const matches = all.map((entry) => fits(entry.id, id) && fits(entry.urn, urn));
            const exemptions = exemptionsOf(...all);
            assert.equal(Number(exemptions.covering({ id }, urn)?.reason ?? -1), matches.indexOf(true));
            assert.deepEqual(
                unusedIn(exemptions),
                matches.flatMap((isMatch, index) => (isMatch ? [] : index)),
            );
        };
        fc.assert(fc.property(entries, word("ab"), word("ab*"), agrees), { seed: 15, numRuns: 500 });
    });

    it("takes a star in an exact URN as itself", () => {
        const exemptions = exemptionsOf({ urn: "dns::*.example.com", exact: true });
        assert.ok(exemptions.covering({ id: "a" }, "dns::*.example.com"));
        assert.equal(exemptions.covering({ id: "a" }, "dns::www.example.com"), undefined);
        for (const entry of [{ exact: true }, { urn: "a", exact: "yes" }])
            assert.match(exemptionsOf(entry).problems[0].message, /its `exact` must be/);
    });

    it("does not count as unused an entry that has expired, nor as used one that only another release needs", () => {
        const exemptions = exemptionsOf({ expires: "2020-01-01" }, { id: "a" });
        assert.ok(exemptions.covering({ id: "a" }, "urn", false));
        assert.deepEqual(unusedIn(exemptions), [1]);
    });
});
