// A function's or a component's arguments are followed to its callers.
const assert = require("node:assert/strict");
const { check, findings, go, py, ts } = require("../../support/source-programs");

const REMOVED = "input-removed:gkehub.Membership.description";
const member = (args) => `new gcp.gkehub.Membership("m", ${args});`;
const service = (args) => `new gcp.compute.BackendService("b", ${args});`;
const BAD = '{ description: "a" }';
const places = (found) =>
    found.map(({ at, certain }) => `${at.file.replace(/.*\//, "")}:${at.line}${certain ? "" : "?"}`);

describe("following arguments to their callers", () => {
    const GO_HEAD = 'import "github.com/pulumi/pulumi-gcp/sdk/v7/go/gcp/gkehub"';
    // In each, the input is written on line 3 of the main file.
    const cases = {
        "a function": ts(`function make(args) { ${member("args")} }\nmake(${BAD});\nmake({});`),
        "two levels": ts(
            `const inner = (args) => { ${member("{ ...args }")} }, outer = ({ hub }) => inner(hub);\nouter({ hub: ${BAD} });`,
        ),
        "the rest of an object": ts(
            `function make({ name, ...rest }) { ${member("Object.assign({}, rest)")} }\nmake({ name: "m", description: "a" });`,
        ),
        "a loop over an object": ts(
            `function make(all) { for (const [, args] of Object.entries(all)) ${member("args")} }\nmake({ a: {}, b: ${BAD} });`,
        ),
        "a namespace": ts(`namespace Hub { export function make(args) { ${member("args")} } }\nHub.make(${BAD});`),
        "a loop over a dictionary": py(
            'def make(all): return [gcp.gkehub.Membership(n, **({} | args)) for n, args in all.items()]\nmake({"m": {"description": "a"}})',
        ),
        "a callback inside": ts(
            `function make(all) { all.forEach((args) => { ${member("args")} }); }\nmake([{}, ${BAD}]);`,
        ),
        "a component's method": ts(
            `class C extends pulumi.ComponentResource { constructor(private args) { super("c", "c", args); this.add(); } add() { ${member("this.args.hub")} } }\nnew C({ hub: ${BAD} });`,
        ),
        "an inherited constructor": ts(
            `class A { constructor(args) { ${member("args")} } } class B extends A {}\nnew B(${BAD});`,
        ),
        "a subclass's constructor": ts(
            `class M extends gcp.gkehub.Membership { constructor(args) { super("m", args); } }\nnew M(${BAD});`,
        ),
        CommonJS: {
            ...ts(`const { make } = require("./lib");\nmake(${BAD});`),
            "lib.js": `const gcp = require("@pulumi/gcp");\nfunction make(args) { ${member("args")} }\nmodule.exports = { make };`,
        },
        "Python's keywords": py(
            'def make(name, **more): gcp.gkehub.Membership(name, **more)\nmake("m", description="a")',
        ),
        "a Python class of arguments": {
            ...py('from lib import Args, Part\nPart("p", Args(hub={"description": "a"}))'),
            "lib.py": `import pulumi, pulumi_gcp as gcp
@dataclass
class Args:
    hub: dict
class Part(pulumi.ComponentResource):
    def __init__(self, name, args: Args, opts=None):
        super().__init__("p", name, None, opts)
        self.hub = args.hub
        self._add()
    def _add(self):
        gcp.gkehub.Membership("m", **self.hub)
`,
        },
        "a Go method in another package": {
            ...go(""),
            "main.go": `package main\nimport "example.com/app/lib"; ${GO_HEAD}\nfunc f() { p := &lib.Part{}; p.Add(ctx, lib.Args{Hub: &gkehub.MembershipArgs{Description: d}}) }\n`,
            "lib/lib.go": `package lib\n${GO_HEAD}\ntype Part struct{}\ntype Args struct{ Hub *gkehub.MembershipArgs }\nfunc (p *Part) Add(ctx Context, args Args) { gkehub.NewMembership(ctx, "m", args.Hub) }\n`,
        },
    };
    for (const [title, files] of Object.entries(cases)) {
        it(`through ${title}`, async () => {
            const result = await check(files);
            assert.match(
                places(result.findings.filter(({ id }) => id === REMOVED)).join(),
                /^(index|__main__|main)\.\w+:3$/,
            );
            assert.deepEqual([result.projects[0].unresolved, result.exitCode], [0, 1]);
        });
    }

    it("from a project to a library beside it", async () => {
        const { "package.json": manifest, "Pulumi.yaml": project } = ts("");
        const files = {
            "package.json": manifest,
            "app/Pulumi.yaml": project,
            "app/index.ts": `import { make } from "../lib";\nmake(${BAD});`,
            "lib/index.ts": `import * as gcp from "@pulumi/gcp";\nexport function make(args) { ${member("args")} }`,
        };
        assert.deepEqual(places(await findings(files, REMOVED)), ["index.ts:2"]);
    });

    const scheme = async (calls) =>
        places(
            await findings(
                ts(`function make(args) { ${service("{ loadBalancingScheme: args.scheme }")} }\n${calls}`),
                "loadBalancingScheme",
            ),
        );

    it("is sure of a default that one caller leaves, and quiet where all set it", async () => {
        assert.deepEqual(await scheme('make({ scheme: "EXTERNAL" }); make({});'), ["index.ts:2"]);
        assert.deepEqual(await scheme('make({ scheme: "EXTERNAL" });'), []);
    });

    it("stays in doubt where there can be other callers", async () => {
        for (const other of ["list.map(make);", "make.call(null, more);", "load().make(more);"])
            assert.deepEqual(await scheme(`make({ scheme: "EXTERNAL" }); ${other}`), ["index.ts:2?"], other);
    });
});

describe("an object that other code changes", () => {
    const spread = service("{ ...base }");
    const chain = Array.from({ length: 40 }, (_, n) => `const a${n + 1} = a${n};`).join(" ");
    const cases = {
        "at the end of a chain of aliases": ts(`const base = {}, a0 = base; ${chain} a40[key] = 1;\n${spread}`),
        "through a list that holds it": ts(`const base = {};\nfor (const each of [base]) each.x = 1;\n${spread}`),
        "through a loop over an object": ts(
            `const base = {}, all = { base };\nfor (const each of Object.values(all)) each.x = 1;\n${spread}`,
        ),
        "through an object that is passed on": ts(`const base = {};\nfill({ base });\n${spread}`),
        "in a function of the program": ts(
            `const base = {}, set = (to) => { to[key] = 1; }, pass = (to) => set(to);\npass(base);\n${spread}`,
        ),
        "in another file": {
            ...ts(`import { base } from "./base"; import "./tweak";\n${spread}`),
            "base.ts": "export const base = {};",
            "tweak.ts": 'import * as all from "./base";\nall.base.loadBalancingScheme = scheme;',
        },
        "as a field": py(
            'class A:\n    def __init__(self):\n        self.base = {}\n        self.base[key] = 1\n        gcp.compute.BackendService("b", **self.base)\nA()',
        ),
        "behind a decorator": py('@tuned\ndef base(): return {}\ngcp.compute.BackendService("b", **base())'),
    };
    for (const [title, files] of Object.entries(cases)) {
        it(`is in doubt ${title}`, async () =>
            assert.deepEqual(
                (await findings(files, "loadBalancingScheme")).map(({ certain }) => certain),
                [false],
            ));
    }

    it("is not in doubt where only a copy changes, or a key is always set", async () => {
        const certainties = async (files) =>
            (await findings(files, "loadBalancingScheme")).map(({ certain }) => certain);
        assert.deepEqual(await certainties(ts(`const base = {}, copy = { ...base };\ncopy.x = 1;\n${spread}`)), [true]);
        const sets = (statement) =>
            go(`args := &compute.BackendServiceArgs{}\n${statement}\ncompute.NewBackendService(ctx, "b", args)`);
        assert.deepEqual(await certainties(sets('args.LoadBalancingScheme = pulumi.String("EXTERNAL")')), []);
        assert.deepEqual(await certainties(sets('if flag { args.LoadBalancingScheme = pulumi.String("EXTERNAL") }')), [
            false,
        ]);
    });
});

describe("a function that only tests and examples call", () => {
    const library = `import * as gcp from "@pulumi/gcp";\nexport function make(args) { ${member("args")} }`;
    const isUnread = async (caller) => {
        const files = {
            ...ts(""),
            "lib.ts": library,
            [caller]: `import { make } from "${caller.includes("/") ? ".." : "."}/lib";\nmake({});`,
        };
        return (await findings(files, "unknown-value")).length > 0;
    };

    it("is taken to have other callers", async () => {
        for (const caller of ["examples/basic.ts", "lib.test.ts", "__tests__/a.ts"])
            assert.equal(await isUnread(caller), true, caller);
        for (const caller of ["app/main.ts", "latest.ts"]) assert.equal(await isUnread(caller), false, caller);
    });
});

describe("a value that is not known", () => {
    const asked = async (value) => {
        const body = `import * as random from "@pulumi/random";\nnew gcp.secretmanager.SecretVersion("v", { secret: "s", secretData: ${value} });`;
        return (await findings(ts(body, "8.41.1"), "SecretVersion")).some(({ action }) => action !== "none");
    };

    it("is set if it is an output, or if nothing suggests otherwise", async () => {
        for (const value of ['new random.RandomPassword("p").result', "other.apply(read)", "read()"])
            assert.equal(await asked(value), false, value);
        for (const value of ['config.getSecret("a")', "flag ? read() : undefined"])
            assert.equal(await asked(value), true, value);
    });

    it("has the provider's own form only if it is a resource's id", async () => {
        const topic = (key) =>
            ts(
                `new gcp.storage.Notification("n", { bucket: "b", payloadFormat: "NONE", topic: new gcp.pubsub.Topic("t").${key} });`,
            );
        assert.deepEqual(await findings(topic("id"), "Notification.topic"), []);
        assert.equal((await findings(topic("name"), "Notification.topic")).length, 1);
    });

    it("is the SDK's own runtime in the handler of a topic or a bucket too", async () => {
        const count = async (call) => (await findings(ts(`new gcp.${call};`), "Function.runtime")).length;
        assert.equal(await count('pubsub.Topic("t").onMessagePublished("f", () => 1)'), 1);
        assert.equal(await count('storage.Bucket("b").onObjectFinalized("f", { callback })'), 1);
        assert.equal(await count('storage.Bucket("b").onObjectDeleted("f", { callback, runtime: "nodejs22" })'), 0);
    });

    it("is the SDK's own runtime only in a callback function that names none", async () => {
        const certainties = async (kind, args) =>
            (await findings(ts(`new gcp.cloudfunctions.${kind}("f", ${args});`), "Function.runtime")).map(
                ({ certain }) => certain,
            );
        assert.deepEqual(await certainties("HttpCallbackFunction", "() => 1"), [true]);
        assert.deepEqual(await certainties("CallbackFunction", "{ ...load() }"), [false]);
        assert.deepEqual(await certainties("CallbackFunction", '{ callback, runtime: "nodejs22" }'), []);
        assert.deepEqual(await certainties("Function", '{ entryPoint: "handler", runtime: "nodejs18" }'), []);
    });
});
