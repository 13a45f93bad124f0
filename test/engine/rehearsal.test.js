const assert = require("node:assert/strict");
const { Reconciler } = require("../../dist/src/engine/rehearsal");
const { check, dataset, tokenOf } = require("../support/analysis");
const { thingDataset } = require("../support/datasets");

const text = { input: "string" };
const paths = { a: text, b: text, labels: { input: "map<string>" } };
const VERSIONS = { from: "1.0.0", to: "2.0.0" };

function reconciled(note, outcome, method = "reconcile") {
    const data = thingDataset({
        sdk: { "1.0.0": paths, "2.0.0": paths },
        notes: [{ kind: "behavior", path: "a", since: "2.0.0", ...note }],
    });
    const findings = check("demo.Thing", "1.0.0", "2.0.0", { a: "v" }, { data });
    return new Reconciler(data.sdk, {})
        [method](findings, outcome, tokenOf("demo.Thing"), VERSIONS)
        .map(({ id, policy }) => `${id.replace(":demo.Thing", "")} ${policy}`);
}
const mayReplace = { possible: true, consequence: "replaces", settledBy: { in: "outputs", path: "b", is: "unset" } };
const replacing = (...places) => ({ kind: "replace", places, isControlled: true });

describe("holding findings against the plugin", () => {
    it("confirms a possible replacement, by its own path or that of its condition, and adds nothing", () => {
        for (const place of ["a", "b"])
            assert.deepEqual(reconciled(mayReplace, replacing(place)), ["behavior.a replacement-risk"]);
    });

    it("clears it where nothing is replaced, unless only the live resource can tell", () => {
        assert.deepEqual(reconciled(mayReplace, { kind: "update" }), []);
        assert.deepEqual(reconciled({ ...mayReplace, settledBy: undefined }, { kind: "same" }), [
            "behavior.a behavior-change",
        ]);
    });

    it("clears nothing when inconclusive, and never a certain finding", () => {
        assert.equal(reconciled(mayReplace, { kind: "inconclusive", cause: "hang" })[0], "behavior.a behavior-change");
        assert.deepEqual(reconciled({ consequence: "breaks" }, { kind: "same" }), ["behavior.a breaking-change"]);
    });

    it("adds a replacement elsewhere, and names no map key", () => {
        assert.deepEqual(reconciled(mayReplace, replacing('labels["private-name"]')), [
            "behavior.a behavior-change",
            "plugin-replaces.labels replacement-risk",
        ]);
    });

    it("confirms a possible break that the plugin refuses", () => {
        const refusal = { kind: "refused", places: ["some-value", "a"], isControlled: true };
        assert.deepEqual(reconciled({ kind: "validation", possible: true }, refusal), ["validation.a breaking-change"]);
    });

    it("gives one finding for one replacement, and clears the others once the causes are proven", () => {
        const proven = { ...replacing("labels", "c"), isCuredByIgnoring: true };
        assert.deepEqual(reconciled(mayReplace, proven), ["plugin-replaces.labels replacement-risk"]);
    });

    it("clears nothing that depends on a value which the plugin did not see", () => {
        assert.deepEqual(reconciled(mayReplace, { kind: "same", unseen: ["b"] }), ["behavior.a behavior-change"]);
    });

    it("does not confirm the refusal of an input that a refresh may have rewritten", () => {
        const refusal = { kind: "refused", places: ["b"], isControlled: true, mayBeRewritten: true };
        assert.ok(reconciled({}, refusal).includes("plugin-rejects.b behavior-change"));
    });

    describe("in a bump", () => {
        const inBump = (note, outcome) => reconciled(note, outcome, "reconcileBump");
        const replaces = { consequence: "replaces" };

        it("needs no control", () => {
            const outcome = { kind: "replace", places: ["a"], isControlled: false };
            assert.deepEqual(inBump(mayReplace, outcome), ["behavior.a replacement-risk"]);
            assert.deepEqual(reconciled(mayReplace, outcome), ["behavior.a behavior-change"]);
        });

        it("takes a known bug that replaces for the replacement, and gives no second finding", () => {
            const bug = { kind: "known-bad-release", ...replaces };
            assert.equal(inBump(bug, replacing("a")).length, 1);
            assert.deepEqual(inBump(bug, { kind: "same" }), []);
        });

        it("clears a certain replacement, but no break", () => {
            assert.deepEqual(inBump(replaces, { kind: "same" }), []);
            assert.deepEqual(inBump({ consequence: "breaks" }, { kind: "same" }), ["behavior.a breaking-change"]);
        });

        it("reports no replacement where the program asks for one, unless the edit is at the finding's input", () => {
            assert.deepEqual(inBump(replaces, { kind: "edited", places: ["b"] }), []);
            assert.deepEqual(inBump(replaces, { kind: "edited", places: ["a"] }), ["behavior.a replacement-risk"]);
        });
    });

    it("asks about a renamed type under its new token, and not about a removed one", () => {
        const ask = (name) =>
            new Reconciler(dataset.sdk, {}).questionFor({ type: tokenOf(name) }, { from: "6.67.1", to: "10.0.0" });
        assert.equal(ask("serviceAccount.Account").targetType, "gcp:serviceaccount/account:Account");
        assert.equal(ask("iap.Brand"), undefined);
    });
});
