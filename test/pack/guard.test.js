// Which step each resource is checked for, on the bundled dataset. test/e2e/bump.test.js does this with the real CLI.
const assert = require("node:assert/strict");
const { Guard } = require("../../dist/src/pack/guard");
const { DeployedStack } = require("../../dist/src/state/deployed-stack");
const { toStack } = require("../../dist/src/state/document");
const { dataset, settingsFor, tokenOf } = require("../support/analysis");
const { stackOf, urnOf } = require("../support/command");

const [OLD, NEW] = ["8.41.1", "9.35.0"];
const REPOSITORY = "artifactregistry.Repository";
const REPLACES = `replacement-risk default-changed:${REPOSITORY}.remoteRepositoryConfig.dockerRepository.publicRepository`;
const docker = (dockerRepository) => ({ remoteRepositoryConfig: { dockerRepository } });
const FILLED_IN = docker({ publicRepository: "DOCKER_HUB", __defaults: ["publicRepository"] });
const TYPED = docker({ publicRepository: "DOCKER_HUB" });
const UNSET = docker({});

function deployed(version, resources, { provider, lastSuccess = 0 } = {}) {
    const document = stackOf(version, resources);
    Object.assign(document.deployment.resources[0], provider);
    return new DeployedStack(toStack(document).resources, () => lastSuccess);
}

/** The findings that ask for something, as `<policy> <id>`. */
function check(state, type, version, inputs, { settings, name = "one", ...use } = {}) {
    const guard = new Guard(dataset, settingsFor({ targetVersion: NEW, ...settings }));
    const resource = { type: tokenOf(type), version, inputs, defaultsKnown: true, ...use };
    const { findings, bump } = guard.check({ use: resource, urn: urnOf(type, name), aliases: [] }, state);
    const lines = (some = []) => some.filter(({ action }) => action !== "none").map((one) => `${one.policy} ${one.id}`);
    return { ahead: lines(findings), bump: lines(bump?.findings), from: bump?.versions.from };
}

describe("a bump", () => {
    const state = deployed(OLD, [[REPOSITORY, "one", { name: "images-0a1b", ...FILLED_IN }]]);

    it("is checked for exactly its own step", () => {
        assert.deepEqual(check(state, REPOSITORY, NEW, UNSET, { settings: { targetVersion: "8.0.0" } }), {
            ahead: [],
            bump: [REPLACES],
            from: OLD,
        });
        const minor = deployed("8.30.0", [[REPOSITORY, "one", FILLED_IN]]);
        assert.deepEqual(check(minor, REPOSITORY, OLD, FILLED_IN), { ahead: [], bump: [], from: "8.30.0" });
    });

    it("is seen through a rename that the pack is not told of, by the live resource's name", () => {
        const inputsNamed = (name) => ({ name, ...UNSET });
        assert.deepEqual(check(state, REPOSITORY, NEW, inputsNamed("images-0a1b"), { name: "two" }).bump, [REPLACES]);
        assert.deepEqual(check(state, REPOSITORY, NEW, inputsNamed("another"), { name: "two" }).bump, []);
    });

    it("blocks on a break that is certain without `remediate` too", () => {
        const subnets = deployed(OLD, [["compute.Subnetwork", "one", { enableFlowLogs: true }]]);
        assert.deepEqual(
            check(subnets, "compute.Subnetwork", NEW, { enableFlowLogs: true }, { defaultsKnown: false }).bump,
            ["breaking-change input-removed:compute.Subnetwork.enableFlowLogs"],
        );
    });

    it("asks nothing for a value that the plugin converts, since the program runs", () => {
        const retained = (retentionPeriod) => ({ retentionPolicy: { retentionPeriod } });
        const buckets = deployed(OLD, [["storage.Bucket", "one", retained(60)]]);
        const id = "type-changed:storage.Bucket.retentionPolicy.retentionPeriod";
        assert.deepEqual(check(buckets, "storage.Bucket", OLD, retained(60)).ahead, [`breaking-change-on-bump ${id}`]);
        assert.deepEqual(check(buckets, "storage.Bucket", NEW, retained(60)).bump, []);
        assert.deepEqual(check(buckets, "storage.Bucket", NEW, retained([60, 1])).bump, [`breaking-change ${id}`]);
    });

    it("blocks on a new input's replacement, which cannot block any sooner", () => {
        const [type, inputs] = ["networkservices.Mesh", { name: "mesh" }];
        const meshes = deployed("8.19.0", [[type, "one", inputs, { outputs: inputs }]]);
        const id = `default-changed:${type}.location`;
        assert.deepEqual(
            check(meshes, type, "8.19.0", inputs).ahead.filter((line) => /^replacement/.test(line)),
            [],
        );
        const checked = { ...inputs, location: "global" };
        for (const use of [{ inputs: { ...checked, __defaults: ["location"] } }, { defaultsKnown: false }])
            assert.ok(check(meshes, type, OLD, checked, use).bump.includes(`replacement-risk ${id}`));
    });

    it("takes an update under `replaceOnChanges` for a replacement, which blocks nothing sooner", () => {
        const [type, service] = ["projects.Service", { service: "run.googleapis.com" }];
        const saved = { ...service, disableOnDestroy: true, __defaults: ["disableOnDestroy"] };
        const under = (replaceOnChanges) => deployed(OLD, [[type, "one", saved, { outputs: saved, replaceOnChanges }]]);
        const blocking = (lines) => lines.filter((line) => line.startsWith("replacement-risk"));
        const id = `default-changed:${type}.disableOnDestroy`;
        assert.deepEqual(blocking(check(under(["disableOnDestroy"]), type, NEW, service).bump), [
            `replacement-risk ${id}`,
        ]);
        assert.deepEqual(blocking(check(under(["service"]), type, NEW, service).bump), []);
        assert.deepEqual(blocking(check(under(["*"]), type, OLD, saved).ahead), []);
    });

    it("checks the default provider's config, though its URN changes with its version", () => {
        const document = stackOf(OLD, [["pubsub.Topic", "events"]]);
        const renamed = JSON.parse(JSON.stringify(document).replaceAll("::main", "::default_8_41_1"));
        const config = { version: NEW, tpuCustomEndpoint: "http://127.0.0.1/" };
        const stack = new DeployedStack(toStack(renamed).resources, () => 0);
        assert.deepEqual(check(stack, "Provider", NEW, config, { name: "default_9_35_0" }).bump, [
            "breaking-change input-removed:Provider.tpuCustomEndpoint",
        ]);
    });

    it("is not seen in a new resource that has no name, or in one that only shares a name on the same version", () => {
        const nameless = deployed(OLD, [[REPOSITORY, "one", FILLED_IN]]);
        assert.equal(check(nameless, REPOSITORY, NEW, UNSET, { name: "two" }).from, undefined);
        const newer = deployed(NEW, [[REPOSITORY, "one", { name: "a" }]]);
        assert.deepEqual(check(newer, REPOSITORY, OLD, { name: "a", ...TYPED }, { name: "two" }).ahead, []);
    });

    it("is not a downgrade, which is only said", () => {
        assert.deepEqual(check(deployed(NEW, [[REPOSITORY, "one", UNSET]]), REPOSITORY, OLD, FILLED_IN), {
            ahead: [`coverage downgrade:Provider@${NEW}`],
            bump: [],
            from: undefined,
        });
    });
});

describe("looking ahead", () => {
    it("warns a resource that is not deployed yet, unless it starts on the target", () => {
        const state = deployed(OLD, []);
        assert.deepEqual(check(state, REPOSITORY, OLD, FILLED_IN).ahead, [REPLACES]);
        assert.deepEqual(check(state, REPOSITORY, NEW, UNSET, { settings: { fromVersion: OLD } }).ahead, []);
    });

    it("skips a resource that came with no inputs, unless it is deployed with none", () => {
        const type = "networkservices.LbTrafficExtension";
        const aheadOf = (...saved) => check(deployed(OLD, saved), type, OLD, {}, { defaultsKnown: false }).ahead;
        assert.deepEqual([aheadOf(), aheadOf([type, "one", { name: "x" }])], [[], []]);
        assert.match(aheadOf([type, "one", { __defaults: [] }]).join(), /input-required/);
    });

    it("takes `fromVersion` for the deployed release of a stack that has no state", () => {
        const [empty, settings] = [new DeployedStack([], () => 0), { fromVersion: OLD }];
        assert.deepEqual(check(empty, REPOSITORY, NEW, UNSET, { settings }).ahead, [REPLACES]);
        assert.deepEqual(check(empty, REPOSITORY, NEW, UNSET).ahead, []);
        const guarding = { ...settings, targetVersion: "program" };
        assert.deepEqual(check(empty, REPOSITORY, NEW, UNSET, { settings: guarding }).bump, [REPLACES]);
    });

    it("learns from state that a value is typed, where there is no `remediate`", () => {
        const aheadOf = (saved) =>
            check(deployed(OLD, [[REPOSITORY, "one", saved]]), REPOSITORY, OLD, TYPED, { defaultsKnown: false }).ahead;
        assert.deepEqual(aheadOf(FILLED_IN), [REPLACES.replace("replacement-risk", "behavior-change")]);
        assert.deepEqual(aheadOf(TYPED), []);
    });
});

describe("where the deployed version is not known", () => {
    it("a replacement that is not ruled out blocks, from `fromVersion` or the major line before", () => {
        const outage = { cause: "timeout" };
        assert.deepEqual(check(outage, REPOSITORY, NEW, UNSET), {
            ahead: ["coverage state-unreadable:Provider"],
            bump: [REPLACES],
            from: OLD,
        });
        assert.deepEqual(check(outage, REPOSITORY, NEW, UNSET, { settings: { fromVersion: "9.20.0" } }).bump, []);
        assert.deepEqual(check(deployed(null, [[REPOSITORY, "one", FILLED_IN]]), REPOSITORY, NEW, UNSET).bump, [
            REPLACES,
        ]);
    });

    it("a break is only possible, and what merely behaves differently is left out", () => {
        const guessed = (type, inputs) => check({ cause: "failed" }, type, NEW, inputs).bump;
        assert.deepEqual(guessed("compute.Subnetwork", { enableFlowLogs: true }), [
            "behavior-change input-removed:compute.Subnetwork.enableFlowLogs",
        ]);
        assert.deepEqual(guessed("projects.Service", { service: "run.googleapis.com" }), []);
        assert.ok(
            check({ cause: "failed" }, "pubsub.Topic", "19.0.0", { name: "a" }).bump.includes(
                "replacement-risk major-unknown:Provider@19.0.0",
            ),
        );
    });

    it("a program with no version is told that nothing guards it", () => {
        const { ahead } = check(deployed(OLD, [[REPOSITORY, "one", TYPED]]), REPOSITORY, undefined, TYPED);
        assert.deepEqual(ahead, ["coverage version-unknown:Provider"]);
    });
});

describe("an explicit provider that was updated after its resource", () => {
    const day = (number) => `2026-01-0${number}T00:00:00Z`;
    const provider = { created: day(1), modified: day(2) };
    const bumpOf = (saved, lastSuccess) => {
        const state = deployed(NEW, [[REPOSITORY, "one", saved, { modified: day(1) }]], { provider, lastSuccess });
        return check(state, REPOSITORY, NEW, UNSET);
    };

    it("is still being bumped if state holds an old default, even after a targeted deploy has succeeded", () => {
        for (const lastSuccess of [0, Date.parse(day(3))])
            assert.deepEqual(bumpOf(FILLED_IN, lastSuccess).bump, [REPLACES]);
    });

    it("is no bump once the resource has been written too", () => {
        const state = deployed(NEW, [[REPOSITORY, "one", UNSET, { modified: day(3) }]], { provider });
        assert.equal(check(state, REPOSITORY, NEW, UNSET).from, undefined);
    });

    it("is otherwise being bumped until a deploy succeeds, but is not blamed for a default that it never had", () => {
        assert.deepEqual(bumpOf(UNSET, Date.parse(day(1))), { ahead: [], bump: [], from: OLD });
        assert.equal(bumpOf(UNSET, Date.parse(day(2))).from, undefined);
    });
});

describe("the guard's limits", () => {
    const outage = { cause: "failed" };
    const subnet = (state, options) => check(state, "compute.Subnetwork", NEW, { enableFlowLogs: true }, options);

    it("says nothing of state where it is told to read none", () => {
        assert.deepEqual(check(undefined, REPOSITORY, NEW, UNSET), { ahead: [], bump: [], from: undefined });
    });

    it("assumes no bump from a `fromVersion` that the program is on, or is behind", () => {
        const [empty, settings] = [new DeployedStack([], () => 0), { fromVersion: NEW, targetVersion: "program" }];
        for (const state of [outage, empty])
            for (const version of [NEW, OLD])
                assert.equal(check(state, REPOSITORY, version, UNSET, { settings }).from, undefined);
    });

    it("blocks a break that it only assumes under `strict`, and not otherwise", () => {
        const settings = (strict) => ({ settings: { strict, targetVersion: "program" } });
        const ID = "input-removed:compute.Subnetwork.enableFlowLogs";
        assert.deepEqual(subnet(outage, settings(true)).bump, [`breaking-change ${ID}`]);
        assert.deepEqual(subnet(outage, settings(false)).bump, [`behavior-change ${ID}`]);
    });
});
