const assert = require("node:assert/strict");
const { readFileSync, rmSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { providerVersion } = require("../../dist/src/state/provider-version");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { check, dataset, SIGNATURE, secret, UNKNOWN } = require("../support/analysis");
const { thingDataset, writeDataset } = require("../support/datasets");

const summary = (findings) => findings.map(({ id, policy }) => `${id} ${policy}`);
const FLOW_LOGS = "input-removed:compute.Subnetwork.enableFlowLogs";

describe("versions", () => {
    /** The coverage findings, and the policy of the removal in 9.0.0 if it is reported. */
    function subnet(from, to, options) {
        const findings = check("compute.Subnetwork", from, to, { enableFlowLogs: true }, options);
        const gaps = findings.filter(({ policy }) => policy === "coverage");
        return { gaps, ids: gaps.map(({ id }) => id), policy: findings.find(({ id }) => id === FLOW_LOGS)?.policy };
    }
    const newest = dataset.sdk.versions.at(-1);
    const CASES = [
        ["missing", undefined, "9.0.0", "version-missing:Provider", "behavior-change", /as if on 8\.41\.1/, true],
        ["older", "6.50.0", "7.0.0", "version-older:Provider@6.50.0", undefined, /after 6\.67\.0 were checked/, true],
        [
            "a major line older",
            "5.0.0",
            "7.0.0",
            "version-older:Provider@5.0.0",
            undefined,
            /earlier ones were not/,
            true,
        ],
        [
            "newer",
            "8.41.1",
            "99",
            "version-newer:Provider@99.0.0",
            "breaking-change",
            new RegExp(`up to ${newest} `),
            true,
        ],
        [
            "between",
            "8.42.0-alpha.1",
            "9.0.0",
            "version-not-indexed:Provider@8.42.0-alpha.1",
            "breaking-change",
            /8\.41\.1 was checked/,
            false,
        ],
        [
            "a pre-release target",
            "8.41.1",
            "9.0.0a1",
            "version-not-indexed:Provider@9.0.0-alpha.1",
            "behavior-change",
            /9\.0\.0 count as possible/,
            false,
        ],
        [
            "a downgrade",
            "9.0.0",
            "8.41.1",
            "downgrade:Provider@9.0.0",
            undefined,
            /is a downgrade, which is not checked/,
            false,
        ],
        [
            "at the target",
            "9.0.0",
            "9.0.0",
            "already-at-target:Provider@9.0.0",
            undefined,
            /give the deployed version/,
            false,
        ],
    ];
    for (const [name, from, to, id, policy, message, unchecked] of CASES) {
        it(`says what was checked instead: ${name}`, () => {
            const result = subnet(from, to);
            assert.deepEqual(
                [result.ids, result.policy, result.gaps[0].loss === "unchecked"],
                [[id], policy, unchecked],
            );
            assert.match(result.gaps[0].message, message);
        });
    }

    it("lets fromVersion stand in only where the version is missing, or the bump is made", () => {
        for (const own of [undefined, "9.0.0"]) {
            assert.deepEqual(subnet(own, "9.0.0", { fromVersion: "8.41.1" }), {
                gaps: [],
                ids: [],
                policy: "breaking-change",
            });
        }
        assert.equal(subnet("9.0.0", "9.1.0", { fromVersion: "8.41.1" }).policy, "breaking-change");
        const { ids, policy } = subnet("9.1.0", "10.0.0", { fromVersion: "8.41.1" });
        assert.deepEqual([ids, policy], [["from-unused:Provider@9.1.0"], undefined]);
    });

    it("finds nothing to fix in a bump that already has the new type", () => {
        for (const retentionPeriod of ["86400", UNKNOWN]) {
            const findings = check(
                "storage.Bucket",
                "9.37.0",
                "9.37.0",
                { retentionPolicy: { retentionPeriod } },
                { fromVersion: "8.41.1" },
            );
            assert.deepEqual(
                findings.filter(({ id }) => id.startsWith("type-changed")),
                [],
            );
        }
    });

    it("reads a provider's version from its input, else from a default provider's name", () => {
        assert.equal(providerVersion(secret("v8.1.0"), "default_9_0_0"), "8.1.0");
        assert.equal(providerVersion(UNKNOWN, "default_8_41_1"), "8.41.1");
        assert.equal(providerVersion(undefined, "default_8_42_0_alpha_17_github_/x"), "8.42.0-alpha.17");
        assert.equal(providerVersion("soon", "default"), undefined);
    });

    it("says that a type in no release was not checked", () => {
        assert.deepEqual(summary(check("compute.Teleporter", "8.41.1", "9.0.0", {})), [
            "unknown-resource:compute.Teleporter coverage",
        ]);
    });
});

describe("values", () => {
    const text = { input: "string" };
    const kept = { block: { input: "object" }, "block.kept": text, flag: { input: "bool" } };
    const data = thingDataset({
        sdk: { "1.0.0": { ...kept, a: text, b: text, "block.c": text, "block.d": text }, "2.0.0": kept },
        provider: { "1.0.0": { a: { default: "X" } }, "2.0.0": {} },
    });
    const run = (inputs, defaultsKnown) => check("demo.Thing", "1.0.0", "2.0.0", inputs, { data, defaultsKnown });

    it("is less certain without __defaults, but only of what could be a default", () => {
        assert.deepEqual(summary(run({ a: "Y" }, false)), ["input-removed:demo.Thing.a breaking-change"]);
        for (const inputs of [{ a: "X" }, { b: "unmeasured" }]) {
            const [finding] = run(inputs, false);
            assert.equal(finding.policy, "behavior-change");
            assert.match(finding.message, /^Possibly: .* `settings` policy at `remediate`/);
        }
        assert.deepEqual(run({ block: { c: "v", __defaults: ["c"] } }, false), []);
    });

    it("loses only the checks inside an unknown or encrypted block, and says so once", () => {
        for (const block of [UNKNOWN, "[secret]", { ...secret(), ciphertext: "v1:abc" }]) {
            const findings = run({ a: "Y", block });
            assert.deepEqual(summary(findings), [
                "input-removed:demo.Thing.a breaking-change",
                "unknown-value:demo.Thing.block coverage",
            ]);
            assert.match(
                findings[1].message,
                /could not run: input-removed:demo.Thing.block.c and input-removed:demo.Thing.block.d/,
            );
        }
    });

    it("looks inside secrets, and takes an asset as set", () => {
        for (const block of [
            secret({ c: "v" }),
            { ...secret(), plaintext: '{"c":"v"}' },
            { c: { [SIGNATURE]: "c440" } },
        ]) {
            assert.deepEqual(summary(run({ block })), ["input-removed:demo.Thing.block.c breaking-change"]);
        }
    });

    it("takes __proto__ and constructor as ordinary keys", () => {
        for (const key of ["__proto__", "constructor"]) {
            const job = (value) =>
                check("dataflow.Job", "7.37.0", "7.38.0", JSON.parse(`{"labels":{"${key}":${value}}}`));
            assert.deepEqual([job("1").length, job('"1"').length], [1, 0]);
        }
        assert.deepEqual(run(JSON.parse('{"__proto__":{"a":"Y"}}')), []);
    });

    it("reads a provider's config from JSON text", () => {
        const config = (batching) => ({
            Provider: { "": { token: "pulumi:providers:gcp" }, batching: { input: "object" }, ...batching },
        });
        const dir = writeDataset({ sdk: { "1.0.0": config({ "batching.after": text }), "2.0.0": config({}) } });
        const findings = check(
            "Provider",
            "1.0.0",
            "2.0.0",
            { batching: '{"after":"1s"}' },
            { data: new StoredDataset(dir) },
        );
        assert.deepEqual(summary(findings), ["input-removed:Provider.batching.after breaking-change"]);
    });

    it("turns a rule that throws into a coverage finding, and runs the others", () => {
        const notes = [{ kind: "behavior", path: "flag", since: "2.0.0", when: { mistyped: 1 } }];
        const faulty = thingDataset({ sdk: { "1.0.0": { ...kept, a: text }, "2.0.0": kept }, notes });
        assert.deepEqual(summary(check("demo.Thing", "1.0.0", "2.0.0", { a: "v" }, { data: faulty })), [
            "input-removed:demo.Thing.a breaking-change",
            "rule-failed:demo.Thing.flag coverage",
        ]);
    });
});

describe("damaged data", () => {
    const thing = { "demo.Thing": { "": { token: "gcp:demo/thing:Thing" }, a: { input: "string" } } };
    const releases = { "1.0.0": thing, "2.0.0": thing };
    const notes = [{ kind: "behavior", resource: "demo.Thing", since: "1.0.0" }];
    const edit = (from, to) => (file) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
    const newer = [edit('"formatVersion":1', '"formatVersion":2'), /has format version 2/];
    const FAULTS = [
        ...["sdk", "typings", "provider"].flatMap((table) => [
            [`${table}/demo.json`, rmSync, /is missing/],
            [`${table}/demo.json`, edit(/.*/s, "{}"), /is damaged/],
            [`${table}/index.json`, rmSync, /is missing/],
            [`${table}/index.json`, edit('"demo"', '"dem0"'), /is damaged/],
            [`${table}/index.json`, ...newer],
        ]),
        ["notes/index.json", rmSync, /is missing/],
        ["notes/all.json", rmSync, /is missing/],
        ["notes/all.json", edit(/.{9}$/, ""), /is not valid JSON/],
        ["notes/all.json", edit('"since"', '"sinse"'), /no valid "since" in note 1/],
        ["notes/all.json", ...newer],
    ];
    for (const [file, damage, message] of FAULTS) {
        it(`never reads as no changes: ${file} ${message.source}`, () => {
            const dir = writeDataset({ sdk: releases, typings: releases, provider: releases, notes });
            damage(path.join(dir, file));
            const [finding] = check("demo.Thing", "1.0.0", "2.0.0", {}, { data: new StoredDataset(dir) });
            assert.deepEqual([finding.id, finding.loss], ["data-damaged:Provider", "unchecked"]);
            assert.ok(finding.message.includes(file));
            assert.match(finding.message, message);
        });
    }
});
