// FUZZ_RUNS and FUZZ_SEED make this a longer fuzz run.
const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { gzipSync } = require("node:zlib");
const fc = require("fast-check");
const { stackExport } = require("../../dist/bench/scan-fleet");
const { loadConfig } = require("../../dist/src/cli/config");
const { Fleet } = require("../../dist/src/state/fleet/fleet");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { InputError } = require("../../dist/src/model/errors");
const { render } = require("../../dist/src/report/render");
const { reportDocument } = require("../../dist/src/report/report-document");
const { reportJson } = require("../../dist/src/report/json");
const { reportSarif } = require("../../dist/src/report/github/sarif");
const { readStack } = require("../../dist/src/state/stack");
const { SIGNATURE, UNKNOWN, secret } = require("../support/analysis");
const { scratchDir } = require("../support/scratch");
const { REAL_ZSTD, stackOf, subnet } = require("../support/command");

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 150), seed: Number(process.env.FUZZ_SEED ?? 1) };
const dataset = new StoredDataset(undefined, true);
const file = path.join(scratchDir(), "mutant.json");

const STATE = stackExport(0, 20);
const CONFIG = {
    all: "advisory",
    deprecation: { enforcementLevel: "disabled" },
    settings: {
        targetVersion: "9.0.0",
        fromVersion: "8",
        exemptions: [{ id: "input-removed:*", urn: "*::apps", reason: "Known.", expires: "2999-01-01" }],
    },
};

const oddValue = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ unit: "binary" }),
    fc.constantFrom(undefined, null, "", [], [null], {}, { toString: 1 }, UNKNOWN, secret([null]), { [SIGNATURE]: 1 }),
    fc.constantFrom("__proto__", "constructor", "gcp:constructor:toString", "gcp:", "::", "project:///\ud800%#1,1"),
    fc.constantFrom("0.0.0", "9.0.0-0", "99999999999999999999.0.0", "8.42.0a01", "urn::default_1_02_3::id"),
);

function pathsIn(value) {
    if (typeof value !== "object" || value === null) return [];
    return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])]);
}

/** Replaces values, or adds an awkward key beside them. */
function withEditedValues(original) {
    const paths = pathsIn(original);
    const edit = fc.tuple(
        fc.nat(paths.length - 1).map((index) => paths[index]),
        oddValue,
        fc.constantFrom("", "", "", "__proto__", "constructor"),
    );
    return fc.array(edit, { minLength: 1, maxLength: 6 }).map((edits) => {
        const copy = JSON.parse(JSON.stringify(original));
        for (const [keys, value, otherKey] of edits) {
            const holder = keys.slice(0, -1).reduce((parent, key) => parent?.[key], copy);
            if (typeof holder !== "object" || holder === null) continue;
            const descriptor = { value: structuredClone(value), enumerable: true, configurable: true, writable: true };
            Object.defineProperty(holder, otherKey || keys.at(-1), descriptor);
        }
        return Buffer.from(JSON.stringify(copy));
    });
}

/** Inserts, removes and overwrites bytes, in the plain and the packed forms. */
function withEditedBytes(original, ...others) {
    const text = JSON.stringify(original, null, 1);
    const forms = [Buffer.from(text), Buffer.from(`\uFEFF${text}`, "utf16le"), gzipSync(text), ...others];
    const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 2, 50, 1e6), fc.uint8Array({ maxLength: 2 }));
    return fc.tuple(fc.constantFrom(...forms), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([form, edits]) =>
        edits.reduce((bytes, [position, removed, inserted]) => {
            const at = position % (bytes.length + 1);
            return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
        }, form),
    );
}

async function scanInEveryFormat(stateFile, flags) {
    const fleet = new Fleet(dataset, await loadConfig(flags, dataset.sdk.versions));
    fleet.add("stack.json", await readStack(stateFile));
    const result = fleet.finish({ unread: [], skipped: [] });
    for (const format of ["text", "markdown"]) {
        assert.match(
            [...render(reportDocument(result, true), format, { colour: false, width: 80 })].join(""),
            /Stacks/,
        );
    }
    assert.equal(
        JSON.parse([...reportSarif(result, { root: path.dirname(file), projects: new Map() }, true)].join("")).version,
        "2.1.0",
    );
    const { findings } = JSON.parse([...reportJson(result)].join(""));
    assert.deepEqual(
        findings.filter(({ id }) => id.startsWith("rule-failed")),
        [],
    );
}

/** Also requires both outcomes, so that mutations that are all refused cannot pass. */
async function givesResultOrClearError(mutants, scanMutant) {
    const outcomes = new Set();
    const property = fc.asyncProperty(mutants, async (bytes) => {
        writeFileSync(file, bytes);
        try {
            await scanMutant();
            outcomes.add("result");
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            assert.doesNotMatch(error.message, /acme-prod|undefined/);
            outcomes.add("error");
        }
    });
    await fc.assert(property, RUNS);
    assert.deepEqual([...outcomes].sort(), ["error", "result"]);
}

describe("mutated files", () => {
    const intact = path.join(scratchDir(), "stack.json");
    before(() => writeFileSync(intact, JSON.stringify(stackOf("8.41.1", [subnet()]))));
    const scanState = () => scanInEveryFormat(file, { to: "9.20.0" });
    const scanWithConfig = () => scanInEveryFormat(intact, { config: file });
    const small = stackOf("8.41.1", [
        subnet("apps", { sourcePosition: "project:///a.ts#1,1", dependencies: [""], stackTrace: [{}] }),
    ]);

    it("state with edited inputs", () =>
        givesResultOrClearError(fc.oneof(withEditedValues(STATE), withEditedValues(small)), scanState));
    it("state with edited bytes", () => givesResultOrClearError(withEditedBytes(small, REAL_ZSTD), scanState));
    it("a config with edited values", () => givesResultOrClearError(withEditedValues(CONFIG), scanWithConfig));
    it("a config with edited bytes", () => givesResultOrClearError(withEditedBytes(CONFIG), scanWithConfig));
});
