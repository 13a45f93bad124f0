const assert = require("node:assert/strict");
const { specialAssetSig, specialSecretSig, specialSigKey } = require("@pulumi/pulumi/runtime/rpc");
const { Defaults } = require("../../dist/tools/stand-in/defaults");

describe("the stand-in provider's Check", () => {
    const extra = { "made.Up": { size: 1, "rules.action": "ALLOW", "absent.mode": "FAST" } };
    const fill = (inputs) => new Defaults("8.41.1", extra).fill("made.Up", "thing", inputs);

    it("lists what it filled in at each level, and adds no parent", () => {
        assert.deepEqual(fill({ rules: [{}, { action: "ALLOW" }], labels: { team: "web" } }), {
            __defaults: ["size"],
            size: 1,
            rules: [
                { __defaults: ["action"], action: "ALLOW" },
                { __defaults: [], action: "ALLOW" },
            ],
            labels: { __defaults: [], team: "web" },
        });
    });

    it("fills inside a secret, and leaves an asset alone", () => {
        const source = { [specialSigKey]: specialAssetSig, text: "x" };
        const filled = fill({ source, rules: { [specialSigKey]: specialSecretSig, value: [{}] } });
        assert.deepEqual(filled.source, source);
        assert.deepEqual(filled.rules.value, [{ __defaults: ["action"], action: "ALLOW" }]);
    });

    it("uses the measured defaults of the version in use, and makes up a name", () => {
        const bucketAt = (version) => new Defaults(version, {}).fill("storage.Bucket", "logs", { location: "EU" });
        assert.equal(bucketAt("8.41.1").storageClass, "STANDARD");
        assert.match(bucketAt("8.41.1").name, /^logs-/);
        assert.deepEqual(bucketAt("8.41.1").__defaults, ["forceDestroy", "name", "storageClass"]);
        assert.deepEqual(bucketAt("9.21.0").__defaults, ["name", "storageClass"]);
    });
});
