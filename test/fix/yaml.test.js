const assert = require("node:assert/strict");
const { assertFixes, assertLeaves, fix, yaml } = require("../support/source-programs");

const resource = (type, properties, name = "x") => `  ${name}:\n    type: gcp:${type}\n    properties:${properties}\n`;
const one = (type, properties) => `resources:\n${resource(type, properties)}`;
const service = (properties) => one("compute:BackendService", properties);
const container = (lines) =>
    one(
        "cloudrunv2/service:Service",
        `\n      template:\n        containers:\n          - ${lines.join("\n            ")}`,
    );
const PIN = "loadBalancingScheme: EXTERNAL";

describe("fix in YAML", () => {
    const cases = {
        "pins in a block": [
            service("\n      iap: null\n      log:\n        on: 1 # why\n\n# end"),
            service(`\n      iap: null\n      log:\n        on: 1 # why\n      ${PIN}\n\n# end`),
        ],
        "pins after a text of several lines": [
            service("\n      description: |\n        a\n        b"),
            service(`\n      description: |\n        a\n        b\n      ${PIN}`),
        ],
        "pins in a flow map": [service(" {name: a}"), service(` {name: a, ${PIN}}`)],
        "unwraps an indented list": [
            container(["ports:", "  - name: a # why", "    containerPort: 80"]),
            container(["ports:", "  name: a # why", "  containerPort: 80"]),
        ],
        "unwraps a list that is not indented": [
            container(["ports:", "- name: a", "  containerPort: 80"]),
            container(["ports:", "  name: a", "  containerPort: 80"]),
        ],
        "unwraps a flow list": [container(["ports: [{name: a}]"]), container(["ports: {name: a}"])],
        "retypes a number": [
            one("storage:Bucket", "\n      retentionPolicy:\n        retentionPeriod: 60 # s"),
            one("storage:Bucket", '\n      retentionPolicy:\n        retentionPeriod: "60" # s'),
        ],
        "removes a line": [
            one("gkehub:Membership", "\n      description: a\n      membershipId: m"),
            one("gkehub:Membership", "\n      membershipId: m"),
        ],
        "leaves an empty map, and not nothing": [
            one("gkehub:Membership", "\n      description: a"),
            one("gkehub:Membership", "\n      {}"),
        ],
        "moves a key into a block": [
            one("alloydb:Cluster", "\n      network: $\u007bnet.id}"),
            one("alloydb:Cluster", "\n      networkConfig:\n        network: $\u007bnet.id}"),
        ],
    };
    for (const [title, [before, after]] of Object.entries(cases)) it(title, () => assertFixes("yaml", before, after));

    it("wraps a block", () => {
        const pool = (lines) =>
            one(
                "cloudrunv2:WorkerPool",
                `\n      template:\n        containers:\n        - startupProbe:\n            httpGet:\n              httpHeaders:\n                ${lines.join("\n                ")}`,
            );
        return assertFixes("yaml", pool(["name: a", "value: b"]), pool(["- name: a", "  value: b"]), {
            from: "9.20.0",
        });
    });

    it("renames a module in a token", () =>
        assertFixes("yaml", one("serviceAccount:Account", " {}"), one("serviceaccount:Account", " {}"), {
            from: "6.67.0",
        }));

    it("leaves properties that an alias shares", () =>
        assertLeaves(
            "yaml",
            service(" &all\n      name: a") + resource("compute:BackendService", " *all", "y"),
            "loadBalancingScheme",
            /shared/,
        ));

    it("takes the version from its options, and bumps each", async () => {
        const program = (version, pin) => `${service(` {${pin}}`)}    options:\n      version: "${version}"\n`;
        const { files, result } = await fix(yaml(program("9.20.0", "")), { from: undefined });
        assert.deepEqual(files, yaml(program("10.1.0", PIN)));
        assert.equal(result.projects[0].from, "9.20.0");
    });
});
