const assert = require("node:assert/strict");
const pulumi = require("@pulumi/pulumi");
const semver = require("semver");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const programs = require("../support/programs");

const { FLOW_LOGS, RETENTION, TO_9, findingsOn, provider, resource, retainedBucket, subnet, violationsOn } = programs;
const SECRET = "hunter2-do-not-print";

describe("pulumi preview --policy-pack", function () {
    this.timeout(300_000);
    let sandbox;

    before(async () => {
        sandbox = await Sandbox.create();
    });
    after(() => sandbox?.close());

    const preview = (packConfig, program, options) =>
        sandbox.preview({
            signal: AbortSignal.timeout(60_000),
            pack: ROOT,
            packConfig,
            program: async () => void program(),
            ...options,
        });
    async function passing(packConfig, program, options) {
        const outcome = await preview(packConfig, program, options);
        assert.ok(outcome.ok, outcome.output);
        return outcome;
    }

    describe("a value that the provider filled in", () => {
        const DISABLE = "default-changed:projects.Service.disableOnDestroy";
        const BINAUTHZ = "input-removed:gkehub.FeatureMembership.configmanagement.binauthz";
        function services() {
            resource("projects.Service", "api-filled", { service: "run.googleapis.com" });
            resource("projects.Service", "api-typed", { service: "run.googleapis.com", disableOnDestroy: true });
            resource("projects.Service", "api-other", { service: "run.googleapis.com", disableOnDestroy: false });
        }

        it("is told from the same value typed by the user", async () => {
            const program = () => {
                services();
                subnet("subnet-filled", {});
                subnet("subnet-typed", { enableFlowLogs: false });
                resource("gkehub.FeatureMembership", "nested-filled", { configmanagement: {} });
                resource("gkehub.FeatureMembership", "nested-typed", { configmanagement: { binauthz: false } });
            };
            const defaults = {
                "compute.Subnetwork": { enableFlowLogs: false },
                "gkehub.FeatureMembership": { "configmanagement.binauthz": false },
            };
            const outcome = await passing(TO_9, program, { defaults });
            assert.deepEqual(findingsOn(outcome, "api-filled"), [`behavior-change ${DISABLE}`]);
            assert.deepEqual(findingsOn(outcome, "subnet-typed"), [`breaking-change ${FLOW_LOGS}`]);
            assert.deepEqual(findingsOn(outcome, "nested-typed"), [`breaking-change ${BINAUTHZ}`]);
            for (const name of ["api-typed", "api-other", "subnet-filled", "nested-filled"]) {
                assert.deepEqual(findingsOn(outcome, name), [], name);
            }
            assert.doesNotMatch(outcome.output, /Possibly:/);
        });

        it('gives a possible finding under "all": "advisory", unless the value differs from the default', async () => {
            const outcome = await passing({ ...TO_9, all: "advisory" }, services);
            for (const name of ["api-filled", "api-typed"]) {
                assert.deepEqual(findingsOn(outcome, name), [`behavior-change ${DISABLE}`]);
                assert.match(violationsOn(outcome, name)[0].message, /^Possibly:/);
            }
            assert.deepEqual(findingsOn(outcome, "api-other"), []);
        });

        it('reports replacement-risk only when it is certain under "all": "advisory"', async () => {
            const inputs = { repositoryId: "r", format: "DOCKER", remoteRepositoryConfig: { dockerRepository: {} } };
            const program = () => resource("artifactregistry.Repository", "images", inputs);
            const [violation, ...others] = violationsOn(await passing({ ...TO_9, all: "advisory" }, program), "images");
            // From 3.238 the CLI shows validators the nested `__defaults` lists.
            const certain = semver.gte(await sandbox.version(), "3.238.0");
            assert.equal(violation.policy, certain ? "replacement-risk" : "behavior-change");
            assert.equal(violation.message.startsWith("Possibly:"), !certain);
            assert.match(violation.message, /publicRepository/);
            assert.deepEqual(others, []);
        });
    });

    describe("one stack with awkward resources", () => {
        let outcome;

        before(async () => {
            // The first 9.x in which a bucket's retention policy has no known bug.
            outcome = await passing({ settings: { targetVersion: "9.5.0" } }, () => {
                const old = provider("old", "8.41.1", { tpuCustomEndpoint: "http://127.0.0.1/" });
                retainedBucket("on-old", { provider: old });
                const current = provider("current", "9.5.0");
                resource(
                    "compute.RegionNetworkEndpointGroup",
                    "on-current",
                    { region: "us-east1" },
                    { provider: current },
                );
                resource("compute.RegionNetworkEndpointGroup", "on-default", { region: "us-east1" });
                retainedBucket("versionless", {});

                const unknown = resource("compute.Network", "vpc", {}).selfLink;
                subnet("unknown-sibling", { network: unknown, enableFlowLogs: true });
                resource("storage.Bucket", "unknown-parent", { location: "EU", retentionPolicy: unknown });

                resource("gkehub.Membership", "secret", { membershipId: "m", description: pulumi.secret(SECRET) });
                resource("gkehub.Membership", "plain", { membershipId: "m", description: SECRET });
                const retentionPolicy = pulumi.secret({ retentionPeriod: 987654321 });
                resource("storage.Bucket", "secret-parent", { location: "EU", retentionPolicy });

                const empty = new pulumi.asset.StringAsset("");
                resource("storage.BucketObject", "empty-asset", { bucket: "b", source: empty });
                const archive = new pulumi.asset.AssetArchive({ "__init__.py": empty });
                resource("storage.BucketObject", "empty-in-archive", { bucket: "b", source: archive });
            });
        });

        it("checks each resource from its own provider's version", () => {
            assert.deepEqual(findingsOn(outcome, "on-old"), [`breaking-change-on-bump ${RETENTION}`]);
            assert.deepEqual(findingsOn(outcome, "on-default"), [
                "computed-value became-computed:compute.RegionNetworkEndpointGroup.network",
            ]);
            assert.deepEqual(
                violationsOn(outcome, "on-current").filter(({ policy }) => policy !== "coverage"),
                [],
            );
        });

        it("checks an explicit provider's own config", () => {
            assert.deepEqual(findingsOn(outcome, "old"), ["breaking-change input-removed:Provider.tpuCustomEndpoint"]);
        });

        it("says so when a provider has no version", () => {
            assert.deepEqual(findingsOn(outcome, "default"), ["coverage version-missing:Provider"]);
            assert.deepEqual(findingsOn(outcome, "versionless"), [`behavior-change ${RETENTION}`]);
        });

        it("loses only the checks that need an unknown value", () => {
            assert.deepEqual(findingsOn(outcome, "unknown-sibling"), [`breaking-change ${FLOW_LOGS}`]);
            assert.deepEqual(findingsOn(outcome, "unknown-parent"), [
                "coverage unknown-value:storage.Bucket.retentionPolicy",
            ]);
            assert.doesNotMatch(outcome.output, /can't run policy/);
        });

        it("checks secrets, and prints no value", () => {
            for (const name of ["secret", "plain"]) {
                assert.deepEqual(findingsOn(outcome, name), [
                    "breaking-change input-removed:gkehub.Membership.description",
                ]);
            }
            assert.deepEqual(findingsOn(outcome, "secret-parent"), [`breaking-change-on-bump ${RETENTION}`]);
            assert.doesNotMatch(JSON.stringify(outcome), new RegExp(`${SECRET}|987654321`));
        });

        it("finishes although a StringAsset is empty", () => {
            assert.match(outcome.output, /empty-asset +create/);
            assert.match(outcome.output, /empty-in-archive +create/);
            assert.doesNotMatch(outcome.output, /Invalid asset/);
        });
    });

    describe("the pull request that bumps the version", () => {
        const program = () =>
            resource("compute.RegionNetworkEndpointGroup", "neg", { region: "r" }, { version: "9.0.0" });

        it("is checked from fromVersion", async () => {
            const outcome = await passing({ settings: { targetVersion: "9.0.0", fromVersion: "8.41.1" } }, program);
            assert.deepEqual(findingsOn(outcome, "neg"), [
                "computed-value became-computed:compute.RegionNetworkEndpointGroup.network",
            ]);
        });
    });

    describe("config", () => {
        const program = () => subnet("apps", { enableFlowLogs: true });

        it("blocks on a mandatory finding", async () => {
            const outcome = await preview({ ...TO_9, "breaking-change": "mandatory" }, program);
            assert.equal(outcome.ok, false);
            assert.deepEqual(
                violationsOn(outcome, "apps").map(({ level }) => level),
                ["mandatory"],
            );
            assert.deepEqual(findingsOn(outcome, "apps"), [`breaking-change ${FLOW_LOGS}`]);
        });

        for (const [title, config, env, named] of [
            ["a misspelt setting", { settings: { targetVerison: "9.0.0" } }, {}, /targetVerison/],
            ["a number for a version", { settings: { targetVersion: 9 } }, {}, /targetVersion is 9,/],
            ["a bad version", { settings: { targetVersion: "nine" } }, {}, /targetVersion.*"nine"/],
            ["a bad version in the environment", {}, { GCP_UPGRADE_TARGET: "9.o" }, /GCP_UPGRADE_TARGET.*"9\.o"/],
        ]) {
            it(`passes on ${title}, even when enforcing, and names it`, async () => {
                const { violations } = await passing({ ...config, "breaking-change": "mandatory" }, program, { env });
                assert.deepEqual(
                    violations.map(({ policy }) => policy),
                    ["coverage"],
                );
                assert.match(violations[0].message, named);
                assert.match(violations[0].message, /NOTHING else was checked/);
            });
        }

        it("says nothing of a wrong config to a stack without gcp", async () => {
            const component = () => new pulumi.ComponentResource("acme:index:App", "app");
            for (const settings of [{ targetVerison: "9" }, { enforcementLevel: "disabled" }]) {
                assert.deepEqual((await passing({ settings }, component)).violations, []);
            }
        });

        it("says that nothing was checked when settings is disabled", async () => {
            const config = { settings: { enforcementLevel: "disabled", targetVersion: "8.41.1" } };
            const outcome = await passing(config, program);
            assert.ok(
                outcome.violations.some(({ message }) => /`settings`.*disabled/.test(message)),
                outcome.output,
            );
            assert.ok(!outcome.output.includes(FLOW_LOGS), outcome.output);
        });
    });
});
