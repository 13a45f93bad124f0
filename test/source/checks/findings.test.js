const assert = require("node:assert/strict");
const { check, findings, go, py, stateOf, ts, yaml } = require("../../support/source-programs");

const only = async (files, part, flags) => {
    const found = await findings(files, part, flags);
    assert.equal(found.length, 1, JSON.stringify(found));
    return found[0];
};
const reference = (text) => `$\u007b${text}}`;

describe("check", () => {
    it("points at the property, or at the call where it is missing", async () => {
        const files = ts(
            '\nconst m = new gcp.gkehub.Membership("m", {\n  description: "a",\n});\n  new gcp.compute.BackendService("b", {\n});',
        );
        const [removed, unset] = [await only(files, "description"), await only(files, "loadBalancingScheme")];
        assert.deepEqual([removed.at.line, removed.at.column, unset.at.line, unset.at.column], [4, 3, 6, 3]);
    });

    it("gives each item of a list its own finding", async () => {
        const files = ts(
            'new gcp.storage.Bucket("b", { lifecycleRules: [\n{ condition: { noAge: true } },\n{ condition: {} },\n{ condition: { noAge: true } }] });',
        );
        const found = await findings(files, "noAge");
        assert.deepEqual(
            found.map(({ place, at }) => `${place} ${at.line}`),
            ["lifecycleRules[0].condition.noAge 3", "lifecycleRules[2].condition.noAge 5"],
        );
    });

    it("checks inside a block that may be missing, and takes no missing value for a set one", async () => {
        const service = (args) => ts(`new gcp.compute.BackendService("b", { ${args} });`);
        assert.equal((await only(service("iap: flag ? {} : undefined"), "iap.enabled")).certain, true);
        assert.deepEqual(await findings(service("iap: undefined"), "iap."), []);
        assert.deepEqual(
            await findings(
                ts('new gcp.cloudrunv2.Service("s", { template: { containers: [{ ports: undefined }] } });'),
                "ports",
            ),
            [],
        );
    });

    it("spells names as the language does", async () => {
        const python = await only(py('gcp.bigtable.TableIamMember("m", instance="a")'), "input-removed");
        assert.match(python.message, /`instance_name`/);
        const golang = await only(go('compute.NewBackendService(ctx, "b", nil)'), "loadBalancingScheme");
        assert.match(golang.message, /`LoadBalancingScheme`/);
    });

    it("finds a removed function in each language and form", async () => {
        const programs = [
            ts("gcp.tpu.getTensorflowVersionsOutput({});"),
            py("gcp.tpu.get_tensorflow_versions()"),
            go("tpu.GetTensorflowVersions(ctx, nil)"),
            yaml("variables:\n  v:\n    fn::invoke:\n      function: gcp:tpu:getTensorflowVersions\n"),
            yaml("variables:\n  v:\n    fn::gcp:tpu:getTensorflowVersions: {}\n"),
        ];
        for (const files of programs) await only(files, "function-removed:tpu.getTensorflowVersions");
    });

    it("finds a removed argument and a removed result, only where they are used", async () => {
        const key = (args) => ts(`gcp.serviceaccount.getAccountKey({ name: "a"${args} });`);
        await only(key(', project: "p"'), "argument-removed:serviceaccount.getAccountKey.project");
        assert.deepEqual(await findings(key(""), "argument-"), []);
        await only(
            ts("gcp.organizations.getProject({}).then(({ skipDelete }) => skipDelete);"),
            "result-removed:organizations.getProject.skipDelete",
        );
        await only(
            py("gcp.organizations.get_project().skip_delete"),
            "result-removed:organizations.getProject.skipDelete",
        );
        assert.deepEqual(await findings(py("gcp.organizations.get_project().number"), "result-"), []);
    });

    it("finds each way to read a removed output", async () => {
        const made = 'new gcp.gkehub.Membership("m", {})';
        const programs = [
            ts(`export const text = ${made}.description;`),
            ts('gcp.gkehub.Membership.get("m", "id").description;'),
            ts("function f(args: { m: pulumi.Input<gcp.gkehub.Membership> }) { return args.m.description; }"),
            ts(`class C { m; constructor() { this.m = ${made}; } }\nnew C().m.description;`),
            ts(`pulumi.all([${made}]).apply(([m]) => m.description);`),
            { ...ts(`export const m = ${made};`), "b.ts": 'import { m } from "./index";\nm.description;' },
            py('m = gcp.gkehub.Membership("m")\nf"{m.description}"'),
            py('class C:\n    def __init__(self):\n        self.m = gcp.gkehub.Membership("m")\nC().m.description'),
            go('m, err := gkehub.GetMembership(ctx, "m", id, nil)\nctx.Export("a", m.Description)'),
            yaml(
                `resources:\n  m:\n    type: gcp:gkehub:Membership\noutputs:\n  a: is ${reference("m.description")}\n`,
            ),
        ];
        for (const files of programs) await only(files, "output-removed:gkehub.Membership.description");
    });

    it("is sure of a retyped output only where the read cannot work", async () => {
        const read = (rest) =>
            ts(`declare const s: gcp.cloudrunv2.Service; (s as gcp.cloudrunv2.Service).template.containers[0]${rest};`);
        assert.equal((await only(read(".ports[0].name"), "output-retyped")).certain, true);
        assert.equal((await only(read(".ports"), "output-retyped")).certain, false);
        assert.deepEqual(await findings(read(".ports.name"), "output-retyped"), []);
    });

    it("reports a list that becomes a set only where it is read by index", async () => {
        const service =
            'const s = new gcp.cloudrunv2.Service("s", { template: { containers: [{ envs: [{ name: "a" }, { name: "b" }] }] } });';
        assert.deepEqual(await findings(ts(service), "became-unordered"), []);
        const found = await only(ts(`${service}\ns.template.containers[0].envs[1].value;`), "became-unordered");
        assert.deepEqual([found.action, found.at.line], ["decide", 3]);
    });

    it("asks of `.get()` only that the class exists", async () => {
        await only(ts('gcp.iap.Brand.get("b", "id");'), "resource-removed:iap.Brand");
        assert.deepEqual(await findings(ts('gcp.compute.BackendService.get("b", "id");'), "BackendService"), []);
    });

    it("finds a removed class that is only a type", () =>
        only(ts("let brand: gcp.iap.Brand;"), "resource-removed:iap.Brand"));

    it("checks the provider's config in each stack file", async () => {
        const found = await only(
            { ...ts(""), "Pulumi.dev.yaml": "config:\n  gcp:project: p\n  gcp:tpuCustomEndpoint: e\n" },
            "tpuCustomEndpoint",
        );
        assert.match(`${found.at.file}:${found.at.line}`, /Pulumi\.dev\.yaml:3$/);
    });

    it("checks code that projects share, once", async () => {
        const {
            "Pulumi.yaml": project,
            "package.json": manifest,
            "index.ts": code,
        } = ts('new gcp.iap.Brand("b", {});');
        const user = 'import "../shared/brand";';
        const files = {
            "package.json": manifest,
            "a/Pulumi.yaml": project,
            "a/index.ts": user,
            "b/Pulumi.yaml": project,
            "b/index.ts": user,
            "shared/brand.ts": code,
        };
        assert.match((await only(files, "resource-removed")).at.file, /shared\/brand\.ts$/);
    });

    it("finds what the target lacks, whichever release the check starts from", async () => {
        const programs = {
            "input-removed:compute.Subnetwork.enableFlowLogs":
                'new gcp.compute.Subnetwork("a", { network: "n", enableFlowLogs: true });',
            "resource-removed:iap.Brand": 'new gcp.iap.Brand("b", { applicationTitle: "a", supportEmail: "a" });',
            "function-removed:tpu.getTensorflowVersions": "gcp.tpu.getTensorflowVersions({});",
        };
        for (const [id, body] of Object.entries(programs)) {
            for (const version of ["^8.0.0", "8.0.0", "10.1.0"]) {
                const { exitCode, findings: all } = await check(ts(body, version));
                assert.deepEqual(
                    [exitCode, all.filter((each) => each.id === id).length],
                    [1, 1],
                    `${id} on ${version}`,
                );
            }
        }
    });

    it("reports a type that changed earlier only for a program that is on the target", async () => {
        const bucket = (period, version) =>
            ts(
                `new gcp.storage.Bucket("b", { location: "EU", retentionPolicy: { retentionPeriod: ${period} } });`,
                version,
            );
        const count = async (files, to) => (await findings(files, "retentionPeriod", { to })).length;
        assert.equal(await count(bucket("3600", "9.20.0"), "9.20.0"), 1);
        assert.equal(await count(bucket('"3600"', "9.20.0"), "9.20.0"), 0);
        assert.equal(await count(bucket("3600", "9.20.0"), "10.1.0"), 0);
    });

    it("knows a resource that arrives inside the version range", async () => {
        const { findings: all } = await check(ts('new gcp.lustre.Instance("a", args);', "^8.0.0"));
        assert.deepEqual(
            all.filter(({ id }) => id.startsWith("unknown-resource")),
            [],
        );
    });

    it("says what it could not check", async () => {
        const outside = await check(ts('import "../elsewhere"; new gcp.pubsub.Schema("s");'));
        assert.match(outside.skipped[0].reason, /outside the given folder/);
        assert.equal(outside.projects[0].status, "not-fully-checked");
        const unknown = await check(ts('new gcp.compute.Teleporter("t");'));
        assert.deepEqual(
            [unknown.exitCode, unknown.findings.some(({ id }) => id === "unknown-resource:compute.Teleporter")],
            [2, true],
        );
        const programs = {
            dotnet: { "Program.cs": "using Pulumi.Gcp;" },
            java: { "App.java": "import com.pulumi.gcp.*;" },
        };
        for (const [runtime, files] of Object.entries(programs)) {
            const project = { "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` };
            assert.equal((await check(project)).exitCode, 0);
            const { exitCode, findings: all } = await check({ ...project, ...files });
            assert.equal(exitCode, 2);
            assert.match(all[0].message, /not read.*policy pack/);
        }
    });

    it("calls a program ready that has nothing to change", async () => {
        const { exitCode, projects } = await check(ts('new gcp.pubsub.Schema("s", { type: "AVRO" });', "9.20.0"));
        assert.deepEqual([exitCode, projects[0].status], [0, "ready"]);
    });

    it("lets saved state confirm or drop a possible finding", async () => {
        const certainties = async (...outputs) => {
            const states = outputs.map((each, index) =>
                stateOf(`s${index}`, [["gcp:bigquery/dataset:Dataset", "d", each]]),
            );
            const found = await findings(ts('new gcp.bigquery.Dataset("d", {});'), "defaultCollation", { states });
            return found.map(({ certain }) => certain);
        };
        assert.deepEqual(await certainties(), [false]);
        assert.deepEqual(await certainties({ defaultCollation: "" }), []);
        assert.deepEqual(await certainties({ defaultCollation: "" }, { defaultCollation: "und:ci" }), [true]);
    });

    it("clears the outputs of saved resources that the program does not read", async () => {
        const states = [stateOf("dev", [["gcp:gkehub/membership:Membership", "m", {}]])];
        const unread = async (rest) =>
            (await check(ts(`new gcp.gkehub.Membership("m", {})${rest};`), { states })).projects[0].unreadOutputs;
        assert.deepEqual(await unread(""), ["output-removed:gkehub.Membership.description"]);
        assert.deepEqual(await unread(".description"), []);
    });
});
