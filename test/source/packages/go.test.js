const assert = require("node:assert/strict");
const { projectOf } = require("../../support/manifests");

const sdk = (version) => `github.com/pulumi/pulumi-gcp/sdk/v${version.split(".")[0]} v${version}`;
const go = (files, where) => projectOf("go", files, where);

describe("a Go project's pulumi-gcp", () => {
    it("is the module that the program requires itself, whose path a bump changes too", () => {
        const manifest = (version) =>
            `module p\r\n\r\n// require ${sdk("5.0.0")}\r\nrequire (\r\n\t${sdk("6.67.0")} // indirect\r\n\t${sdk(version)} // ours\r\n)\r\n`;
        const project = go({ "go.mod": manifest("7.38.0") }, { at: "stacks/a" });
        assert.equal(project.found(), "go 7.38.0 from go.mod");
        assert.equal(project.position().line, 6);
        const { changed, install } = project.bump();
        assert.deepEqual([changed, install], [{ "go.mod": manifest("10.1.0") }, ".: go mod tidy"]);
        assert.deepEqual(project.bump().changed, {});
    });

    it("is the newest that its workspace asks for", () => {
        const modules = {
            "a/go.mod": `require ${sdk("7.0.0")}`,
            "b/go.mod": `require ${sdk("7.38.0")}`,
            "c/go.mod": `require ${sdk("8.0.0")}`,
        };
        assert.equal(
            go({ ...modules, "go.work": "use (\n./a\n./b\n./c\n)\n" }, { at: "a" }).found(),
            "go 7.38.0 from b/go.mod",
        );
        assert.equal(go({ ...modules, "go.work": "use ./b\n" }, { at: "a" }).found(), "go 7.0.0 from a/go.mod");
    });

    it("obeys a replacement, and leaves its bump to a person", () => {
        const project = go({ "go.mod": `require ${sdk("7.0.0")}\nreplace ${sdk("7.0.0")} => ${sdk("7.38.0")}\n` });
        assert.equal(project.found(), "go 7.38.0 from go.mod");
        assert.match(project.bump().left.join(), /`replace` directive/);
    });

    it("names a go.mod that is cut short", () => {
        assert.throws(
            () => go({ "go.mod": `require (\n${sdk("7.0.0")}` }).found(),
            /go\.mod: one of its blocks is never closed/,
        );
    });
});
