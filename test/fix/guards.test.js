const assert = require("node:assert/strict");
const { assertFixes, assertLeaves, fix, stateOf, ts, sharedByTwo } = require("../support/source-programs");

const service = (args) => `new gcp.compute.BackendService("b", ${args});\n`;
const SCHEME = "loadBalancingScheme";

describe("what fix leaves to a person", () => {
    const cases = {
        "a literal that two calls share": [`const args = {};\n${service("args")}${service("args")}`, SCHEME, /shared/],
        "a literal that is exported": [`export const args = {};\n${service("args")}`, SCHEME, /shared/],
        "a helper with two callers": [
            `const args = () => ({});\n${service("args()")}${service("args()")}`,
            SCHEME,
            /shared/,
        ],
        "a key in a shared spread": [
            'export const base = { description: "a" };\nnew gcp.gkehub.Membership("m", { ...base });',
            "description",
            /shared/,
        ],
        "a key that overrides a spread's": [
            'export const base = { description: "a" };\nnew gcp.gkehub.Membership("m", { ...base, description: "b" });',
            "description",
            /same key twice/,
        ],
        "a literal with the program's own type": [
            `interface Own {}\nconst args: Own = {};\n${service("args")}`,
            SCHEME,
            /type that the program declares/,
        ],
        "an object with a spread that it cannot read": [service("{ ...load() }"), SCHEME, /not certain|may set it/],
        "an object that other code can change": [
            `const args = {};\nadjust(args);\n${service("args")}`,
            SCHEME,
            /not certain|may change/,
        ],
        "a value that creates a resource": [
            'new gcp.gkehub.Membership("m", { description: new Thing().id });',
            "description",
            /runs code/,
        ],
        "a removed input whose loss changes behavior": [
            'new gcp.container.Cluster("c", { enableBinaryAuthorization: load() });',
            "enableBinaryAuthorization",
            /not known/,
            { from: "6.67.0", bump: false },
        ],
        "a pin that would turn a deletion guard off": [
            'new gcp.securesourcemanager.Instance("i", {});',
            "default-changed",
            /your decision/,
            { from: "8.41.1" },
        ],
        "a move that would turn a deletion guard off": [
            'new gcp.organizations.Project("p", { skipDelete: false });',
            "skipDelete",
            /delete the resource/,
        ],
        "a new deletion guard": ['new gcp.cloudrunv2.Job("j", {});', "deletionProtection", /your decision/],
        "a value that forces replacement and cannot be read": [
            'new gcp.secretmanager.SecretVersion("v", { secretDataWoVersion: load() + 1 });',
            "WoVersion",
            /not known/,
            { from: "9.20.0" },
        ],
        "a secret": [
            'new gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: pulumi.secret(1) } });',
            "retentionPeriod",
            /not written out/,
        ],
        "a list of two items": [
            'new gcp.cloudrunv2.Service("s", { template: { containers: [{ ports: [{}, {}] }] } });',
            "ports",
            /one item/,
        ],
        "a list that is declared as one": [
            'const ports: object[] = [{}];\nnew gcp.cloudrunv2.Service("s", { template: { containers: [{ ports }] } });',
            "ports",
            /type that the program declares/,
        ],
        "a list that two containers share": [
            'const ports = [{}];\nnew gcp.cloudrunv2.Service("s", { template: { containers: [{ ports }, { ports }] } });',
            "ports",
            /shared/,
        ],
        "a successor that is set already": [
            'new gcp.alloydb.Cluster("c", { network: "a", networkConfig: {} });',
            "Cluster.network",
            /set as well/,
        ],
        "a block whose keys do not fit the target": [
            'new gcp.container.Cluster("c", { networkingMode: "ROUTES", monitoringConfig: { advancedDatapathObservabilityConfigs: [{ enableMetrics: true }] } });',
            "input-renamed",
            /enableRelay/,
        ],
        "a removal that needs a second one": [
            'new gcp.storage.Bucket("b", { lifecycleRules: [{ condition: { noAge: true, age: 3 } }] });',
            "noAge",
            /`age`/,
        ],
    };
    for (const [title, [body, part, reason, flags]] of Object.entries(cases))
        it(title, () => assertLeaves("ts", body, part, reason, flags));

    it("does not edit what is exempted", async () => {
        const { folderWith } = require("../support/source-programs");
        const exemptions = [{ id: "default-changed:*", urn: "*::b", reason: "wanted" }];
        const config = `${folderWith({ "c.json": JSON.stringify({ settings: { exemptions } }) })}/c.json`;
        await assertFixes("ts", service("{}"), service("{}"), { config });
    });

    it("edits nothing, and keeps the manifest, where the version is a guess", async () => {
        const before = ts(service("{}"), "latest");
        const { files, result, held } = await fix(before, { from: undefined });
        assert.deepEqual(files, before);
        assert.equal(result.exitCode, 2);
        assert.match(held[0].causes.map(({ reason }) => reason).join(), /not known/);
    });

    it("keeps a workspace's version while one of its projects cannot be read", async () => {
        const { "Pulumi.yaml": project, "index.ts": code } = ts("");
        const manifest = JSON.stringify({ workspaces: ["*"], dependencies: { "@pulumi/gcp": "7.38.0" } });
        const before = {
            "package.json": manifest,
            "a/Pulumi.yaml": project,
            "a/index.ts": code,
            "b/Pulumi.yaml": project,
            "b/index.ts": code,
        };
        assert.match((await fix(before)).files["package.json"], /10\.1\.0/);
        assert.equal(
            (await fix({ ...before, "b/bad.ts": `${code}new gcp.pubsub.Topic((` })).files["package.json"],
            manifest,
        );
    });

    it("leaves a file that two projects share", async () => {
        const before = sharedByTwo(ts(service("{}")));
        assert.deepEqual((await fix(before)).files, before);
    });
});

describe("a default that differs by stack or by age", () => {
    const cluster = (args) => `new gcp.container.Cluster("c", { ${args} });`;
    const saved = (stack, networkingMode) =>
        stateOf(stack, [["gcp:container/cluster:Cluster", "c", { networkingMode }]], "6.67.0");
    const flags = (...states) => ({ from: "6.67.0", to: "7.38.0", states });

    it("is left without state", () =>
        assertLeaves("ts", cluster("name: n"), "networkingMode", /--state|not certain/, flags()));

    it("is pinned where every stack has the same value", () =>
        assertFixes(
            "ts",
            cluster("name: n"),
            cluster('name: n, networkingMode: "ROUTES"'),
            flags(saved("dev", "ROUTES"), saved("prod", "ROUTES")),
        ));

    it("is left where stacks differ", () =>
        assertLeaves(
            "ts",
            cluster("name: n"),
            "networkingMode",
            /another value/,
            flags(saved("dev", "ROUTES"), saved("prod", "VPC_NATIVE")),
        ));

    it("is left where a stack has no state", async () => {
        const before = { ...ts(cluster("name: n"), "6.67.0"), "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "" };
        const { files } = await fix(before, flags(saved("dev", "ROUTES")));
        assert.equal(files["index.ts"], before["index.ts"]);
    });

    it("is left where a range allows the new default already, unless --from says which release runs", async () => {
        const programAfter = async (range, from) =>
            (await fix(ts(service("{}"), range), { bump: false, from })).files["index.ts"];
        assert.doesNotMatch(await programAfter(">=8.0.0"), /EXTERNAL/);
        assert.match(await programAfter(">=8.0.0", "9.20.0"), /EXTERNAL/);
        assert.match(await programAfter("^8.0.0"), /EXTERNAL/);
    });

    it("takes from state no text that the dataset does not know", () => {
        const states = [stateOf("dev", [["gcp:bigquery/dataset:Dataset", "d", { defaultCollation: "hunter2" }]])];
        return assertLeaves("ts", 'new gcp.bigquery.Dataset("d", {});', "defaultCollation", /your decision/, {
            states,
        });
    });

    it("is not pinned against what state holds", () => {
        const states = ["EXTERNAL", "INTERNAL_MANAGED"].map((scheme) =>
            stateOf(scheme, [["gcp:compute/backendService:BackendService", "b", { [SCHEME]: scheme }]]),
        );
        return assertLeaves("ts", service("{}"), SCHEME, /another value/, { states });
    });
});
