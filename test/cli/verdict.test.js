// Stacks that must not be called ready, and advice that must be possible to follow.
const assert = require("node:assert/strict");
const { secret } = require("../support/analysis");
const { FLOW_LOGS, run, scan, scanJson, stackOf, subnet, topic, urnOf } = require("../support/command");

const scanOne = (stack, flags, options) => scanJson({ "a.json": stack }, flags.split(" "), options);
const verdictOf = ({ statuses, findings }) => [
    statuses["shop/dev"],
    findings.map(({ id, policy }) => `${id} ${policy}`),
];

describe("the verdict", () => {
    it("takes --from for a provider that is in the target's major line", () => {
        const stack = stackOf("10.1.0", [["compute.BackendService", "web"]]);
        const { ids } = scanOne(stack, "--from 9.37.0 --to 10");
        assert.ok(ids.includes("default-changed:compute.BackendService.loadBalancingScheme"));
    });

    it("is the same for a bumped stack with --from as for the stack before the bump", () => {
        for (const resources of [[topic()], [["projects.Service", "api"]], [subnet()]]) {
            assert.deepEqual(
                verdictOf(scanOne(stackOf("9.0.0", resources), "--from 8.41.1 --to 9.0.0")),
                verdictOf(scanOne(stackOf("8.41.1", resources), "--to 9.0.0")),
            );
        }
    });

    it("says when --from or the variable had no effect", () => {
        const stack = stackOf("8.41.1", []);
        const idsWith = (flags, GCP_UPGRADE_TARGET) => scanOne(stack, flags, { env: { GCP_UPGRADE_TARGET } }).ids;
        assert.deepEqual(idsWith("--from 8.0.0 --to 9.0.0"), ["from-unused:Provider@8.41.1"]);
        assert.deepEqual(idsWith("--from 8.41.1 --to 9.0.0", "9.0"), []);
        assert.deepEqual(idsWith("--to 9.0.0", "10"), ["variable-unused:Provider"]);
    });

    it("follows the variable under the presets", () => {
        const files = {
            "a.json": stackOf("9.37.0", [["iap.Brand", "b"]]),
            "c.json": require("../../examples/enforcing.json"),
        };
        const { ids } = scanJson(files, ["--config", "c.json"], { env: { GCP_UPGRADE_TARGET: "10" } });
        assert.ok(ids.includes("resource-removed:iap.Brand"));
    });

    it("fails a read of a removed type, and asks nothing else of a read", () => {
        const reads = [["iap.Brand", "b", {}, { external: true }], subnet("a", { external: true })];
        const report = scanOne(stackOf("9.30.0", reads), "--to 10");
        assert.deepEqual(verdictOf(report), ["needs-fixes", ["resource-removed:iap.Brand breaking-change"]]);
        assert.match(report.findings[0].message, /read with `\.get\(\)`.*deletes nothing\.$/);
    });

    it("tells a stack once of the updates that only add an input, and leaves it ready", () => {
        const topics = [
            ["pubsub.Topic", "a", {}],
            ["pubsub.Topic", "b", {}],
            ["pubsub.Topic", "c", {}, { external: true }],
        ];
        const stackAt = (to) => scanOne(stackOf("9.20.0", topics), `--to ${to}`).stacks[0];
        const { status, harmlessUpdates } = stackAt("9.37.0");
        assert.deepEqual([status, harmlessUpdates], ["ready", { resources: 2, inputs: ["deletionPolicy"] }]);
        assert.equal(stackAt("9.23.0").harmlessUpdates, undefined);
    });

    it("checks what an interrupted deploy was creating or updating, once", () => {
        const pending = stackOf("8.41.1", [subnet()]).deployment.resources[1];
        const statusWith = (type, saved) => {
            const stack = stackOf("8.41.1", saved);
            stack.deployment.pending_operations = [{ type, resource: pending }];
            return scanOne(stack, "--to 9.0.0").ids.filter((id) => id === FLOW_LOGS).length;
        };
        assert.equal(statusWith("creating", []), 1);
        assert.equal(statusWith("updating", [subnet()]), 1);
        assert.equal(statusWith("updating", [subnet("apps", { inputs: {} })]), 1);
        assert.equal(statusWith("deleting", []), 0);
    });

    describe("on values that are compared", () => {
        const encrypted = (ciphertext) => ({ ...secret(), ciphertext });
        const policyFor = (first, second, flags = "") => {
            const cloudControlDetails = [
                { name: first, majorRevisionId: "1" },
                { majorRevisionId: "1", ...second },
            ];
            const stack = stackOf("9.37.0", [["cloudsecuritycompliance.Framework", "f", { cloudControlDetails }]]);
            return scanOne(stack, `--to 10.0.0${flags}`).findings.find(({ id }) => id.startsWith("validation:"))
                ?.policy;
        };

        it("takes a secret for its plain value", () => {
            assert.equal(policyFor("a", { name: { ...secret(), plaintext: '"a"' } }), "breaking-change");
            assert.equal(policyFor("a", { name: { ...secret(), plaintext: '"b"' } }), undefined);
        });

        it("is only possible where one is encrypted, unless the rest differs, and blocks with --strict", () => {
            assert.equal(policyFor(encrypted("x"), { name: encrypted("y") }), "behavior-change");
            assert.equal(policyFor(encrypted("x"), { name: encrypted("y") }, " --strict"), "breaking-change");
            assert.equal(policyFor(encrypted("x"), { name: encrypted("y"), majorRevisionId: "2" }), undefined);
        });
    });
});

describe("a finding that asks for nothing", () => {
    const stack = stackOf("8.41.1", [
        ["compute.RegionNetworkEndpointGroup", "g", { networkEndpointType: "SERVERLESS" }],
    ]);

    it("leaves the stack ready, and takes one closing line", () => {
        const { findings, statuses } = scanOne(stack, "--to 9.0.0");
        assert.deepEqual([statuses["shop/dev"], findings.map(({ action }) => action)], ["ready", ["none"]]);
        const report = (...flags) => scan({ "a.json": stack }, ["--to", "9.0.0", ...flags]);
        assert.match(report().stdout, /^Ready(?!.*became-computed).*\n\n1 more finding needs no action\. .*\n$/s);
        assert.match(report("--all").stdout, /No action needed\n-+\n\ng in shop.*became-computed/s);
        assert.equal(report("--fail-on", "computed-value").status, 1);
    });
});

describe("an output to check", () => {
    it("has an id, by which it can be exempted", () => {
        const dependencies = [urnOf("compute.Subnetwork", "apps")];
        const stack = stackOf("8.41.1", [subnet("apps", { inputs: {} }), ["pubsub.Topic", "t", {}, { dependencies }]]);
        const { statuses, outputsToCheck } = scanOne(stack, "--to 9.0.0");
        const id = "output-removed:compute.Subnetwork.enableFlowLogs";
        assert.deepEqual(
            [statuses["shop/dev"], outputsToCheck[0].changes.map((change) => change.id)],
            ["review", [id]],
        );

        const files = { "a.json": stack, "c.json": { settings: { exemptions: [{ id, reason: "Not read" }] } } };
        const exempt = scanJson(files, ["--to", "9.0.0", "--config", "c.json"]);
        assert.deepEqual(
            [exempt.statuses["shop/dev"], exempt.outputsToCheck, exempt.exempted[0].id],
            ["ready", [], id],
        );
    });
});

describe("the advice", () => {
    it("sees no replacement in a block that ignoreChanges covers", () => {
        const inputs = { remoteRepositoryConfig: { dockerRepository: {} } };
        const replaces = (...ignoreChanges) =>
            scanOne(stackOf("8.41.1", [["artifactregistry.Repository", "r", inputs, { ignoreChanges }]]), "--to 9.0.0")
                .status;
        assert.deepEqual([replaces("remoteRepositoryConfig"), replaces('["remoteRepositoryConfig"].*')], [0, 0]);
        assert.deepEqual([replaces("remoteRepository"), replaces("remoteRepositoryConfig.description")], [1, 1]);
    });

    it("says that an edit does nothing while the input is ignored", () => {
        const stack = stackOf("8.41.1", [subnet("a", { ignoreChanges: ["enableFlowLogs"] }), subnet("b")]);
        const found = scanOne(stack, "--to 9.0.0").findings.filter(({ id }) => id === FLOW_LOGS);
        assert.deepEqual(
            found.map(({ message }) => message.includes("`ignoreChanges` covers it")),
            [true, false],
        );
    });

    it("names the later release that lifts a break before any edit", () => {
        const stack = stackOf("8.21.0", [
            ["container.Cluster", "c", { dnsConfig: { clusterDnsScope: "DNS_SCOPE_UNSPECIFIED" } }],
        ]);
        const finding = scanOne(stack, "--to 8.22.0").findings.find(
            ({ id }) => id.endsWith(".clusterDnsScope") && !id.startsWith("default"),
        );
        assert.equal(finding.fixedIn, "8.23.0");
        assert.match(run(["explain", finding.id]).stdout, /Fix: 8\.23\.0 lifts this/);
    });

    it("prints an exemption that works, however the id was spelt", () => {
        for (const [typed, stack, to] of [
            [`${FLOW_LOGS}@9.0.0`, stackOf("8.41.1", [subnet()]), "9.0.0"],
            ["version-newer:Provider", stackOf("10.2.0", []), "99"],
        ]) {
            const exemptions = [JSON.parse(/\{ "id".*/.exec(run(["explain", typed]).stdout)[0])];
            const statusWith = (settings) =>
                scan({ "a.json": stack, "c.json": { settings } }, ["--to", to, "--config", "c.json"]).status;
            assert.notEqual(statusWith({}), 0);
            assert.equal(statusWith({ exemptions }), 0, typed);
        }
    });
});
