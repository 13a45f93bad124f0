// Each program either sets a removed input in some roundabout way, or only seems to.
const assert = require("node:assert/strict");
const { check, findings, go, py, ts, yaml } = require("../../support/source-programs");

const REMOVED = "input-removed:gkehub.Membership.description";
const member = (args) => `new gcp.gkehub.Membership("m", ${args});`;
const file = (project, name, text) => ({ ...project(""), [name]: text });
const goMember = (args) => `gkehub.NewMembership(ctx, "m", ${args})`;
const GO_IMPORT = '"github.com/pulumi/pulumi-gcp/sdk/v7/go/gcp/gkehub"';
const yamlMember = (properties) => `resources:\n  m:\n    type: gcp:gkehub:Membership\n    properties: ${properties}\n`;

describe("following a program", () => {
    const found = {
        "a named import with an alias": file(
            ts,
            "a.ts",
            'import { gkehub as hub } from "@pulumi/gcp";\nnew hub.Membership("m", { description: "a" });',
        ),
        "a deep import": file(
            ts,
            "a.ts",
            'import { Membership as M } from "@pulumi/gcp/gkehub/membership";\nnew M("m", { description: "a" });',
        ),
        "a default import": file(
            ts,
            "a.mjs",
            'import g from "@pulumi/gcp";\nnew g.gkehub["Membership"]("m", { description: "a" });',
        ),
        "import = require": file(
            ts,
            "a.ts",
            'import g = require("@pulumi/gcp"); import hub = g.gkehub;\nnew hub.Membership("m", { description: "a" });',
        ),
        "a dynamic import": file(
            ts,
            "a.ts",
            'const { gkehub: { Membership } } = await import("@pulumi/gcp");\nnew Membership("m", { description: "a" });',
        ),
        "a re-export": {
            ...file(ts, "a.ts", 'import { hub } from "./b.js";\nnew hub.Membership("m", { description: "a" });'),
            "b.ts": 'export * from "./c";',
            "c/index.ts": 'export { gkehub as hub } from "@pulumi/gcp";',
        },
        "a constant from another file": {
            ...ts(`import { args } from "./b";\n${member("args")}`),
            "b.ts": 'export const args = { description: "a" } as const;',
        },
        "module.exports": {
            ...ts(`const b = require("./b");\n${member("b.args")}`),
            "b.js": 'module.exports = { args: { description: "a" } };',
        },
        "a nested spread": ts(`const a = { description: "a" }, b = { ...a };\n${member("{ ...b }")}`),
        "a conditional spread": ts(member('{ ...(flag && { description: "a" }) }')),
        "a helper's parameter": ts(
            `function args(more) { return { ...more }; }\n${member('args({ description: "a" })')}`,
        ),
        "a later assignment": ts(`const args: any = {};\nif (flag) args.description = "a";\n${member("args")}`),
        "a key that may hold nothing": ts(`export function make(text?: string) { ${member("{ description: text }")} }`),
        "a component": ts(
            `class C extends pulumi.ComponentResource { constructor() { super("c", "c"); ${member('{ description: "a" }')} } }`,
        ),
        "a subclass": ts(
            'class M extends gcp.gkehub.Membership { constructor() { super("m", { description: "a" }); } }',
        ),
        "Python's from-import": file(
            py,
            "a.py",
            'from pulumi_gcp.gkehub import Membership as M\nM("m", description="a")',
        ),
        "Python's dotted import": file(
            py,
            "a.py",
            'import pulumi_gcp.gkehub\npulumi_gcp.gkehub.Membership(resource_name="m", description="a")',
        ),
        "Python's wildcard": file(py, "a.py", 'from pulumi_gcp.gkehub import *\nMembership("m", description="a")'),
        "Python's Args": py('gcp.gkehub.Membership("m", args=gcp.gkehub.MembershipArgs(description="a"))'),
        "a Python helper in a package": {
            ...py('from lib import parts\ngcp.gkehub.Membership("m", **parts.args(text="a"))'),
            "lib/__init__.py": "",
            "lib/parts.py": 'def args(text=None):\n    """Doc."""\n    return {"description": text}\n',
        },
        "a Python subclass": py(
            'class M(gcp.gkehub.Membership):\n    def __init__(self):\n        super().__init__("m", description="a")\n',
        ),
        "a Go alias": file(
            go,
            "a.go",
            `package main\nimport hub ${GO_IMPORT}\nfunc f() { hub.NewMembership(ctx, "m", &hub.MembershipArgs{Description: d}) }\n`,
        ),
        "a Go dot import": file(
            go,
            "a.go",
            `package main\nimport . ${GO_IMPORT}\nfunc f() { NewMembership(ctx, "m", &MembershipArgs{Description: d}) }\n`,
        ),
        "a Go field that is set later": go(
            `args := gkehub.MembershipArgs{}\nif flag {\nargs.Description = d\n}\n${goMember("&args")}`,
        ),
        "a Go helper in another file": {
            ...go(goMember("args()")),
            "b.go": `package main\nimport ${GO_IMPORT}\nfunc args() *gkehub.MembershipArgs { return &gkehub.MembershipArgs{Description: d} }\n`,
        },
        "a YAML variable": yaml(`variables:\n  args: {description: a}\n${yamlMember("$\u007bargs}")}`),
        "a YAML merge": yaml(`variables:\n  base: &base {description: a}\n${yamlMember("{<<: *base}")}`),
    };
    for (const [title, files] of Object.entries(found)) {
        it(`sees through ${title}`, async () =>
            assert.deepEqual(
                (await findings(files, REMOVED)).map(({ certain }) => certain),
                [true],
            ));
    }

    const lookAlikes = {
        "another package": file(
            ts,
            "a.ts",
            `import * as gcp from "@pulumi/google-native";\n${member('{ description: "a" }')}`,
        ),
        "a package with a longer name": file(
            ts,
            "a.ts",
            `import * as gcp from "@pulumi/gcp-extras";\n${member('{ description: "a" }')}`,
        ),
        "a parameter that hides the import": ts(`function f(gcp) { ${member('{ description: "a" }')} }`),
        "a variable in a block": ts(`{ const gcp = other(); ${member('{ description: "a" }')} }`),
        "a comment and a string": ts(
            `// ${member('{ description: "a" }')}\nconst text = '${member('{ description: "a" }')}';`,
        ),
        "the resource's options": ts(member('{}, { description: "a" }')),
        "another Python package": file(
            py,
            "a.py",
            'import pulumi_gcp_extras as gcp\ngcp.gkehub.Membership("m", description="a")',
        ),
        "another Go package": file(
            go,
            "a.go",
            `package main\nimport "example.com/gkehub"\nfunc f() { ${goMember("&gkehub.MembershipArgs{Description: d}")} }\n`,
        ),
        "another YAML package": yaml(yamlMember("{description: a}").replace("gcp:", "google-native:")),
    };
    for (const [title, files] of Object.entries(lookAlikes)) {
        it(`is not fooled by ${title}`, async () => assert.deepEqual(await findings(files, REMOVED), []));
    }
});

describe("what cannot be followed", () => {
    const service = (args) => `new gcp.compute.BackendService("b", ${args});`;
    const unknown = {
        "a parameter": ts(`export function make(args) { ${service("args")} }`),
        "a spread of a call": ts(service("{ ...load() }")),
        "a computed key": ts(service("{ [key]: 1 }")),
        "an object that is passed on": ts(`const args = {};\nObject.assign(args, more);\n${service("args")}`),
        "an object that is changed under another name": ts(
            `const args = {}, same = args;\nsame[key] = 1;\n${service("args")}`,
        ),
        "an object or something else": ts(service("flag ? { a: 1 } : load()")),
        "a helper that calls itself": ts(`const args = (n) => ({ ...args(n), ...args(n) });\n${service("args(1)")}`),
        "Python's keywords": py('def make(**more):\n    gcp.compute.BackendService("b", **more)\n'),
        "a dictionary that is updated": py('args = {}\nargs.update(more)\ngcp.compute.BackendService("b", **args)\n'),
        "a Go struct that is filled in": go(
            'args := compute.BackendServiceArgs{}\nfill(&args)\ncompute.NewBackendService(ctx, "b", &args)',
        ),
    };
    for (const [title, files] of Object.entries(unknown)) {
        it(`counts ${title} as unknown, and not as unset`, async () => {
            const { findings: all, projects, exitCode } = await check(files);
            assert.deepEqual(
                all.filter(({ id }) => id.endsWith("loadBalancingScheme")).map(({ certain }) => certain),
                [false],
            );
            assert.deepEqual([projects[0].unresolved, projects[0].status, exitCode], [1, "not-fully-checked", 2]);
        });
    }

    it("tells a value that may be missing from one that is only unknown", async () => {
        const certainties = async (value) =>
            (await findings(ts(service(`{ loadBalancingScheme: ${value} }`)), "loadBalancingScheme")).map(
                ({ certain }) => certain,
            );
        assert.deepEqual(await certainties('config.get("a")'), [false]);
        assert.deepEqual(await certainties('config.require("a")'), []);
        assert.deepEqual(await certainties('config.get("a") ?? "EXTERNAL"'), []);
        assert.deepEqual(await certainties("undefined"), [true]);
    });

    it("checks the item that a map or a comprehension makes", async () => {
        const programs = [
            ts('new gcp.compute.RegionBackendService("b", { backends: groups.map((group) => ({ group })) });'),
            py('gcp.compute.RegionBackendService("b", backends=[{"group": group} for group in groups])'),
        ];
        for (const files of programs)
            assert.deepEqual(
                (await findings(files, "balancingMode")).map(({ fixing }) => fixing.when),
                ["now"],
            );
    });

    it("ends on YAML aliases that multiply", async () => {
        const levels = Array.from({ length: 30 }, (_, n) => `  a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join(
            "",
        );
        const { projects } = await check(
            yaml(`variables:\n  a0: &a0 [{}]\n${levels}${yamlMember("{endpoint: *a30}")}`),
        );
        assert.equal(projects[0].unresolved, 1);
    });
});
