const assert = require("node:assert/strict");
const { StoredDataset } = require("../../../dist/src/dataset/dataset");
const { judgeChecks, judgeDiffs } = require("../../../dist/tools/verify-plugin/judge");
const { observe } = require("../../../dist/tools/verify-plugin/observations");
const { store } = require("../../../dist/tools/verify-plugin/store");
const { compare, report } = require("../../../dist/tools/verify-plugin/report");
const { typesIn } = require("../../../dist/tools/verify-plugin/sweep");
const { dataset } = require("../../support/analysis");
const { thingDataset } = require("../../support/datasets");
const { scratchDir } = require("../../support/scratch");

const text = { input: "string" };
const OLD = { a: text, b: text };
const sdk = { "8.0.0": OLD, "9.0.0": { ...OLD, location: text, size: text, deletionPolicy: text } };
const [thing] = typesIn(thingDataset({ sdk }), "8.0.0", "9.0.0");
const probeOf = (path, reasons = [], more = {}) => ({
    type: thing,
    path,
    program: {},
    savedInputs: {},
    newInputs: {},
    failures: reasons.map((reason) => ({ path: "", reason })),
    ...more,
});
const runOf = (parts) => ({
    from: "8.0.0",
    to: "9.0.0",
    types: [thing],
    swept: [],
    unprobed: 0,
    replayed: [],
    unfaked: new Map(),
    ...parts,
});
const ONE_OF = "\"b\": one of `a,b` must be specified. Examine values at 'r.b'.";
const listed = ({ disagreements }) => disagreements.map(({ kind, about }) => `${kind} ${about}`);

describe("comparing the plugin with scan", () => {
    const breaks = { id: "validation:demo.Thing.a", policy: "breaking-change" };

    it("lists misses and false alarms of the Check sweep", () => {
        const swept = [probeOf("a", [ONE_OF]), probeOf("a", [ONE_OF]), probeOf("b"), probeOf("b")];
        const findings = [[breaks], [{ ...breaks, policy: "behavior-change" }], [breaks], []];
        const judged = judgeChecks(swept, findings, new Set());
        assert.deepEqual(listed(judged), ["missed demo.Thing.b", "false alarm validation:demo.Thing.a"]);
        assert.deepEqual([judged.caught, judged.objections, judged.passed, judged.accepted], [1, 2, 1, 2]);
        assert.deepEqual(listed(judgeChecks(swept, findings, new Set([breaks.id]))), ["missed demo.Thing.b"]);
    });

    it("takes a replacement, or a plan that fails, as an objection", () => {
        const verdicts = [
            { kind: "replace", paths: ["a"] },
            { kind: "inconclusive", cause: "crash" },
            { kind: "update" },
        ];
        const replayed = verdicts.map((preview) => ({ probe: probeOf(""), preview }));
        const judged = judgeDiffs(replayed, [
            [{ id: "x", policy: "replacement-risk" }],
            [],
            [{ id: "y", policy: "replacement-risk" }],
        ]);
        assert.deepEqual(listed(judged), ["missed demo.Thing", "false alarm y"]);
        assert.deepEqual([...judged.borneOut], ["x"]);
    });

    it("lets a certain known bug answer an objection, and does not hold it against a calm plan", () => {
        const crash = { kind: "inconclusive", cause: "crash" };
        const replayed = [crash, crash, { kind: "same" }].map((preview) => ({ probe: probeOf(""), preview }));
        const bugs = [true, false, true].map((certain) => [{ id: "bug", policy: "known-bad-release", certain }]);
        const { caught, passed, disagreements } = judgeDiffs(replayed, bugs);
        assert.deepEqual([caught, passed, listed({ disagreements })], [1, 1, ["missed demo.Thing"]]);
    });

    it("asks the built command, and counts only what has no explanation", () => {
        const type = typesIn(dataset, "8.41.1", "9.35.0").find(({ resource }) => resource === "compute.Subnetwork");
        const savedInputs = { network: "n", enableFlowLogs: true };
        const swept = [
            probeOf("enableFlowLogs", ["Invalid or unknown key."], { type, savedInputs }),
            probeOf("network", ["No. Examine values at 'r.network'."], { type, savedInputs: { network: "n" } }),
        ];
        const run = runOf({ from: "8.41.1", to: "9.35.0", types: [type], swept });
        const compared = compare(run);
        assert.deepEqual(listed(compared.checks), ["missed compute.Subnetwork.network"]);
        const unexplained = (said) =>
            report(run, compared, [{ kind: "missed", about: /network$/, said, why: "Known." }]).unexplained;
        assert.deepEqual([unexplained(/^No/), unexplained(/^Other/)], [0, 1]);
    });
});

describe("what a run stores", () => {
    /** It replaces for as long as state lacks `location`, and then lists `size` too. */
    const newer = {
        replay: async ({ saved }) =>
            saved.outputs.location ? { kind: "same" } : { kind: "replace", paths: ["location", "size"] },
        refresh: async ({ saved, live }) => ({ ...saved, outputs: live.object }),
    };
    const deploymentOf = (outputs) => ({ program: {}, saved: { inputs: {}, outputs }, live: { object: outputs } });
    const replaced = {
        probe: probeOf("", [], { newInputs: { location: "global" } }),
        deployment: deploymentOf({}),
        anew: deploymentOf({ location: "global", size: "1" }),
        preview: { kind: "replace", paths: ["location", "size"] },
    };
    const updated = {
        probe: probeOf(""),
        deployment: deploymentOf({ location: "global" }),
        preview: { kind: "update", paths: ["a", "deletionPolicy"] },
    };

    it("says that a refresh cures only if it does for every config", async () => {
        const refresh = async ({ saved, live }) => ({ ...saved, outputs: live.object.after });
        const over = (after) => ({ ...replaced, deployment: { ...replaced.deployment, live: { object: { after } } } });
        const [cured, uncured] = [over({ location: "global" }), over({})];
        const outcome = async (...replayed) => {
            const seen = await observe(runOf({ replayed }), { ...newer, refresh }, () => false);
            return seen.get("demo.Thing").get("location").replaces.refresh;
        };
        assert.deepEqual([await outcome(cured), await outcome(cured, uncured)], ["cures", "if-reported"]);
    });

    it("blames no unset input that a kept resource also leaves unset, over the same state", async () => {
        const kept = { probe: probeOf("a"), deployment: deploymentOf({}), preview: { kind: "same" } };
        const seen = await observe(runOf({ replayed: [replaced, kept] }), newer, () => false);
        assert.deepEqual([...seen.get("demo.Thing").keys()], [""]);
    });

    it("is a replacement's true cause with its cures, new inputs that update, and unexplained refusals", async () => {
        const swept = [
            probeOf("a", [ONE_OF]),
            probeOf("b", ["Value for unconfigurable attribute. Examine values at 'r.a'."]),
        ];
        const seen = await observe(runOf({ swept, replayed: [replaced, updated] }), newer, ({ path }) => path === "a");
        assert.deepEqual(Object.fromEntries(seen.get("demo.Thing")), {
            "": { replayed: true },
            b: { refuses: { oneOf: ["a", "b"] } },
            deletionPolicy: { updates: true },
            location: {
                replaces: {
                    when: ["unset"],
                    state: "nothing",
                    default: "global",
                    refresh: "if-reported",
                    cures: ["edit-state"],
                },
            },
        });
    });

    it("replaces the same upgrade's facts, and keeps those of others", () => {
        const dir = scratchDir();
        const save = (from, paths) =>
            store(
                dir,
                new StoredDataset(dir).plugin,
                { from, to: "9.0.0" },
                "",
                new Map([["demo.Thing", new Map(Object.entries(paths))]]),
            );
        save("7.0.0", { a: { updates: true } });
        save("8.0.0", { a: { updates: true }, b: { updates: true } });
        save("8.0.0", { "": { replayed: true } });
        assert.deepEqual(Object.fromEntries(new StoredDataset(dir).plugin.at("demo.Thing", "9.0.0")), {
            "": { "8.0.0": { replayed: true } },
            a: { "7.0.0": { updates: true } },
        });
    });
});
