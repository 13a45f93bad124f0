// The edits of particular breaks, where the right one depends on the inputs around it.
const assert = require("node:assert/strict");
const { assertFixes, assertLeaves, fix, go, stateOf } = require("../support/source-programs");

describe("enableFlowLogs", () => {
    const subnet = (args) => `new gcp.compute.Subnetwork("s", { ${args} });`;
    const LOGS =
        'logConfig: { aggregationInterval: "INTERVAL_5_SEC", flowSampling: 0.5, metadata: "INCLUDE_ALL_METADATA" }';
    const flags = { from: "8.41.1", bump: false };
    const saved = (flowSampling) => {
        const logConfig = { aggregationInterval: "INTERVAL_5_SEC", flowSampling, metadata: "INCLUDE_ALL_METADATA" };
        return {
            ...flags,
            states: [stateOf("dev", [["gcp:compute/subnetwork:Subnetwork", "s", { logConfig }]], "8.41.1")],
        };
    };

    const decided = { ...flags, decide: ["*.enableFlowLogs=defaults"] };

    it("stays until state or the user says that the logs have their defaults", async () => {
        await assertLeaves("ts", subnet("enableFlowLogs: true"), "enableFlowLogs", /would reset any settings/, flags);
    });

    it("becomes a logConfig with the defaults, on today's version", async () => {
        await assertFixes("ts", subnet("enableFlowLogs: true"), subnet(LOGS), decided);
        await assertFixes("ts", subnet("enableFlowLogs: true"), subnet(LOGS), saved(0.5));
        await assertFixes(
            "py",
            'gcp.compute.Subnetwork("s", enable_flow_logs=True)',
            'gcp.compute.Subnetwork("s", log_config={"aggregation_interval": "INTERVAL_5_SEC", "flow_sampling": 0.5, "metadata": "INCLUDE_ALL_METADATA"})',
            decided,
        );
        const before = go(
            '\tcompute.NewSubnetwork(ctx, "s", &compute.SubnetworkArgs{EnableFlowLogs: pulumi.Bool(true)})',
            "8.41.1",
        );
        assert.match(
            (await fix(before, { decide: decided.decide })).files["main.go"],
            /LogConfig: &compute\.SubnetworkLogConfigArgs\{Aggr.*FlowSampling: pulumi\.Float64\(0\.5\)/,
        );
    });

    it("just goes where it is false, or a logConfig is there", async () => {
        await assertFixes("ts", subnet("name, enableFlowLogs: false"), subnet("name"), flags);
        await assertFixes(
            "ts",
            subnet("logConfig: { flowSampling: 1 }, enableFlowLogs: true"),
            subnet("logConfig: { flowSampling: 1 }"),
            flags,
        );
    });

    it("stays where the result would be a guess", async () => {
        await assertLeaves("ts", subnet("enableFlowLogs: isProd"), "enableFlowLogs", /not known/, flags);
        await assertLeaves(
            "ts",
            subnet("enableFlowLogs: true, logConfig: isProd ? {} : undefined"),
            "enableFlowLogs",
            /depends on `logConfig`/,
            flags,
        );
        await assertLeaves("ts", subnet("enableFlowLogs: true"), "enableFlowLogs", /other settings/, saved(0.1));
    });
});

describe("requireSsl", () => {
    const database = (version, args) =>
        `new gcp.sql.DatabaseInstance("d", { databaseVersion: ${version}, settings: { ipConfiguration: { ${args} } } });`;
    const cases = [
        ['"POSTGRES_15"', "requireSsl: true", 'sslMode: "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"'],
        ['"SQLSERVER_2019_WEB"', "requireSsl: true", 'sslMode: "ENCRYPTED_ONLY"'],
        ['"POSTGRES_15"', 'requireSsl: false, sslMode: "ENCRYPTED_ONLY"', 'sslMode: "ENCRYPTED_ONLY"'],
    ];
    for (const [version, before, after] of cases) {
        it(`follows the engine, with the bump: ${version}, ${before}`, async () => {
            await assertFixes("ts", database(version, before), database(version, after));
            await assertFixes("ts", database(version, before), database(version, before), { bump: false });
        });
    }

    it("stays where the engine is not known", () =>
        assertLeaves("ts", database("version", "requireSsl: true"), "requireSsl", /`databaseVersion`/));
});

describe("other breaks", () => {
    it("a block that relied on a default gets that default", () => {
        const check = (block) => `new gcp.compute.HealthCheck("h", { tcpHealthCheck: ${block} });`;
        return assertFixes("ts", check("{}"), check('{ proxyHeader: "NONE" }'), { from: "7.0.0" });
    });

    it("a map of any values gets them as text", async () => {
        const template = (map) => `gcp.compute.InstanceTemplate("t", metadata=${map})`;
        const flags = { from: "7.20.0", to: "7.38.0" };
        await assertFixes(
            "py",
            template('{"a": True, "b": 5, "c": "x"}'),
            template('{"a": "true", "b": "5", "c": "x"}'),
            flags,
        );
        await assertLeaves("py", template('{"a": 0.1}'), "metadata", /without changing it/, flags);
    });

    it("a required location comes from state", () => {
        const states = [
            stateOf("dev", [["gcp:cloudfunctionsv2/function:Function", "f", { location: "us-east1" }]], "6.67.0"),
        ];
        const program = (args) => `new gcp.cloudfunctionsv2.Function("f", ${args});`;
        return assertFixes("ts", program("{}"), program('{ location: "us-east1" }'), {
            from: "6.67.0",
            to: "7.38.0",
            states,
        });
    });
});
