const assert = require("node:assert/strict");
const { rmSync } = require("node:fs");
const path = require("node:path");
const { Struct } = require("google-protobuf/google/protobuf/struct_pb");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { Review } = require("../../dist/src/pack/review");
const { writeDataset } = require("../support/datasets");

const TOKEN = "gcp:demo/thing:Thing";
const CONFIG = { targetVersion: "2.0.0" };

const envelope = (fields) => ({ struct: Struct.fromJavaScript(fields) });
const thing = {
    type: TOKEN,
    urn: "urn::thing",
    name: "thing",
    opts: {},
    props: envelope({ size: 1 }),
    provider: { name: "default", props: envelope({ version: "1.0.0" }) },
};

const withoutSize = { "demo.Thing": { "": { token: TOKEN } } };
const withSize = { "demo.Thing": { "": { token: TOKEN }, size: { input: "int" } } };
const writeData = () => writeDataset({ sdk: { "1.0.0": withSize, "2.0.0": withoutSize } });
const textsFrom = (review) => review.violationsFor(thing, thing.props.struct).map(({ text }) => text);

describe("preparing for a resource", () => {
    it("reads what the check needs, and changes no finding", () => {
        const dir = writeData();
        const unprepared = textsFrom(new Review(CONFIG, new StoredDataset(dir)));
        assert.match(unprepared.join("\n"), /\[input-removed:demo\.Thing\.size\]/);

        const review = new Review(CONFIG, new StoredDataset(dir));
        review.prepareFor(thing);
        rmSync(dir, { recursive: true });
        assert.deepEqual(textsFrom(review), unprepared);
    });

    it("leaves a damaged dataset for the check to report", () => {
        const dir = writeData();
        rmSync(path.join(dir, "sdk", "demo.json"));
        const review = new Review(CONFIG, new StoredDataset(dir));
        review.prepareFor(thing);
        assert.match(textsFrom(review).join("\n"), /sdk\/demo\.json is missing/);
    });
});
