const assert = require("node:assert/strict");
const { changesBetween } = require("../../dist/src/compare/changes");
const { idOf } = require("../../dist/src/model/ids");
const { check } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const text = { input: "string" };
const BLOCK = { block: { input: "object" }, "block.a": text, "block.b": text };
const each = (versions, paths) => Object.fromEntries(versions.map((version) => [version, paths]));
const oneOf = (...leaves) => ({ default: null, rules: { atLeastOneOf: leaves.map((leaf) => `block.${leaf}`) } });
const free = { default: null, rules: {} };
const BETA = { "": { terraform: "google_demo_thing", beta: true } };
const found = (data, from, to, inputs) =>
    check("demo.Thing", from, to, inputs, { data }).filter(({ change }) => change);
const summary = (findings) => findings.map(({ id, policy, change }) => `${id} ${policy} ${change.release}`);

describe("rules that demand one of a group", () => {
    it("stop counting a default in 7.5.0", () => {
        const versions = ["7.0.0", "7.4.0", "7.5.0", "8.0.0"];
        const measured = { "block.a": oneOf("a", "b"), "block.b": { ...oneOf("a", "b"), default: "NONE" } };
        const data = thingDataset({ sdk: each(versions, BLOCK), provider: each(versions, measured) });
        const filledIn = { block: { __defaults: ["b"], b: "NONE" } };
        const findings = found(data, "7.0.0", "8.0.0", filledIn);
        assert.deepEqual(summary(findings), ["validation:demo.Thing.block.a breaking-change 7.5.0"]);
        assert.match(findings[0].message, /a default does not count.* set `block.b` to "NONE"/);
        assert.deepEqual(found(data, "7.0.0", "8.0.0", { block: { b: "NONE" } }), []);
        assert.deepEqual(found(data, "7.0.0", "8.0.0", {}), []);
        assert.deepEqual(changesBetween(data, "demo.Thing", "7.0.0", "7.4.0"), []);
        assert.deepEqual(changesBetween(data, "demo.Thing", "7.5.0", "8.0.0"), []);
    });

    it("bind old inputs when a new input brings them", () => {
        const old = { "block.a": free, "block.b": free };
        const data = thingDataset({
            sdk: { "8.0.0": BLOCK, ...each(["8.1.0", "9.0.0"], { ...BLOCK, "block.c": text }) },
            provider: { "8.0.0": old, "9.0.0": { ...old, "block.c": oneOf("a", "c") } },
        });
        assert.deepEqual(summary(found(data, "8.0.0", "9.0.0", { block: { b: "v" } })), [
            "validation:demo.Thing.block.c breaking-change 8.1.0",
        ]);
        assert.deepEqual(found(data, "8.0.0", "9.0.0", { block: { a: "v" } }), []);
    });

    it("are no change when they only gain a member", () => {
        const data = thingDataset({
            sdk: { "8.0.0": BLOCK, "9.0.0": { ...BLOCK, "block.c": text } },
            provider: {
                "8.0.0": each(["block.a", "block.b"], oneOf("a", "b")),
                "9.0.0": each(["block.a", "block.b", "block.c"], oneOf("a", "b", "c")),
            },
        });
        assert.deepEqual(changesBetween(data, "demo.Thing", "8.0.0", "9.0.0"), []);
    });

    it("take their beta members from a later release, and are only possible without one", () => {
        const sdk = each(["8.0.0", "8.1.0", "9.0.0"], { ...BLOCK, "block.c": text });
        const provider = {
            "8.0.0": each(["block.a", "block.b"], free),
            "8.1.0": each(["block.a", "block.b"], oneOf("a", "b")),
        };
        const policies = (data, block) => found(data, "8.0.0", "8.1.0", { block }).map(({ policy }) => policy);
        assert.deepEqual(policies(thingDataset({ sdk, provider }), { c: "v" }), ["behavior-change"]);
        const beta = { ...BETA, ...each(["block.a", "block.b", "block.c"], oneOf("a", "b", "c")) };
        const data = thingDataset({ sdk, provider: { ...provider, "9.0.0": beta } });
        assert.deepEqual([policies(data, { c: "v" }), policies(data, {})], [[], ["breaking-change"]]);
        assert.deepEqual(summary(found(data, "8.0.0", "9.0.0", { block: {} })), [
            "validation:demo.Thing.block.a breaking-change 8.1.0",
        ]);
    });

    it("are found in the bundled data", () => {
        const inputs = { tcpHealthCheck: { __defaults: ["proxyHeader"], proxyHeader: "NONE" } };
        const breaks = check("compute.HealthCheck", "6.67.1", "9.35.0", inputs).filter(
            ({ policy }) => policy === "breaking-change",
        );
        assert.deepEqual(summary(breaks), ["validation:compute.HealthCheck.tcpHealthCheck.port breaking-change 7.5.0"]);
    });
});

describe("a switch to the beta provider", () => {
    const sdk = each(["8.0.0", "9.0.0", "10.0.0"], { a: { ...text, computed: true }, beta: text });
    const a = { default: null, computed: true, rules: { conflictsWith: ["beta"], requiredWith: ["a", "beta"] } };
    const beta = { default: "X", replaces: true, allowed: ["X", "Y"], rules: { conflictsWith: ["a"] } };
    const data = thingDataset({
        sdk,
        provider: {
            "8.0.0": { a: free },
            "9.0.0": { ...BETA, a, beta },
            "10.0.0": { ...BETA, a, beta: { ...beta, default: "Y" } },
        },
    });

    it("is no change", () => {
        assert.deepEqual(changesBetween(data, "demo.Thing", "8.0.0", "9.0.0"), []);
    });

    it("hides no later change to a beta input", () => {
        assert.deepEqual(changesBetween(data, "demo.Thing", "8.0.0", "10.0.0").map(idOf), [
            "default-changed:demo.Thing.beta",
        ]);
    });

    it("hides no conflict with an input that left beta meanwhile", () => {
        const serviceConfig = { vpcConnector: "c", directVpcNetworkInterfaces: [{ network: "n" }] };
        const findings = check("cloudfunctionsv2.Function", "9.13.0", "9.18.0", { location: "l", serviceConfig });
        assert.equal(findings.filter(({ change }) => change?.kind === "validation").length, 1);
    });
});
