// Small datasets, written by the real writer.
const { mkdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { TableWriter } = require("../../dist/tools/generate/table-writer");
const { scratchDir } = require("./scratch");

/** `{ "a.B": { path: state } }` as a snapshot. */
const snapshotOf = (resources) =>
    new Map(Object.entries(resources).map(([name, paths]) => [name, new Map(Object.entries(paths))]));

/** `releases` maps each version to its resources. */
function writeTable(dir, releases) {
    const writer = new TableWriter(dir);
    for (const [version, resources] of Object.entries(releases)) {
        writer.add({ version, origin: version, sha256: "" }, snapshotOf(resources));
    }
    writer.save();
}

function writeDataset({ sdk = {}, typings = {}, provider = {}, notes = [] }, dir = scratchDir()) {
    for (const [name, releases] of Object.entries({ sdk, typings, provider }))
        writeTable(path.join(dir, name), releases);
    mkdirSync(path.join(dir, "notes"));
    writeFileSync(path.join(dir, "notes", "index.json"), JSON.stringify({ formatVersion: 1, files: ["all.json"] }));
    writeFileSync(path.join(dir, "notes", "all.json"), JSON.stringify({ formatVersion: 1, notes }));
    return dir;
}

/** A dataset of one resource, `demo.Thing`. Each source maps versions to that resource's paths. */
function thingDataset({ sdk, typings = {}, provider = {}, notes = [] }) {
    const wrap = (releases, own) =>
        Object.fromEntries(
            Object.entries(releases).map(([version, paths]) => [version, { "demo.Thing": { ...own, ...paths } }]),
        );
    return new StoredDataset(
        writeDataset({
            sdk: wrap(sdk, { "": { token: "gcp:demo/thing:Thing" } }),
            typings: wrap(typings, {}),
            provider: wrap(provider, { "": { terraform: "google_demo_thing" } }),
            notes: notes.map((note) => ({ resource: "demo.Thing", source: "https://example.com/a", ...note })),
        }),
    );
}

module.exports = { snapshotOf, thingDataset, writeDataset, writeTable };
