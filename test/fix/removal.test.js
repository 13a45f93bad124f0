const assert = require("node:assert/strict");
const {
    assertFixes,
    assertLeaves,
    command,
    fix,
    folderWith,
    go,
    py,
    stateOf,
    ts,
} = require("../support/source-programs");

describe("a resource whose type is removed", () => {
    const brand = (options) => `new gcp.iap.Brand("b", {}${options});`;
    const python = (options) => `gcp.iap.Brand("b", application_title="t"${options})`;
    const yaml = (options) => `resources:\n  b:\n    type: gcp:iap:Brand\n    properties: {}\n${options}`;
    const RETAIN = "pulumi.ResourceOptions(retain_on_delete=True)";
    const cases = [
        ["ts", brand, "", ", { retainOnDelete: true }"],
        ["ts", brand, ", // why\n", ", { retainOnDelete: true }, // why\n"],
        ["ts", brand, ", { ...opts }", ", { ...opts, retainOnDelete: true }"],
        ["ts", brand, ", undefined", ", { retainOnDelete: true }"],
        ["ts", brand, ", this.opts", ", { ...this.opts, retainOnDelete: true }"],
        ["py", python, "", `, opts=${RETAIN}`],
        [
            "py",
            python,
            ", opts=pulumi.ResourceOptions(protect=True)",
            ", opts=pulumi.ResourceOptions(protect=True, retain_on_delete=True)",
        ],
        ["py", python, ", opts=opts", `, opts=pulumi.ResourceOptions.merge(opts, ${RETAIN})`],
        ["yaml", yaml, "", "    options:\n      retainOnDelete: true\n"],
        ["yaml", yaml, "    options: { protect: true }\n", "    options: { protect: true, retainOnDelete: true }\n"],
    ];
    for (const [language, program, before, after] of cases)
        it(`gets retainOnDelete in ${language}: ${before.trim() || "no options"}`, () =>
            assertFixes(language, program(before), program(after)));

    it("gets retainOnDelete in Go, without writing to the caller's slice", async () => {
        const callAfter = async (options) =>
            /tpu\.NewNode.*/.exec((await fix(go(`\ttpu.NewNode(ctx, "n", nil${options})`))).files["main.go"])[0];
        assert.equal(await callAfter(""), 'tpu.NewNode(ctx, "n", nil, pulumi.RetainOnDelete(true))');
        assert.equal(
            await callAfter(", opts..."),
            'tpu.NewNode(ctx, "n", nil, append([]pulumi.ResourceOption{pulumi.RetainOnDelete(true)}, opts...)...)',
        );
    });

    it("brings Python's import with it", async () => {
        const program = (options) => `import pulumi_gcp as gcp\n${python(options)}\n${python(options)}\n`;
        const { files } = await fix({ ...py(""), "__main__.py": program("") });
        assert.equal(files["__main__.py"], `import pulumi\n${program(`, opts=${RETAIN}`)}`);
    });

    it("is left where the program decides the option, only reads it, or has an alias", async () => {
        await assertLeaves("ts", brand(", { retainOnDelete: false }"), "Brand", /another value/);
        await assertLeaves("ts", 'gcp.iap.Brand.get("b", "id");', "Brand", /should read/);
        await assertLeaves("py", python(", **more"), "Brand", /not written out/);
        await assertLeaves("ts", 'new gcp.compute.Autoscalar("a", {});', "Autoscalar", /successor/, { from: "6.67.0" });
    });

    function reportOn(type, token, outputs = {}) {
        const state = stateOf("prod", [[token, "it", outputs]]);
        state.deployment.resources[1].id = "projects/p/it's";
        const dir = folderWith({ ...ts(`new gcp.${type}("it", {});`), "prod.json": JSON.stringify(state) });
        return command(dir, "fix", "--state", "prod.json").stdout;
    }

    it("gets numbered steps, with the successor's import id from state", () => {
        const report = reportOn("notebooks.Instance", "gcp:notebooks/instance:Instance");
        assert.match(report, /1\. Done[\s\S]*3\. .*\n\s*pulumi up --stack prod\n[\s\S]*5\. /);
        assert.ok(
            report.includes("pulumi import gcp:workbench/instance:Instance it 'projects/p/it'\\''s' --stack prod"),
            report,
        );
        const config = reportOn(
            "identityplatform.ProjectDefaultConfig",
            "gcp:identityplatform/projectDefaultConfig:ProjectDefaultConfig",
            { project: "p" },
        );
        assert.match(config, /pulumi import gcp:identityplatform\/config:Config it projects\/p\/config /);
    });

    it("gets no import where the successor is another kind of object", () => {
        const report = reportOn("tpu.Node", "gcp:tpu/node:Node");
        assert.match(report, /5\. Then, declare a new tpu\.V2Vm/);
        assert.doesNotMatch(report, /pulumi import/);
    });
});
