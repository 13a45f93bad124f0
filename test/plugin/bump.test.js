// The pack's question to a scripted plugin, whose new version fills in `location` and replaces on it.
const assert = require("node:assert/strict");
const { mkdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { BumpRehearser } = require("../../dist/src/plugin/bump-rehearser");
const { secret } = require("../support/analysis");
const { scratchDir } = require("../support/scratch");
const { homeWith, writeScriptedPlugin } = require("../support/scripted-plugin");

const TYPE = "gcp:demo/thing:Thing";
const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const ENCRYPTED = { ...secret(), ciphertext: "x" };
const LOCATED = { location: "global" };
const CONFIG = { project: "acme" };

function questionOf(inputs, outputs, more = {}) {
    const urn = `urn:pulumi:dev::app::${TYPE}::thing`;
    const saved = { inputs, outputs: { id: "1", selfLink: "link", ...inputs, ...outputs } };
    const resource = { urn, id: "1", type: TYPE, providerConfig: CONFIG, ...saved, ...more };
    return { resource, from: "8.0.0", targetType: TYPE, typeAt: (key) => (key === "location" ? undefined : "string") };
}

describe("asking the plugin during a bump", function () {
    this.timeout(120_000);
    const started = [];
    const rehearserIn = (env, budgetMs = 100_000, ahead = []) => {
        started.push(new BumpRehearser("9.0.0", ahead, { env, budgetMs }));
        return started.at(-1);
    };
    const rehearserWith = (plugins, ...rest) => rehearserIn({ PULUMI_HOME: homeWith(plugins) }, ...rest);
    after(() => Promise.all(started.map((one) => one.stop())));

    let shared;
    before(() => {
        shared = rehearserWith({ "9.0.0": {} });
    });
    const ask = (question, inputs, more = {}, rehearser = shared) =>
        rehearser.ask(question, { inputs: { ...LOCATED, ...inputs }, providerConfig: CONFIG, ...more });
    const summary = ({ kind, places, cause }) => [kind, places ?? cause ?? []].flat().join(" ");
    const answer = async (...args) => summary(await ask(...args));

    it("blames the upgrade for its own replacement, at the cause alone, with no control", async () => {
        const outcome = await ask(questionOf({ name: "a" }), { name: "renamed" });
        assert.equal(summary(outcome), "replace location");
        assert.deepEqual([outcome.isCuredByIgnoring, outcome.isControlled], [true, false]);
    });

    it("does not blame it for what the program's edit replaces", async () => {
        assert.equal(await answer(questionOf({ zone: "a" }, LOCATED), { zone: "b" }), "edited zone");
        assert.equal(await answer(questionOf({ zone: "a" }), { zone: "b" }), "edited location zone");
        assert.equal(await answer(questionOf({}, { location: "us" }), { location: "eu" }), "edited location");
    });

    it("takes no input that a refresh rewrote for an edit, even with no control", async () => {
        const refreshed = (zone) => questionOf({ zone }, LOCATED);
        assert.equal(await answer(refreshed("https://compute/zones/a"), { zone: "a" }), "replace zone");
        assert.equal(await answer(refreshed("US"), { zone: "us" }), "replace zone");
        assert.equal(await answer(refreshed(["b", "a"]), { zone: ["a", "b"] }), "replace zone");
        assert.equal(await answer(refreshed(["a", "added"]), { zone: ["a"] }), "replace zone");
        assert.equal(await answer(refreshed("https://compute/zones/ba"), { zone: "a" }), "edited zone");
        assert.equal(await answer(refreshed(["b", "a"]), { zone: ["a", "c"] }), "edited zone");
    });

    it("takes a changed provider config, and an ignoreChanges that is gone, for edits", async () => {
        const zoned = questionOf({}, { ...LOCATED, zone: "a" }, { providerConfig: { ...CONFIG, zone: "a" } });
        assert.equal(await answer(zoned, {}, { providerConfig: { ...CONFIG, zone: "b" } }), "edited zone");
        assert.equal(await answer(questionOf({}, {}, { ignoreChanges: ["location"] }), {}), "edited location");
    });

    it("passes what the edit has cured", async () => {
        assert.equal(await answer(questionOf({}, { location: "us" }), { location: "us" }), "same");
        assert.equal(await answer(questionOf({}), {}, { ignoreChanges: ["location"] }), "same");
    });

    it("sees past an unknown value, and says that it cleared nothing there", async () => {
        assert.equal(await answer(questionOf({ zone: "a" }), { zone: UNKNOWN }), "replace location");
        const kept = await ask(questionOf({ zone: "a" }, LOCATED), { zone: UNKNOWN });
        assert.deepEqual(kept, { kind: "same", unseen: ["zone"] });
    });

    it("needs a secret only where the replacement lies in it", async () => {
        const zone = { ...secret(), value: "a" };
        assert.equal(await answer(questionOf({ zone: ENCRYPTED }), { zone }), "replace location");
        assert.equal(await answer(questionOf({}, { location: ENCRYPTED }), {}), "inconclusive hidden-value");
    });

    it("believes the deployed plugin, where there is one", async () => {
        const rehearser = rehearserWith({ "9.0.0": {}, "8.0.0": {} });
        assert.equal(await answer(questionOf({}), {}, {}, rehearser), "inconclusive also-on-deployed");
    });

    it("does not let the new default, which the pack cannot always tell from a typed value, fool the control", async () => {
        const rehearser = rehearserWith({ "9.0.0": {}, "8.0.0": { old: true } });
        const outcome = await ask(questionOf({}), {}, {}, rehearser);
        assert.deepEqual([summary(outcome), outcome.isControlled], ["replace location", true]);
    });

    it("gives the cause of an error", async () => {
        const causes = {
            'Get "https://compute.googleapis.com/images": Not Found': "needs-api",
            "open ./site.zip: no such file or directory": "missing-asset",
            "something else": "error",
            nothing: "error",
        };
        for (const [onDiff, cause] of Object.entries(causes))
            assert.equal(await answer(questionOf({}, LOCATED), { onDiff }), `inconclusive ${cause}`);
    });

    it("answers for the others while one resource crashes the plugin", async () => {
        const answers = [answer(questionOf({}, LOCATED), { onDiff: "crash" }), answer(questionOf({}), {})];
        assert.deepEqual(await Promise.all(answers), ["inconclusive crash", "replace location"]);
    });

    it("stops waiting for good once its time is up", async () => {
        const rehearser = rehearserWith({ "9.0.0": {} }, 500);
        assert.equal(await answer(questionOf({}), { onDiff: "hang" }, {}, rehearser), "inconclusive hang");
        assert.equal(await answer(questionOf({}), {}, {}, rehearser), "inconclusive hang");
    });

    it("clears nothing with a plugin that is missing, broken or of another version", async () => {
        const broken = scratchDir();
        writeFileSync(path.join(broken, "pulumi-resource-gcp"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
        const cases = {
            missing: rehearserWith({}),
            "no-start": rehearserIn({ PULUMI_HOME: homeWith({ "9.0.0": {} }), PATH: broken }),
            "other-version": rehearserWith({ "9.0.0": { version: "999.0.0" } }),
        };
        for (const [cause, rehearser] of Object.entries(cases))
            assert.equal(await answer(questionOf({}, LOCATED), {}, {}, rehearser), `inconclusive ${cause}`);
    });

    it("takes the plugin that the project names, and only that project's", async () => {
        const answerIn = (name) => {
            const dir = scratchDir();
            for (const folder of ["bin", "src"]) mkdirSync(path.join(dir, folder));
            writeScriptedPlugin(path.join(dir, "bin"));
            const plugins = "plugins:\n  providers:\n    - name: gcp\n      path: ./bin\n";
            writeFileSync(path.join(dir, "Pulumi.yaml"), `name: ${name}\n${plugins}`);
            return answer(
                questionOf({}),
                {},
                {},
                rehearserIn({ PULUMI_HOME: homeWith({}), PWD: path.join(dir, "src") }),
            );
        };
        assert.deepEqual(
            [await answerIn("app"), await answerIn("other")],
            ["replace location", "inconclusive missing"],
        );
    });

    it("gives the same answers when it has worked ahead", async () => {
        const questions = [questionOf({}, LOCATED), questionOf({}), questionOf({ zone: "a" }, LOCATED)];
        const rehearser = rehearserWith({ "9.0.0": {} }, undefined, questions);
        const answers = [];
        for (const [at, inputs] of [{}, {}, { zone: "b" }].entries())
            answers.push(await answer(questions[at], inputs, {}, rehearser));
        assert.deepEqual(answers, ["same", "replace location", "edited zone"]);
    });
});
