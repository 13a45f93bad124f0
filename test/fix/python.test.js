const assert = require("node:assert/strict");
const { assertFixes, fix, py } = require("../support/source-programs");

const service = (args) => `gcp.compute.BackendService("b"${args})\n`;
const container = (args) => `gcp.cloudrunv2.Service("s", template={"containers": [${args}]})\n`;
const PIN = 'load_balancing_scheme="EXTERNAL"';
const [OLD, NEW] = ["ServiceTemplateContainerPortArgs", "ServiceTemplateContainerPortsArgs"];

describe("fix in Python", () => {
    const cases = {
        "pins after the name": [service(""), service(`, ${PIN}`)],
        "pins before a closing bracket": [
            service(",\n    port_name=n)  # why\n(0"),
            service(`,\n    port_name=n,\n    ${PIN})  # why\n(0`),
        ],
        "pins after a trailing comma": [
            service(",\n    port_name=n,  # why\n"),
            service(`,\n    port_name=n,  # why\n    ${PIN},\n`),
        ],
        "keeps single quotes": [
            "gcp.compute.BackendService('b')",
            "gcp.compute.BackendService('b', load_balancing_scheme='EXTERNAL')",
        ],
        "pins in an Args object": [
            service(", gcp.compute.BackendServiceArgs()"),
            service(`, gcp.compute.BackendServiceArgs(${PIN})`),
        ],
        "pins beside keywords from a dictionary": [
            `base = dict(port_name="a")\n${service(", **base")}`,
            `base = dict(port_name="a")\n${service(`, **base, ${PIN}`)}`,
        ],
        "sets a key in a dictionary": [
            service(`, ${PIN}, iap={"oauth2_client_id": "a"}`),
            service(`, ${PIN}, iap={"oauth2_client_id": "a", "enabled": True}`),
        ],
        "sets a keyword in a class": [
            service(`, ${PIN}, iap=gcp.compute.BackendServiceIapArgs(oauth2_client_id="a")`),
            service(`, ${PIN}, iap=gcp.compute.BackendServiceIapArgs(oauth2_client_id="a", enabled=True)`),
        ],
        "follows a dictionary that has wire names": [
            'gcp.compute.RegionBackendService("b", connection_draining_timeout_sec=1, backends=[{"maxRate": 1}])',
            'gcp.compute.RegionBackendService("b", connection_draining_timeout_sec=1, backends=[{"maxRate": 1, "balancingMode": "CONNECTION"}])',
        ],
        "unwraps a list and renames its class": [
            container(`{"ports": [gcp.cloudrunv2.${OLD}(container_port=80)]}`),
            container(`{"ports": gcp.cloudrunv2.${NEW}(container_port=80)}`),
        ],
        "renames an imported class and its uses": [
            `from pulumi_gcp.cloudrunv2 import ${OLD}\ndef f() -> ${OLD}:\n    return ${OLD}()\n`,
            `from pulumi_gcp.cloudrunv2 import ${NEW}\ndef f() -> ${NEW}:\n    return ${NEW}()\n`,
        ],
        "keeps the old name where a string uses it": [
            `from pulumi_gcp.cloudrunv2 import ${OLD}\nx: "${OLD}"\n`,
            `from pulumi_gcp.cloudrunv2 import ${NEW} as ${OLD}\nx: "${OLD}"\n`,
        ],
        "retypes a product": [
            'gcp.storage.Bucket("b", retention_policy={"retention_period": 60 * 60})',
            'gcp.storage.Bucket("b", retention_policy={"retention_period": str(60 * 60)})',
        ],
        "removes the last keyword": [
            'gcp.gkehub.Membership("m",\n    membership_id="m",\n    description="a")',
            'gcp.gkehub.Membership("m",\n    membership_id="m")',
        ],
        "renames a keyword": [
            'gcp.bigtable.TableIamMember("m", instance = name)',
            'gcp.bigtable.TableIamMember("m", instance_name = name)',
        ],
        "moves a keyword into a block": [
            'gcp.alloydb.Cluster("c", network=net.id)',
            'gcp.alloydb.Cluster("c", network_config={"network": net.id})',
        ],
    };
    for (const [title, [before, after]] of Object.entries(cases)) it(title, () => assertFixes("py", before, after));

    it("raises a pin of pulumi that the target refuses", async () => {
        const { files, result } = await fix({
            ...py(service("")),
            "requirements.txt": "pulumi==3.100.0\npulumi-gcp==7.38.0\n",
        });
        assert.match(files["requirements.txt"], /^pulumi==3\.2\d\d\.\d+\npulumi-gcp==10\.1\.0\n$/);
        assert.equal(result.exitCode, 0);
    });
});
