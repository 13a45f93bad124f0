const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { FLOW_LOGS, folderWith, run, stackOf, subnet, urnOf } = require("../support/command");
const { contentsOf } = require("../support/scratch");

const TO_9 = ["--to", "9.0.0"];
const WRITE = ["--write-baseline", "base.json"];
const service = ["projects.Service", "api", { disableOnDestroy: true, __defaults: ["disableOnDestroy"] }];
const STATE = stackOf("8.41.1", [subnet("b"), subnet("*.a"), service]);

function written(files, args) {
    const cwd = folderWith({ "s.json": STATE, ...files });
    const outcome = run(["scan", ".", ...WRITE, ...args], { cwd });
    return { ...outcome, cwd, baseline: JSON.parse(readFileSync(path.join(cwd, "base.json"), "utf8")) };
}
const report = (cwd, ...args) => JSON.parse(run(["scan", ...args, "--format", "json"], { cwd }).stdout);

describe("scan --write-baseline", () => {
    it("exempts exactly today's failing findings, so that only a new one fails", () => {
        const { baseline, cwd, status, stderr } = written({}, [...TO_9, "--reason", "Old", "--expires", "2999-01-01"]);
        const terms = { id: FLOW_LOGS, reason: "Old", expires: "2999-01-01" };
        const exemptions = [
            { ...terms, urn: urnOf("compute.Subnetwork", "*.a"), exact: true },
            { ...terms, urn: urnOf("compute.Subnetwork", "b") },
        ];
        assert.deepEqual(baseline, { settings: { targetVersion: "9.0.0", exemptions } });
        assert.equal(status, 1);
        assert.match(stderr, /Wrote base.json, with 2 new exemptions/);

        const again = run(["scan", ".", "--config", "base.json"], { cwd });
        assert.equal(again.status, 0);
        assert.match(again.stdout, /needs a review.*2 exempted findings can still break/s);
        const later = folderWith({ "s.json": stackOf("8.41.1", [subnet("*.a"), subnet("www.a")]) });
        const { findings, unusedExemptions } = report(cwd, later, "--config", "base.json");
        assert.deepEqual(
            findings.map(({ urn }) => urn),
            [urnOf("compute.Subnetwork", "www.a")],
        );
        assert.deepEqual(unusedExemptions, [{ index: 1, exemption: exemptions[1], stackScanned: true }]);
    });

    it("keeps what the config had, in its own form, and covers what that makes mandatory", () => {
        const own = { id: FLOW_LOGS, urn: "*::b", reason: "Mine" };
        const settings = { enforcementLevel: "remediate", targetVersion: "9.0", exemptions: [own] };
        const exceptions = { one: { reason: "Why", match: [{ policies: ["coverage"], targets: ["urn"] }] } };
        const config = {
            version: 2,
            environments: [],
            exceptions,
            policies: { settings, "behavior-change": "mandatory" },
        };
        const { baseline } = written({ "config.json": config }, ["--config", "config.json"]);
        const added = baseline.policies.settings.exemptions.splice(1);
        assert.deepEqual(baseline, config);
        assert.deepEqual(
            added.map(({ id }) => id),
            [FLOW_LOGS, "default-changed:projects.Service.disableOnDestroy"],
        );
    });

    it("leaves a config that follows the program's version as it is, though the scan needs --to", () => {
        const config = { settings: { fromVersion: "deployed", targetVersion: "program" } };
        const { baseline } = written({ "config.json": config }, [...TO_9, "--config", "config.json"]);
        assert.equal(baseline.settings.targetVersion, "program");
        // With that target, an exemption that did not say this would let the bump through.
        assert.deepEqual([...new Set(baseline.settings.exemptions.map(({ onBump }) => onBump))], [false]);
    });

    it("accepts no harm on the bump, and keeps an exemption that does", () => {
        const own = { id: FLOW_LOGS, urn: "*::b", reason: "Mine", onBump: true };
        const config = { settings: { fromVersion: "program", exemptions: [own] } };
        const { settings } = written({ "config.json": config }, [...TO_9, "--config", "config.json"]).baseline;
        assert.deepEqual(
            [settings.fromVersion, settings.exemptions.map(({ onBump }) => onBump)],
            ["program", [true, undefined]],
        );
    });

    it("writes what the Pulumi CLI takes, from a config that it would refuse", () => {
        const config = `\ufeff${JSON.stringify({ settings: "remediate", coverage: null })}`;
        const { baseline } = written({ "config.json": config }, [
            ...TO_9,
            "--config",
            "config.json",
            "--fail-on",
            "none",
        ]);
        assert.deepEqual(baseline, {
            settings: { enforcementLevel: "remediate", targetVersion: "9.0.0", exemptions: [] },
        });
    });

    it("covers a gap of a whole stack on every resource, where coverage fails", () => {
        const { cwd } = written({ "s.json": stackOf(null, [subnet("a"), subnet("b")]) }, [
            ...TO_9,
            "--fail-on",
            "coverage",
        ]);
        const { findings } = report(cwd, ".", "--config", "base.json");
        assert.deepEqual(
            findings.filter(({ policy }) => policy === "coverage"),
            [],
        );
    });

    it("replaces a file only with --force, and adds nothing twice", () => {
        const { cwd, baseline } = written({}, TO_9);
        const before = contentsOf(cwd);
        const refused = run(["scan", ".", "--config", "base.json", ...WRITE], { cwd });
        assert.deepEqual([refused.status, refused.stdout], [2, ""]);
        assert.match(refused.stderr, /base.json exists already.*--force/);
        assert.deepEqual(contentsOf(cwd), before);
        assert.deepEqual(written({ "base.json": baseline }, ["--config", "base.json", "--force"]).baseline, baseline);
    });

    it("says what it could not cover, and writes nothing if it read nothing", () => {
        assert.match(written({ "bad.json": "{" }, TO_9).stderr, /does not cover what could not be read/);
        const cwd = folderWith({ "bad.json": "{", "base.json": "mine" });
        const { status, stderr } = run(["scan", ".", ...WRITE, "--force"], { cwd });
        assert.deepEqual([status, contentsOf(cwd)["base.json"]], [2, "mine"]);
        assert.match(stderr, /was not written, because no stack could be read/);
    });

    for (const [args, message] of [
        [[...WRITE, "--expires", "2020-01-01"], /today or a later date/],
        [[...WRITE, "--reason", " "], /cannot be empty/],
        [["--write-baseline", "no/base.json"], /no such folder/],
        [["--write-baseline", ".", "--force"], /not a file/],
        [["--expires", "2999-01-01"], /need --write-baseline/],
    ]) {
        it(`refuses ${args.join(" ")}`, () => {
            const { status, stderr } = run(["scan", ".", ...args], { cwd: folderWith({}) });
            assert.equal(status, 2);
            assert.match(stderr, message);
        });
    }
});

describe("unused exemptions", () => {
    it("are listed, those of a stack that was not scanned last, and fail nothing", () => {
        const exemptions = [
            { id: FLOW_LOGS, urn: urnOf("compute.Subnetwork", "b", "prod"), reason: "Elsewhere" },
            { id: "input-removed:compute.Subnetwork.typo", reason: "Stale" },
            { id: FLOW_LOGS, reason: "Used" },
            { id: "input-removed:*", reason: "Used too" },
        ];
        const cwd = folderWith({ "s.json": STATE, "c.json": { settings: { exemptions } } });
        const { stdout, status } = run(["scan", ".", ...TO_9, "--config", "c.json"], { cwd });
        assert.equal(status, 0);
        assert.match(
            stdout,
            /Unused exemptions \(2\).*`exemptions\[1\]`: \S+typo\n- `exemptions\[0\]`: [^\n]*was not scanned\n/s,
        );
    });
});
