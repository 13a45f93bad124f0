// The guards that depend on the code around an input: options, spreads, effects and names.
const assert = require("node:assert/strict");
const { assertFixes, assertLeaves, dataset, fix, go, py, stateOf, ts } = require("../support/source-programs");

const SCHEME = "loadBalancingScheme";
const PIN = `${SCHEME}: "EXTERNAL"`;
const service = (args, options) => `new gcp.compute.BackendService("b", ${args}${options ? `, ${options}` : ""});\n`;
const rule = (args) => `new gcp.compute.GlobalForwardingRule("r", ${args});\n`;
const member = (args, options = "{}") => `new gcp.bigtable.TableIamMember("m", ${args}, ${options});\n`;
const membership = (value) => `new gcp.gkehub.Membership("m", { description: ${value} });\n`;

describe("resource options", () => {
    const TRANSFORMED = "const parent = new Part({ transformations: [addLabels] });\n";
    const left = {
        "a transform of its own": [service("{}", "{ transforms: [f] }"), SCHEME, /transform/],
        "a parent, where the program has a transform": [TRANSFORMED + service("{}", "{ parent }"), SCHEME, /transform/],
        "unread options, where the program has a transform": [TRANSFORMED + service("{}", "opts"), SCHEME, /transform/],
        "a stack transform": [`pulumi.runtime.registerResourceTransform(f);\n${service("{}")}`, SCHEME, /transform/],
        "a transform that names a renamed input": [
            member('{ instance: "a" }', "{ transformations: [(a) => log(a.props.instance)] }"),
            "instance",
            /transform/,
        ],
        "a transform that names its successor": [
            member('{ instance: "a" }', "{ transformations: [(a) => log(a.props.instanceName)] }"),
            "instance",
            /transform/,
        ],
        "an ignored input": [
            member('{ instance: "a" }', '{ ignoreChanges: ["instance"] }'),
            "instance",
            /ignoreChanges/,
        ],
        "an ignored successor": [
            member('{ instance: "a" }', '{ ignoreChanges: ["instanceName"] }'),
            "instance",
            /ignoreChanges/,
        ],
        "an ignored input in options that are built elsewhere": [
            `const opts = make({ ignoreChanges: ["instance"] });\n${member('{ instance: "a" }', "opts")}`,
            "instance",
            /ignoreChanges/,
        ],
        "an ignored input in a list": [
            'new gcp.cloudrunv2.Service("s", { template: { containers: [{ ports: [{}] }] } }, { ignoreChanges: ["template.containers[*].ports[0].name"] });',
            "ports",
            /ignoreChanges/,
        ],
        "a list of ignored inputs that it cannot read": [
            service("{}", "{ ignoreChanges: load() }"),
            SCHEME,
            /could not be read/,
        ],
        "an ignored input that it cannot read": [
            service("{}", "{ ignoreChanges: [load()] }"),
            SCHEME,
            /could not be read/,
        ],
        "a list of ignored inputs with a spread": [
            service("{}", "{ ignoreChanges: [...more] }"),
            SCHEME,
            /could not be read/,
        ],
        replaceOnChanges: [member('{ instance: "a" }', '{ replaceOnChanges: ["*"] }'), "instance", /could replace/],
    };
    for (const [title, [body, part, reason]] of Object.entries(left))
        it(`stop an edit: ${title}`, () => assertLeaves("ts", body, part, reason));

    it("stop an edit: an input that saved state says is ignored", () => {
        const state = stateOf("dev", [["gcp:bigtable/tableIamMember:TableIamMember", "m", {}]]);
        state.deployment.resources[1].ignoreChanges = ["instance"];
        return assertLeaves("ts", member('{ instance: "a" }', "opts"), "instance", /ignoreChanges/, {
            states: [state],
        });
    });

    const made = {
        "another resource's transform": [TRANSFORMED + service("{}"), TRANSFORMED + service(`{ ${PIN} }`)],
        "a parent, where the program has no transform": [
            service("{}", "{ parent }"),
            service(`{ ${PIN} }`, "{ parent }"),
        ],
        "a transform that does not name a renamed input": ['{ instance: "a" }', '{ instanceName: "a" }'].map((args) =>
            member(args, "{ transforms: [f] }"),
        ),
        "other ignored inputs": ["{}", `{ ${PIN} }`].map((args) => service(args, '{ ignoreChanges: ["port"] }')),
        "an ignored block around the input": ["60", '"60"'].map(
            (value) =>
                `new gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: ${value} } }, { ignoreChanges: ["retentionPolicy"] });`,
        ),
    };
    for (const [title, [before, after]] of Object.entries(made))
        it(`allow an edit: ${title}`, () => assertFixes("ts", before, after));

    it("may come from a package that is run for its effect, unless saved state says otherwise", async () => {
        const setups = [
            'import { register } from "@acme/defaults";\nregister({ a: 1 });',
            'import "@acme/defaults";',
            'require("@acme/defaults").register();',
        ];
        for (const setup of setups)
            await assertLeaves("ts", `${setup}\n${service("{}")}`, SCHEME, /@acme\/defaults.*transform/);
        for (const setup of ["import acme_defaults", "import pulumi_acme\npulumi_acme.register()"])
            await assertLeaves("py", `${setup}\ngcp.compute.BackendService("b")`, SCHEME, /acme.*transform/);
        const inGo = (call) => go(`\t${call}\n\tcompute.NewBackendService(ctx, "b", &compute.BackendServiceArgs{})`);
        const pins = async (files) => /EXTERNAL/.test(Object.values((await fix(files)).files).join());
        const importing = (files) => ({
            ...files,
            "main.go": files["main.go"].replace(/^import/m, 'import "example.com/acme"\nimport "os"\nimport'),
        });
        assert.equal(await pins(importing(inGo("if err := acme.Register(ctx); err != nil { os.Exit(1) }"))), false);
        assert.equal(await pins(importing(inGo("acme.NewPart(ctx)\n\t_ = acme.Check(1)\n\tos.Exit(1)"))), true);
        const harmless =
            'import * as fs from "fs";\nimport "dotenv/config";\nimport { load, Part } from "lib";\nfs.mkdirSync(load());\nnew Part([\n  load(),\n]);\n';
        await assertFixes("ts", harmless + service("{}"), harmless + service(`{ ${PIN} }`));
        const state = stateOf("dev", [
            ["gcp:compute/backendService:BackendService", "b", {}, { [SCHEME]: "EXTERNAL" }],
        ]);
        const { files } = await fix(ts(`${setups[0]}\n${service("{}")}`), { states: [state] });
        assert.ok(files["index.ts"].includes(PIN));
    });

    it("are read in Python, Go and YAML", async () => {
        const python =
            'gcp.bigtable.TableIamMember("m", instance="a", opts=pulumi.ResourceOptions(ignore_changes=["instance"]))';
        await assertLeaves("py", python, "instance", /ignoreChanges/);
        const yaml =
            "resources:\n  m:\n    type: gcp:bigtable:TableIamMember\n    properties: { instance: a }\n    options: { ignoreChanges: [instance] }\n";
        await assertLeaves("yaml", yaml, "instance", /ignoreChanges/);
        for (const option of [
            'pulumi.IgnoreChanges([]string{"instance"})',
            'pulumi.Composite(pulumi.IgnoreChanges([]string{"instance"}))',
        ]) {
            const before = go(
                `\tbigtable.NewTableIamMember(ctx, "m", &bigtable.TableIamMemberArgs{Instance: a}, ${option})`,
            );
            assert.match((await fix(before)).files["main.go"], /Instance: a/);
        }
    });

    it("may be nil in Go", async () => {
        const body =
            '\tother(pulumi.Transforms(f))\n\tcompute.NewBackendService(ctx, "b", &compute.BackendServiceArgs{}, nil)';
        assert.match((await fix(go(body))).files["main.go"], /EXTERNAL/);
    });

    it("include the transforms of the programs that use a library", async () => {
        const app = ts("pulumi.runtime.registerStackTransformation(f);");
        const library = ts(service("{}"))["index.ts"];
        const before = {
            "package.json": app["package.json"],
            ".git/HEAD": "",
            "app/Pulumi.yaml": app["Pulumi.yaml"],
            "app/index.ts": app["index.ts"],
            "lib/index.ts": library,
        };
        assert.deepEqual((await fix(before)).files, before);
        assert.match((await fix({ ...before, "app/index.ts": ts("")["index.ts"] })).files["lib/index.ts"], /EXTERNAL/);
    });
});

describe("a literal that other code can reach", () => {
    const left = {
        "is also assigned to a variable": [
            `let kept;\n${service("(kept = {})")}new gcp.pubsub.Topic("t", kept);`,
            SCHEME,
        ],
        "is also assigned to a key": [`const all = {};\n${service("(all.web = {})")}export { all };`, SCHEME],
        "inherits keys": [service("{ __proto__: base }"), SCHEME],
        "has its key read": [`const args = {};\nconsole.log(args.${SCHEME});\n${service("args")}`, SCHEME],
        "has a method called": [`const args = {};\nif (args.hasOwnProperty("x")) log();\n${service("args")}`, SCHEME],
        "is a key that two calls read": [
            `const all = { web: {} };\n${service("all.web")}${service("all.web")}`,
            SCHEME,
        ],
        "is taken apart, and given to two calls": [
            `const args = {};\nconst { a, b } = args;\n${service("args")}new gcp.pubsub.Topic("t", args);`,
            SCHEME,
        ],
        "is in a block that is read": [
            'const args = { retentionPolicy: { retentionPeriod: 1 } };\nconsole.log(args.retentionPolicy);\nnew gcp.storage.Bucket("b", args);',
            "retentionPeriod",
        ],
    };
    for (const [title, [body, part]] of Object.entries(left))
        it(`is left where it ${title}`, () => assertLeaves("ts", body, part, /shared|another statement|not certain/));

    it("is edited where other statements touch only other keys", async () => {
        const program = (args) => `const args = ${args};\nif (prod) args.port = 1;\n${service("args")}`;
        await assertFixes("ts", program("{}"), program(`{ ${PIN} }`));
        const { files } = await fix(
            go(
                '\targs := &compute.BackendServiceArgs{}\n\targs.Name = name\n\tcompute.NewBackendService(ctx, "b", args)',
            ),
        );
        assert.match(files["main.go"], /BackendServiceArgs\{LoadBalancingScheme: pulumi\.String\("EXTERNAL"\)\}/);
    });

    it("gets a pin before its spreads, on a line of its own", () =>
        assertFixes(
            "ts",
            `export const base = {};\n${service("{ // why\n    ...base,\n}")}`,
            `export const base = {};\n${service(`{ // why\n    ${PIN},\n    ...base,\n}`)}`,
        ));

    it("gets a keyword in Python only where no other code can reach `**`", async () => {
        const call = (more) => `gcp.compute.BackendService("b", **common${more})\n`;
        const pin = ', load_balancing_scheme="EXTERNAL"';
        await assertFixes("py", `common = {}\n${call("")}${call("")}`, `common = {}\n${call(pin)}${call(pin)}`);
        const before = { ...py(`from shared import common\n${call("")}`), "shared.py": "common = {}\n" };
        assert.deepEqual((await fix(before)).files, before);
    });

    it("keeps a key that a spread beside it could bring back", async () => {
        const program = (key) => `export const base = {};\n${member(`{ ...base, ${key}: "a" }`)}`;
        await assertFixes("ts", program("instance"), program("instanceName"));
        await assertLeaves("ts", `${program("instance")}patch("instance");`, "instance", /same key twice/);
        await assertLeaves("ts", member('{ instance: "a", ...{ instance: "b" } }'), "instance", /same key twice/);
    });
});

describe("a value with an effect", () => {
    for (const value of ['"n" + i++', '(i = 5, "x")', '(i = "x")', "await later", "tag`x`", `\`'\${i--}'\``, "f()"])
        it(`is not deleted: ${value}`, () =>
            assertLeaves("ts", `let i;\nlog(i, i);\n${membership(value)}`, "description", /runs code/));

    it("is not deleted where it is another resource's output", () =>
        assertLeaves(
            "ts",
            `export const t = new gcp.pubsub.Topic("t");\nlog(t);\n${membership("t.id")}`,
            "description",
            /depend on another/,
        ));

    it("is not deleted where a getter gives it", async () => {
        for (const holder of [
            "const it = { get text() { return f(); } };",
            "const it = new (class { get text() { return f(); } })();",
        ])
            await assertLeaves("ts", `${holder}\nlog(it);\n${membership("it.text")}`, "description", /runs code/);
    });

    it("is converted, and not overwritten, where it is assigned on the way", async () => {
        const bucket = (value) =>
            `const o = {};\nnew gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: ${value} } });`;
        await assertFixes("ts", bucket("(o.seconds = 1)"), bucket("String((o.seconds = 1))"));
    });

    it("is not overwritten", () =>
        assertLeaves(
            "ts",
            'new gcp.sql.DatabaseInstance("d", { settings: { ipConfiguration: { requireSsl: (ssl = false) } } });',
            "requireSsl",
            /not written out|not known/,
        ));

    it("is told from text that only looks like one", () =>
        assertFixes("ts", membership('"await a = b++"'), 'new gcp.gkehub.Membership("m", {});\n'));
});

describe("a name that the file uses for something else", () => {
    it("is not written", async () => {
        const bucket = 'gcp.storage.Bucket("b", retention_policy={"retention_period": 6 * 10})';
        await assertLeaves("py", `def make(str):\n    ${bucket}`, "retentionPeriod", /uses for something else/);
        await assertLeaves(
            "ts",
            'const String = 1;\nnew gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: 6 * 10 } });',
            "retentionPeriod",
            /uses for something else/,
        );
        const before = go('\tpulumi := 1\n\tcompute.NewBackendService(ctx, "b", &compute.BackendServiceArgs{})');
        assert.deepEqual((await fix(before)).files, before);
    });
});

describe("the parts of a load balancer", () => {
    it("are pinned together", () =>
        assertFixes("ts", service("{}") + rule("{}"), service(`{ ${PIN} }`) + rule(`{ ${PIN} }`)));

    it("get no pin while one cannot", () =>
        assertLeaves(
            "ts",
            service("{}", "{ transforms: [f] }") + rule("{}"),
            `GlobalForwardingRule.${SCHEME}`,
            /other parts of the same load balancer/,
        ));

    it("get no answer that would make them differ", () =>
        assertLeaves("ts", service("{}") + rule("{}"), SCHEME, /would get another value/, {
            from: "9.20.0",
            decide: [`*.BackendService.${SCHEME}=new`],
        }));
});

describe("an input that forces replacement", () => {
    // No shipped note sets such a value, but one that a user adds can.
    it("gets no other value from a note", async () => {
        const note = dataset.notes.all.find(
            (each) => each.resource === "bigquery.Dataset" && each.path === "datasetId",
        );
        const shipped = note.edit;
        note.edit = { value: "other" };
        const program = `new gcp.bigquery.Dataset("d", ${JSON.stringify(note.trigger.inputs)});`;
        await assertLeaves("ts", program, "datasetId", /would replace/, { from: "7.0.0" }).finally(() => {
            note.edit = shipped;
        });
    });

    it("gets no other value from an answer", () =>
        assertLeaves("ts", 'new gcp.container.Cluster("c", {});', "networkingMode", /would replace/, {
            from: "6.67.0",
            to: "7.38.0",
            decide: ["*.networkingMode=new"],
            states: [stateOf("dev", [["gcp:container/cluster:Cluster", "c", { networkingMode: "ROUTES" }]], "6.67.0")],
        }));
});

describe("a finding with an edit", () => {
    it("gets none while it is only possible", () =>
        assertLeaves("ts", service(`{ ${SCHEME}: isProd ? "INTERNAL" : undefined }`), SCHEME, /not certain/));

    it("gets none where a later release lifts it", () =>
        assertLeaves("ts", service("{ circuitBreakers: {} }"), "circuitBreakers", /9\.35\.0 needs no edit/, {
            from: "7.0.0",
            to: "7.38.0",
        }));

    it("waits for the bump where a note says so", () => {
        const table = 'new gcp.bigquery.Table("t", { allowResourceTagsOnDeletion: true });';
        return assertFixes("ts", table, table, { bump: false });
    });
});

describe("a default that conflicts with another input", () => {
    const repository = (docker) =>
        `new gcp.artifactregistry.Repository("r", { remoteRepositoryConfig: { dockerRepository: ${docker} } });\n`;
    const programs = {
        "a spread that other code can reach": `export const more = {};\n${repository("{ ...more }")}`,
        "another caller": `function make(customRepository) { ${repository("{ customRepository }")} }\nmake();\nmake({ uri });`,
    };
    for (const [title, program] of Object.entries(programs))
        it(`is not written where ${title} may set that input`, () =>
            assertLeaves("ts", program, "publicRepository", /conflicts|refuses it beside/, { from: "8.41.1" }));
});
