const assert = require("node:assert/strict");
const { overridesFor, treeFor } = require("../../../dist/tools/publish/pins");

describe("the published pack's pins", () => {
    const whole = {
        "node_modules/a": {
            version: "1.0.0",
            resolved: "https://registry.example.test/a.tgz",
            dependencies: { "@s/b": "^2", c: "^1" },
            peerDependencies: { compiler: "*" },
            peerDependenciesMeta: { compiler: { optional: true } },
        },
        "node_modules/a/node_modules/@s/b": { version: "2.1.0", dependencies: { a: "*" } },
        "node_modules/c": { version: "1.2.0", dependencies: { "@s/b": "^10" } },
        "node_modules/@s/b": { version: "10.0.0" },
        "node_modules/compiler": { version: "5.0.0" },
        "node_modules/parser": { version: "1.0.0" },
    };

    it("cover each copy of what the pack needs, newest first, and nothing else", () => {
        const tree = treeFor(["a"], whole);
        assert.deepEqual(Object.keys(overridesFor(tree)), ["@s/b@10.0.0", "@s/b@2.1.0", "a@1.0.0", "c@1.2.0"]);
        assert.doesNotMatch(JSON.stringify(tree), /registry/);
    });

    it("refuse a package that is not locked", () => {
        assert.throws(() => treeFor(["absent"], whole), /does not list absent/);
    });
});
