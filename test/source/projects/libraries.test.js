const assert = require("node:assert/strict");
const path = require("node:path");
const { Dependencies } = require("../../../dist/src/source/projects/dependencies");
const { findWorkspace } = require("../../../dist/src/source/projects/workspace");
const { folderOf } = require("../../support/folders");

const IMPORT = 'import * as gcp from "@pulumi/gcp";';
const MANIFEST = { dependencies: { "@pulumi/gcp": "8.41.1" } };

function librariesIn(files, given = ".") {
    const root = folderOf(files);
    const { libraries } = findWorkspace([path.join(root, given)], new Dependencies([]));
    return libraries.map(
        ({ name, runtime, sources }) => `${name} ${runtime} ${sources.map((file) => path.basename(file))}`,
    );
}

describe("code without a Pulumi.yaml", () => {
    it("is one library for each manifest, in any language, with all of its files", () => {
        const files = {
            "stack/Pulumi.yaml": "name: p\nruntime: python\n",
            "stack/__main__.py": "import pulumi_gcp",
            "stack/automation/package.json": MANIFEST,
            "stack/automation/run.ts": IMPORT,
            "aliased/package.json": { dependencies: { old: "npm:@pulumi/gcp@7.0.0" } },
            "aliased/a/uses.ts": 'import "old";',
            "aliased/b/calls.ts": "",
            "web/package.json": {},
            "web/app.ts": "",
            ".parts/PulumiPlugin.yaml": "runtime: yaml\ncomponents: { A: { resources: { a: { type: 'gcp:a:B' } } } }",
            "tool/t.csproj": '<PackageReference Include="Pulumi.Gcp" Version="8.0.0" />',
            "tool/T.cs": "",
        };
        assert.deepEqual(librariesIn(files), [
            "aliased nodejs uses.ts,calls.ts",
            "stack/automation nodejs run.ts",
            ".parts yaml PulumiPlugin.yaml",
            "tool dotnet T.cs",
        ]);
    });

    it("is named after the given folder where it is that folder", () => {
        assert.deepEqual(librariesIn({ "package.json": MANIFEST, "parts/a.ts": IMPORT }, "parts"), [
            "parts nodejs a.ts",
        ]);
    });

    it("is not made of the loose files beside a manifest that serves projects", () => {
        const files = { "package.json": MANIFEST, "lint.js": "", "a/Pulumi.yaml": "name: p\nruntime: nodejs\n" };
        assert.deepEqual(librariesIn(files), []);
    });

    it("is refused where nothing uses the SDK, which is likely the wrong folder", () => {
        assert.throws(() => librariesIn({ "package.json": {}, "a.ts": "" }), /no code that uses pulumi-gcp/);
    });
});
