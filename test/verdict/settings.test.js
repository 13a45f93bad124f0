const assert = require("node:assert/strict");
const { matchesPattern } = require("../../dist/src/verdict/patterns");
const { readSettings, resolveVersion, salvageSettings } = require("../../dist/src/verdict/settings");
const { settingsFor } = require("../support/analysis");

const releases = ["8.41.0", "8.41.1", "9.0.0", "9.10.0", "9.10.1", "10.0.0", "10.1.0-alpha.1"];

describe("settings", () => {
    it("accepts every spelling of a version", () => {
        const spellings = {
            "9.0.0": "9.0.0",
            " V9.0.0 ": "9.0.0",
            9: "9.10.1",
            "9.x": "9.10.1",
            "9.*": "9.10.1",
            "^9.0.0": "9.10.1",
            "~9.0": "9.0.0",
            "~8.41.0": "8.41.1",
            8.41: "8.41.1",
            9.1: "9.1.0",
            11: "11.0.0",
            latest: "10.0.0",
            "8.42.0a1758178363": "8.42.0-alpha.1758178363",
            "8.42.0-alpha.1758178363+abc": "8.42.0-alpha.1758178363",
        };
        for (const [text, version] of Object.entries(spellings))
            assert.equal(resolveVersion(text, "it", releases), version);
    });

    it("takes the target from the config, else the variable, else the newest release", () => {
        const target = (config, variable) =>
            readSettings(config, { releases, environment: { GCP_UPGRADE_TARGET: variable }, now: new Date() }).target;
        assert.deepEqual(
            [target({ targetVersion: "8" }, "9"), target({ targetVersion: "" }, "9"), target({})],
            ["8.41.1", "9.10.1", "10.0.0"],
        );
        assert.throws(() => target({}, "nine"), /GCP_UPGRADE_TARGET is "nine"/);
    });

    it("names a setting that it cannot use", () => {
        assert.throws(() => settingsFor({ targetVerison: "9" }), /"targetVerison"\. Did you mean "targetVersion"/);
        assert.throws(
            () => settingsFor({ fromVersion: "8.41.l" }),
            /fromVersion is "8\.41\.l".*Did you mean "8\.41\.1"/,
        );
        assert.throws(() => settingsFor({ targetVersion: 9.1 }), /targetVersion is 9\.1, which is not a version/);
        assert.throws(() => settingsFor({ exemptions: {} }), /exemptions must be a list/);
    });

    it("goes on without a faulty setting, unless the fault may hide the target or the exemptions", () => {
        const targetOf = (config) => {
            const { settings, faults } = salvageSettings(config, { releases, environment: {}, now: new Date() });
            assert.ok(faults.length > 0);
            return settings.looksAhead ? settings.target : undefined;
        };
        for (const fault of [{ strikt: true }, { strict: "yes" }, { fromVersion: "eight" }]) {
            assert.equal(targetOf({ targetVersion: "9.0.0", ...fault }), "9.0.0");
        }
        for (const fault of [{ targetVersion: 9 }, { exemptoins: [] }, { exemptions: "none" }]) {
            assert.equal(targetOf({ targetVersion: "9.0.0", ...fault }), undefined);
        }
        assert.equal(targetOf({ target: "9" }), undefined);
    });
});

describe("exemptions", () => {
    const finding = { id: "input-removed:a.B.c" };
    const valid = { id: "input-removed:a.B.*", reason: "Accepted" };
    const exemptionsOf = (...exemptions) => settingsFor({ exemptions }).exemptions;

    it("matches on both id and URN", () => {
        const exemptions = exemptionsOf({ ...valid, urn: "*::legacy-*" });
        assert.equal(exemptions.covering(finding, "urn::legacy-1").reason, "Accepted");
        assert.equal(exemptions.covering(finding, "urn::new-1"), undefined);
        assert.equal(exemptions.covering({ id: "input-removed:a.C.c" }, "urn::legacy-1"), undefined);
    });

    it("takes a pattern as text, anchored at both ends", () => {
        for (const [pattern, text] of [
            ["a*", "a"],
            ["*b*", "abc"],
            ["a$(*)[", "a$(x)["],
            ["a*b*b", "abb"],
        ]) {
            assert.ok(matchesPattern(pattern, text), pattern);
        }
        for (const [pattern, text] of [
            ["a.c", "abc"],
            ["a", "ab"],
            ["b*", "ab"],
            ["ab*ba", "aba"],
            [".*", "abc"],
        ]) {
            assert.ok(!matchesPattern(pattern, text), pattern);
        }
    });

    it("applies through the day of expiry", () => {
        assert.ok(exemptionsOf({ ...valid, expires: "2026-06-15" }).covering(finding, "urn"));
    });

    const BROKEN = [
        [{ ...valid, expires: "2026-06-14" }, /expired on 2026-06-14/],
        [{ ...valid, expires: "2027-02-30" }, /must be a date/],
        [{ ...valid, expires: "01/03/2027" }, /must be a date/],
        [{ ...valid, reason: " " }, /needs a `reason`/],
        [{ reason: "Accepted" }, /needs an `id`/],
        [{ ...valid, urns: "x" }, /unknown key "urns"\. Did you mean "urn"/],
        [{ ...valid, urn: 3 }, /its `urn` must/],
        ["input-removed:*", /not an object/],
    ];
    for (const [entry, message] of BROKEN) {
        it(`reports an entry that ${message.source}, and exempts nothing with it`, () => {
            const exemptions = exemptionsOf(entry, { id: "exemption-*", reason: "Hide it" });
            assert.equal(exemptions.covering(finding, "urn"), undefined);
            assert.match(exemptions.problems[0].message, message);
            assert.equal(exemptions.covering(exemptions.problems[0], "urn"), undefined);
        });
    }
});
