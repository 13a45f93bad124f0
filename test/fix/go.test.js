const assert = require("node:assert/strict");
const { assertLeaves, fix, go } = require("../support/source-programs");

const call = (module, type, fields) => `\t${module}.New${type}(ctx, "x", &${module}.${type}Args{${fields}})`;
const service = (fields) => call("compute", "BackendService", fields);
const container = (fields) =>
    call(
        "cloudrunv2",
        "Service",
        `Template: &cloudrunv2.ServiceTemplateArgs{Containers: cloudrunv2.ServiceTemplateContainerArray{&cloudrunv2.ServiceTemplateContainerArgs{\n${fields}\n}}}`,
    );
const PIN = 'LoadBalancingScheme: pulumi.String("EXTERNAL")';

/** The cases are written compactly, so the expected text is formatted first. */
async function assertFixes(before, after, { from, bump = true } = {}) {
    const { format } = await import("@wasm-fmt/gofmt");
    const { files } = await fix(go(before, from), { bump });
    assert.equal(files["main.go"], format(go(after, bump ? "10.1.0" : from)["main.go"]));
}

describe("fix in Go", () => {
    const cases = {
        "pins on a line of its own": [
            service('\n\t\tName: pulumi.String("a"), // why\n\t'),
            service(`\n\t\tName: pulumi.String("a"), // why\n\t\t${PIN},\n\t`),
        ],
        "pins in an empty struct": [service(""), service(PIN)],
        "pins in an empty struct over two lines": [service("\n\t"), service(`${PIN},\n\t`)],
        "sets a boolean": [
            service(`${PIN}, Iap: &compute.BackendServiceIapArgs{}`),
            service(`${PIN}, Iap: &compute.BackendServiceIapArgs{Enabled: pulumi.Bool(true)}`),
        ],
        "retypes a number": [
            call(
                "storage",
                "Bucket",
                "RetentionPolicy: &storage.BucketRetentionPolicyArgs{RetentionPeriod: pulumi.Int(60)}",
            ),
            call(
                "storage",
                "Bucket",
                'RetentionPolicy: &storage.BucketRetentionPolicyArgs{RetentionPeriod: pulumi.String("60")}',
            ),
        ],
        "unwraps a list and renames its type": [
            container(
                '\tPorts: cloudrunv2.ServiceTemplateContainerPortArray{\n\t\t&cloudrunv2.ServiceTemplateContainerPortArgs{\n\t\t\tName: pulumi.String("a"),\n\t\t},\n\t},',
            ),
            container('\tPorts: &cloudrunv2.ServiceTemplateContainerPortsArgs{\n\t\tName: pulumi.String("a"),\n\t},'),
        ],
        "renames a field": [
            call("bigtable", "TableIamMember", "Instance: name"),
            call("bigtable", "TableIamMember", "InstanceName: name"),
        ],
        "moves a field into a struct": [
            call("alloydb", "Cluster", "Network: id"),
            call("alloydb", "Cluster", "NetworkConfig: &alloydb.ClusterNetworkConfigArgs{Network: id}"),
        ],
        "removes a field": [
            call("gkehub", "Membership", '\n\t\tDescription: pulumi.String("a"),\n\t'),
            call("gkehub", "Membership", "\n\t"),
        ],
    };
    for (const [title, [before, after]] of Object.entries(cases)) it(title, () => assertFixes(before, after));

    it("lines the fields up as gofmt does, and keeps Windows line ends and a byte-order mark", async () => {
        const windows = (fields) => `\uFEFF${go(service(`\n${fields}\t`))["main.go"].replaceAll("\n", "\r\n")}`;
        const { files } = await fix({ ...go(""), "main.go": windows("\t\tName: name,\n") }, { bump: false });
        assert.equal(files["main.go"], windows(`\t\tName:                name,\n\t\t${PIN},\n`));
    });

    it("wraps a struct", () => {
        const pool = (value) =>
            call(
                "cloudrunv2",
                "WorkerPool",
                `Template: &T{Containers: C{&D{StartupProbe: &P{HttpGet: &cloudrunv2.WorkerPoolTemplateContainerStartupProbeHttpGetArgs{HttpHeaders: ${value}}}}}}`,
            );
        const type = "cloudrunv2.WorkerPoolTemplateContainerStartupProbeHttpGetHttpHeader";
        return assertFixes(pool(`&${type}sArgs{Name: n}`), pool(`${type}Array{&${type}Args{Name: n}}`), {
            from: "9.20.0",
        });
    });

    it("keeps a field that is a variable's last use", () =>
        assertLeaves(
            "go",
            `\ttext := pulumi.String("a")\n${call("gkehub", "Membership", "Description: text")}`,
            "description",
            /last use/,
            { bump: false },
        ));

    it("keeps one of two fields that are a variable's only uses", () => {
        const [used, bare] = ["Description: text", ""].map((fields) => `\n${call("gkehub", "Membership", fields)}`);
        return assertFixes(`text := load()${used}${used}`, `text := load()${bare}${used}`, { bump: false });
    });

    it("uses the file's own name for Pulumi's package, and moves go.mod with the imports", async () => {
        const before = go(service(""));
        before["main.go"] = before["main.go"].replace('"github.com/pulumi/pulumi/', 'p "github.com/pulumi/pulumi/');
        const { files } = await fix(before);
        assert.match(files["main.go"], /sdk\/v10\/go\/gcp\/compute[\s\S]*LoadBalancingScheme: p\.String\("EXTERNAL"\)/);
        assert.match(files["go.mod"], /sdk\/v10 v10\.1\.0/);
    });
});
