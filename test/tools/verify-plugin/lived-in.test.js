const assert = require("node:assert/strict");
const { isDeepStrictEqual } = require("node:util");
const { StoredDataset } = require("../../../dist/src/dataset/dataset");
const { replayLivedIn } = require("../../../dist/tools/verify-plugin/lived-in");
const { observeLivedIn } = require("../../../dist/tools/verify-plugin/lived-in-facts");
const { store } = require("../../../dist/tools/verify-plugin/store");
const { typesIn } = require("../../../dist/tools/verify-plugin/sweep");
const { thingDataset } = require("../../support/datasets");
const { scratchDir } = require("../../support/scratch");

const paths = { tags: { input: "map<string>" }, zones: { input: "list<string>" } };
const measured = { tags: { replaces: true }, zones: { replaces: true } };
const dataset = thingDataset({
    sdk: { "8.0.0": paths, "9.0.0": paths },
    provider: { "8.0.0": measured, "9.0.0": measured },
});
const [thing] = typesIn(dataset, "8.0.0", "9.0.0");

/** Its Create saves no empty value, its refresh writes `{}` for missing tags, and `comparable` decides what differs. */
function pluginOf(version, comparable) {
    const isEmpty = (value) => Object.keys(value).length === 0;
    return {
        version,
        check: async (_, inputs) => ({ inputs, failures: [] }),
        create: async (urn, inputs, live) => {
            const outputs = Object.fromEntries(Object.entries(inputs).filter(([, value]) => !isEmpty(value)));
            return { saved: { urn, id: "1", inputs, outputs }, live };
        },
        refresh: async ({ saved }) => ({ ...saved, outputs: { tags: {}, ...saved.outputs } }),
        replay: async ({ saved }, program) => {
            const differs = (key) =>
                !isDeepStrictEqual(comparable[key](program[key]), comparable[key](saved.outputs[key]));
            const replaced = Object.keys(paths).filter((key) => !saved.ignoreChanges?.includes(key) && differs(key));
            return replaced.length > 0 ? { kind: "replace", paths: replaced } : { kind: "same" };
        },
    };
}
const LENIENT = { tags: (tags) => tags ?? {}, zones: (zones) => (zones ?? []).toSorted() };

async function factsFor(comparable) {
    const newer = pluginOf("9.0.0", { ...LENIENT, ...comparable });
    const seen = await observeLivedIn(await replayLivedIn(dataset, thing, pluginOf("8.0.0", LENIENT), newer), newer);
    return [...seen].flatMap(([path, { replacesLivedIn = [] }]) =>
        replacesLivedIn.map(({ when, state, cures }) => `${path}: ${when} over ${state}; ${cures}`),
    );
}

describe("measuring lived-in state", () => {
    it("stores nothing that the old plugin replaces too, such as a list that lost an item", async () => {
        assert.deepEqual(await factsFor({}), []);
    });

    it("finds a plugin that starts to tell empty from unset, both ways", async () => {
        assert.deepEqual(await factsFor({ tags: (tags) => tags ?? null }), [
            "tags: unset over empty; pin,ignore-changes,edit-state",
            "tags: empty over nothing; pin,ignore-changes",
        ]);
    });

    it("finds one for which the order starts to count", async () => {
        assert.deepEqual(await factsFor({ zones: (zones) => zones ?? [] }), [
            "zones: set over reordered; pin,ignore-changes",
        ]);
    });

    it("replaces only its own kind of stored fact", () => {
        const dir = scratchDir();
        const write = (kind, seen) => {
            const snapshot = new Map([["demo.Thing", new Map(Object.entries(seen))]]);
            store(dir, new StoredDataset(dir).plugin, { from: "8.0.0", to: "9.0.0" }, kind, snapshot, kind);
            return Object.fromEntries(new StoredDataset(dir).plugin.at("demo.Thing", "9.0.0"));
        };
        write("fresh", { "": { replayed: true }, tags: { updates: true } });
        write("lived-in", { "": { livedIn: true }, zones: { replacesLivedIn: [] } });
        assert.deepEqual(write("lived-in", { "": { livedIn: true } }), {
            "": { "8.0.0": { livedIn: true, replayed: true } },
            tags: { "8.0.0": { updates: true } },
        });
        assert.deepEqual(write("fresh", { "": { replayed: false } }), {
            "": { "8.0.0": { livedIn: true, replayed: false } },
        });
    });
});
