const assert = require("node:assert/strict");
const { assertFixes, fix, ts } = require("../support/source-programs");

const service = (args) => `new gcp.compute.BackendService("b", ${args});\n`;
const ports = (value) =>
    `new gcp.cloudrunv2.Service("s", {\n  template: { containers: [{\n    ports: ${value},\n  }] },\n});\n`;
const bucket = (value) => `new gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: ${value} } });\n`;
const membership = (args) => `new gcp.gkehub.Membership("m", ${args});\n`;
const PIN = 'loadBalancingScheme: "EXTERNAL"';

describe("fix in TypeScript", () => {
    const cases = {
        "pins a default on a line of its own": [
            service("{\n\tport: 1, // why\n}"),
            service(`{\n\tport: 1, // why\n\t${PIN},\n}`),
        ],
        "adds no trailing comma where there was none": [
            service("{\n  port: 1 // why\n}"),
            service(`{\n  port: 1, // why\n  ${PIN}\n}`),
        ],
        "pins inside one line": [service("{ port: 1 }"), service(`{ port: 1, ${PIN} }`)],
        "pins a key that is set to undefined": [service("{ loadBalancingScheme: undefined }"), service(`{ ${PIN} }`)],
        "pins in an empty object": [service("{}"), service(`{ ${PIN} }`)],
        "pins in a call with no inputs": [
            'new gcp.compute.BackendService("b");',
            `new gcp.compute.BackendService("b", { ${PIN} });`,
        ],
        "keeps the object's quotes": [
            service("{ 'name': 'a' }"),
            service("{ 'name': 'a', 'loadBalancingScheme': 'EXTERNAL' }"),
        ],
        "keeps CRLF": [service("{\r\n  port: 1,\r\n}"), service(`{\r\n  port: 1,\r\n  ${PIN},\r\n}`)],
        "counts characters outside ASCII": [service('{ name: "é😀" }'), service(`{ name: "é😀", ${PIN} }`)],
        "pins beside a spread that it can read": [
            `export const base = { port: 1 };\n${service("{ ...base }")}`,
            `export const base = { port: 1 };\n${service(`{ ${PIN}, ...base }`)}`,
        ],
        "edits a constant that has one user": [
            `const args = { port: 1 };\n${service("args")}`,
            `const args = { port: 1, ${PIN} };\n${service("args")}`,
        ],
        "edits a helper that has one caller": [
            `const args = (port) => ({ port });\n${service("args(1)")}`,
            `const args = (port) => ({ port, ${PIN} });\n${service("args(1)")}`,
        ],
        "sets a newly required input": [
            service(`{ ${PIN}, iap: { oauth2ClientId: "a" } }`),
            service(`{ ${PIN}, iap: { oauth2ClientId: "a", enabled: true } }`),
        ],
        "unwraps a list": [ports("[{ containerPort: 80 }]"), ports("{ containerPort: 80 }")],
        "unwraps a list over several lines": [
            ports("[\n      {\n        name: 'a', // h2\n      },\n    ]"),
            ports("{\n      name: 'a', // h2\n    }"),
        ],
        "keeps a comment in a list that it unwraps": [
            ports("[ /* web */ { name: 'a' }, ]"),
            ports(" /* web */ { name: 'a' } "),
        ],
        "unwraps a constant that has one user": [
            `const all = [{}];\n${ports("all")}`,
            `const all = {};\n${ports("all")}`,
        ],
        "unwraps one branch": [ports("flag ? [{}] : undefined"), ports("flag ? {} : undefined")],
        "pins inside a cast": [
            service("{} as gcp.compute.BackendServiceArgs"),
            service(`{ ${PIN} } as gcp.compute.BackendServiceArgs`),
        ],
        "renames the type of a cast": [
            ports("[{} satisfies gcp.types.input.cloudrunv2.ServiceTemplateContainerPort]"),
            ports("{} satisfies gcp.types.input.cloudrunv2.ServiceTemplateContainerPorts"),
        ],
        "retypes a shorthand key": [
            'const retentionPeriod = 1;\nnew gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod } });',
            'const retentionPeriod = 1;\nnew gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: String(retentionPeriod) } });',
        ],
        "retypes a number": [bucket("3_600"), bucket('"3600"')],
        "retypes a product": [bucket("60 * 60"), bucket("String(60 * 60)")],
        "retypes a shared constant where it is used": [
            `export const HOUR = 3600;\n${bucket("HOUR")}`,
            `export const HOUR = 3600;\n${bucket("String(HOUR)")}`,
        ],
        "removes a line": [
            membership('{\n  description: "a",\n  membershipId: "m",\n}'),
            membership('{\n  membershipId: "m",\n}'),
        ],
        "keeps the comment of a line that it removes": [
            membership('{\n  description: "a", // why\n  membershipId: "m",\n}'),
            membership('{\n  // why\n  membershipId: "m",\n}'),
        ],
        "removes the first key of a line": [
            membership('{ description: "a", membershipId: "m" }'),
            membership('{ membershipId: "m" }'),
        ],
        "removes the last key of a line": [
            membership('{ membershipId: "m", description: "a" }'),
            membership('{ membershipId: "m" }'),
        ],
        "renames a shorthand key": [
            'const instance = "i";\nnew gcp.bigtable.TableIamMember("m", { instance });',
            'const instance = "i";\nnew gcp.bigtable.TableIamMember("m", { instanceName: instance });',
        ],
        "moves an input into a block": [
            'new gcp.alloydb.Cluster("c", { network: net.id });',
            'new gcp.alloydb.Cluster("c", { networkConfig: { network: net.id } });',
        ],
        "renames and unwraps at once": [
            'new gcp.gkeonprem.VMwareCluster("c", { vcenters: [{ folder: "f" }] });',
            'new gcp.gkeonprem.VMwareCluster("c", { vcenter: { folder: "f" } });',
        ],
        "drops the index of a read": [
            "export const port = (s: gcp.cloudrunv2.Service) => s.template.apply((t) => t.containers![0].ports[0].name);",
            "export const port = (s: gcp.cloudrunv2.Service) => s.template.apply((t) => t.containers![0].ports.name);",
        ],
        "renames a type": [
            "let p: gcp.types.input.cloudrunv2.ServiceTemplateContainerPort;",
            "let p: gcp.types.input.cloudrunv2.ServiceTemplateContainerPorts;",
        ],
    };
    for (const [title, [before, after]] of Object.entries(cases)) it(title, () => assertFixes("ts", before, after));

    it("counts a list as mended though it cannot read the item", async () => {
        const { findings } = await assertFixes("ts", ports("[load()]"), ports("load()"));
        assert.deepEqual(
            findings.filter(({ id }) => id.startsWith("shape-changed")),
            [],
        );
    });

    it("wraps an object", () => {
        const pool = (value) =>
            `new gcp.cloudrunv2.WorkerPool("w", { template: { containers: [{ startupProbe: { httpGet: { httpHeaders: ${value} } } }] } });`;
        return assertFixes("ts", pool('{ name: "a" }'), pool('[{ name: "a" }]'), { from: "9.20.0" });
    });

    it("gives a value the spelling that a note asks for", () => {
        const version = (value) =>
            `new gcp.secretmanager.SecretVersion("v", { secretDataWo: text, secretDataWoVersion: ${value} });`;
        return assertFixes("ts", version("0") + version("2"), version('""') + version('"2"'), { from: "9.20.0" });
    });

    it("makes only the edits that work today without --bump", async () => {
        const { files } = await fix(ts(service("{}") + bucket("1")), { bump: false });
        assert.deepEqual(files, ts(service(`{ ${PIN} }`) + bucket("1")));
    });

    it("edits JavaScript that uses require", async () => {
        const program = (args) =>
            `\uFEFFconst { compute } = require('@pulumi/gcp');\nnew compute.BackendService('b', ${args});\n`;
        const { files } = await fix({ ...ts(""), "other.js": program("{}") });
        assert.equal(files["other.js"], program("{ loadBalancingScheme: 'EXTERNAL' }"));
    });
});
