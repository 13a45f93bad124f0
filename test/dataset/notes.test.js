const assert = require("node:assert/strict");
const { readdirSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { pathsIn } = require("../../dist/src/model/conditions");
const { familyOf } = require("../../dist/src/model/change");
const { changesBetween } = require("../../dist/src/compare/changes");
const { DATA_DIR } = require("../../dist/src/dataset/files");
const { noteFileSchema } = require("../../dist/src/model/note-schema");
const { listOf } = require("../../dist/src/model/collections");
const { isBefore } = require("../../dist/src/model/versions");
const { check, dataset, tokenOf } = require("../support/analysis");

const dir = path.join(DATA_DIR, "notes");
const read = (name) => JSON.parse(readFileSync(path.join(dir, name), "utf8"));
const files = readdirSync(dir).filter((name) => name !== "index.json");

// Some published releases are in no registry that the dataset was generated from.
const releases = new Set([...dataset.sdk.versions, ...Object.keys(read("../upstream-versions.json").releases)]);

const releaseBefore = (version) => dataset.sdk.versions.findLast((release) => isBefore(release, version));

function withoutNote(note) {
    const text = JSON.stringify(note);
    const about = (...names) => dataset.notes.about(...names).filter((other) => JSON.stringify(other) !== text);
    return Object.create(dataset, { notes: { value: { about } } });
}

function findingOf(note, resource, at, example, data) {
    const since = note.since ?? example.to;
    const from = example.from ?? releaseBefore(since);
    const findings = check(resource, from, example.to ?? since, example.inputs, {
        data,
        outputs: example.outputs,
        savedInputs: example.savedInputs,
        providerConfig: example.provider,
        neighbours: example.others?.map((other) => ({ type: tokenOf(other.resource), inputs: other.inputs })),
    });
    const fault = findings.find(({ id }) => /^(rule-failed|data-damaged|unknown-resource):/.test(id));
    assert.equal(fault?.message, undefined);
    return findings.find(({ change }) => {
        if (change?.path !== at || familyOf(change.kind) !== familyOf(note.kind)) return false;
        return note.role === "cancel" ? change.kind === note.kind : change.note?.links.includes(listOf(note.source)[0]);
    });
}

describe("notes", () => {
    it("lists every file in the index", () => {
        assert.deepEqual(read("index.json").files.toSorted(), files.toSorted());
    });

    for (const file of files) {
        describe(file, () => {
            it("fits the schema", () => void noteFileSchema.parse(read(file)));

            for (const note of read(file).notes) {
                const resources = listOf(note.resource).map((name) => (name === "*" ? note.trigger.resource : name));
                const paths = listOf(note.path ?? "");

                it(`${note.kind}:${listOf(note.resource)[0]} ${paths[0]} ${note.since ?? ""}`, () => {
                    for (const version of [note.since, note.fixedIn, note.fixSince, note.stateBefore]) {
                        assert.ok(!version || releases.has(version), `${version} is no release`);
                    }
                    const conditions = [note.when, note.settledBy, note.ruledOutUnless, note.mattersWhen].filter(
                        Boolean,
                    );
                    assert.ok(
                        !note.possible || note.settledBy || note.unsettled,
                        "say what settles it, or why nothing can",
                    );
                    for (const resource of resources) {
                        const history = dataset.sdk.history(resource);
                        assert.ok(history, `${resource} is in no release`);
                        const isResource = /\.[A-Z]/.test(note.successor ?? "");
                        if (isResource) assert.ok(dataset.sdk.history(note.successor), `no ${note.successor}`);
                        const named = [...paths, ...conditions.flatMap(pathsIn), note.gains ?? ""];
                        for (const at of [...named, isResource ? "" : (note.successor ?? "")]) {
                            assert.ok(history.has(at), `${resource} never has ${at}`);
                        }
                        for (const at of paths) assertExamples(note, resource, at);
                    }
                    const isMeasured = resources.every((resource) => paths.every((at) => measures(note, resource, at)));
                    assert.ok(note.role || !isMeasured, 'it repeats a measured change: drop it, or make it "advice"');
                });
            }
        });
    }
});

function measures({ kind, since }, resource, at) {
    if (!since) return false;
    const bare = Object.create(dataset, { notes: { value: { about: () => [] } } });
    return changesBetween(bare, resource, releaseBefore(since), since).some(
        (change) => change.kind === kind && change.path === at && change.evidence.includes("provider") && !change.doubt,
    );
}

function assertExamples(note, resource, at) {
    const name = `${resource} ${at}`;
    const nearMiss = { from: note.trigger.from, to: note.trigger.to, ...note.nearMiss };
    const nearResource = note.resource === "*" ? (nearMiss.resource ?? resource) : resource;
    if (note.role === "cancel") {
        assert.ok(findingOf(note, resource, at, note.trigger, withoutNote(note)), `${name}: nothing to cancel`);
        assert.equal(findingOf(note, resource, at, note.trigger)?.id, undefined, `${name}: not cancelled`);
        assert.equal(findingOf(note, nearResource, at, nearMiss, withoutNote(note))?.id, undefined);
        return;
    }
    const finding = findingOf(note, resource, at, note.trigger);
    assert.ok(finding, `${name}: the trigger gives no finding`);
    assert.doesNotMatch(finding.message, /undefined|\{[a-z-]+\}/);
    assert.equal(findingOf(note, nearResource, at, nearMiss)?.id, undefined, `${name}: the near miss gives a finding`);

    const on = (key) => {
        assert.ok(note[key], `it needs the example "${key}"`);
        return findingOf(note, resource, at, { from: note.trigger.from, to: note.trigger.to, ...note[key] });
    };
    if (note.settledBy)
        assert.equal(
            on("confirmed")?.doubt?.kind ?? (on("confirmed") && "certain"),
            "certain",
            `${name}: not confirmed`,
        );
    if (note.settledBy || note.ruledOutUnless) assert.equal(on("cleared")?.id, undefined, `${name}: not cleared`);
    if (note.mattersWhen) {
        assert.notEqual(finding.action, "none", `${name}: the trigger asks for nothing`);
        assert.equal(on("unharmed")?.action, "none", `${name}: the unharmed example`);
    }
}
