// The guard on a bump, with the real CLI. test/pack/guard.test.js has the finer cases.
const assert = require("node:assert/strict");
const { appendFileSync, mkdirSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { CloudMock, ORG } = require("../support/cloud-mock");
const programs = require("../support/programs");

const { preset, provider, resource } = programs;
/** The stand-in provider is not the real plugin, which the pack says on the first resource. */
const findingsOn = (outcome, name) =>
    programs.findingsOn(outcome, name).filter((one) => !/plugin-unanswered/.test(one));

const [OLD, NEW] = ["8.41.1", "9.35.0"];
const ID = "default-changed:artifactregistry.Repository.remoteRepositoryConfig.dockerRepository.publicRepository";
const REPLACES = `replacement-risk ${ID}`;

const repository = (options, dockerRepository = {}, name = "images") =>
    resource("artifactregistry.Repository", name, { remoteRepositoryConfig: { dockerRepository } }, options);
const harmed = (version) => () => repository({ version });
const fixed = (version) => () => repository({ version }, { publicRepository: "DOCKER_HUB" });
const topic = (version) => () => resource("pubsub.Topic", "events", {}, { version });

function enforcing(settings) {
    const config = JSON.parse(readFileSync(preset("enforcing"), "utf8"));
    return { ...config, settings: { ...config.settings, ...settings } };
}

/** Gives a `describe` one stack, deployed with `program`. */
function deployed(program, options = () => undefined) {
    const stack = {
        run: (operation, build, packConfig, more) =>
            stack.sandbox[operation]({ program: async () => void build(), pack: ROOT, packConfig, ...more }),
        async blocks(build, config = enforcing(), { operation = "preview", ...more } = {}) {
            const outcome = await stack.run(operation, build, config, more);
            assert.equal(outcome.ok, false, outcome.output);
            assert.ok(findingsOn(outcome, "images").includes(REPLACES), outcome.output);
            return outcome;
        },
        async passes(build, config = enforcing(), { operation = "preview", ...more } = {}) {
            const outcome = await stack.run(operation, build, config, more);
            assert.ok(outcome.ok, outcome.output);
            return outcome;
        },
    };
    before(async () => {
        stack.sandbox = await Sandbox.create(await options());
        assert.ok((await stack.run("up", program, undefined, { pack: undefined })).ok);
    });
    after(() => stack.sandbox?.close());
    return stack;
}

describe("a bump that replaces a resource", function () {
    this.timeout(300_000);
    const stack = deployed(harmed(OLD));

    it("is reported with no config", async () => {
        const outcome = await stack.run("preview", harmed(NEW));
        assert.deepEqual([outcome.ok, findingsOn(outcome, "images")], [true, [REPLACES]]);
    });

    it("is blocked whatever the target is, and passes with its fix", async () => {
        await stack.blocks(harmed(NEW));
        await stack.blocks(harmed(NEW), enforcing({ targetVersion: NEW }));
        await stack.passes(fixed(NEW));
    });

    it("is blocked by the bump preset after a rename, while a new resource is not", async () => {
        const program = () => {
            repository({ version: NEW }, {}, "fresh");
            repository({ version: NEW, aliases: [{ name: "images" }] }, {}, "renamed");
        };
        const outcome = await stack.run("preview", program, preset("bump"));
        assert.deepEqual([findingsOn(outcome, "renamed"), findingsOn(outcome, "fresh")], [[REPLACES], []]);
    });

    it("is blocked under a baseline that lets a hotfix through, until an exemption accepts it", async () => {
        const baseline = path.join(stack.sandbox.dir, "baseline.json");
        const scan = ["scan", "--backend", "--to", NEW, "--config", preset("enforcing"), "--write-baseline", baseline];
        await stack.sandbox.exec(process.execPath, [path.join(ROOT, "dist/src/cli/main.js"), ...scan]);
        await stack.passes(() => [harmed(OLD)(), topic(OLD)()], baseline);
        assert.match((await stack.blocks(harmed(NEW), baseline)).output, /add `"onBump": true`/);
        await stack.passes(harmed(NEW), enforcing({ exemptions: [{ id: ID, reason: "Empty", onBump: true }] }));
    });

    it("is blocked without `remediate`, where typing out today's default passes even under `strict`", async () => {
        await stack.blocks(harmed(NEW), enforcing({ enforcementLevel: "advisory" }));
        await stack.passes(fixed(OLD), enforcing({ enforcementLevel: "advisory", targetVersion: NEW, strict: true }));
    });

    it("is blocked under a misspelt setting, which blocks no hotfix", async () => {
        await stack.passes(harmed(OLD), enforcing({ exemptons: [] }));
        await stack.blocks(harmed(NEW), enforcing({ exemptons: [] }));
    });

    it("is blocked from the running CLI's state, whatever PATH and PULUMI_ORGANIZATION say", async () => {
        const { sandbox } = stack;
        const decoy = path.join(sandbox.dir, "decoy");
        mkdirSync(decoy);
        writeFileSync(path.join(decoy, "pulumi"), `#!/bin/sh\necho '{"version":3,"deployment":{}}'\n`, { mode: 0o755 });
        // The CLI sets some variables itself, so these are changed once the pack has started.
        const changes = JSON.stringify({ PATH: decoy, PULUMI_ORGANIZATION: "another" });
        const outcome = await stack.blocks(harmed(NEW), enforcing(), withPackEnv(sandbox, changes));
        assert.doesNotMatch(outcome.output, /state-unreadable/);
    });

    it("is blocked when state cannot be read, while a stack that no bump harms passes", async () => {
        const outage = withPackEnv(stack.sandbox, JSON.stringify({ PULUMI_BACKEND_URL: "file:///no/such/folder" }));
        await stack.blocks(harmed(NEW), enforcing(), outage);
        assert.match((await stack.passes(topic(NEW), enforcing(), outage)).output, /\[state-unreadable:Provider\]/);
    });

    it("is blocked where Pulumi.yaml names a backend other than the login's", async () => {
        const { sandbox } = stack;
        const [url, other] = [sandbox.env.PULUMI_BACKEND_URL, path.join(sandbox.dir, "other")];
        mkdirSync(other);
        sandbox.env.PULUMI_BACKEND_URL = undefined;
        await sandbox.pulumi(["login", `file://${other}`]);
        await sandbox.pulumi(["stack", "init", "dev"]);
        appendFileSync(path.join(sandbox.workDir, "Pulumi.yaml"), `\nbackend:\n  url: ${url}\n`);
        assert.doesNotMatch((await stack.blocks(harmed(NEW))).output, /state-unreadable/);
    });
});

/** Options for a run in which the pack's process, and no other, has these variables. */
function withPackEnv(sandbox, json) {
    const preload = path.join(sandbox.dir, "preload.js");
    writeFileSync(
        preload,
        `if (/run-pack|run-policy-pack/.test(process.argv[1])) Object.assign(process.env, ${json});`,
    );
    return { env: { NODE_OPTIONS: `${sandbox.env.NODE_OPTIONS} --require ${JSON.stringify(preload)}` } };
}

for (const backend of ["a file backend", "the Cloud mock"]) {
    describe(`a bump of an explicit provider, on ${backend}`, function () {
        this.timeout(300_000);
        let cloud;
        const explicit = (version, docker) => () => repository({ provider: provider("main", version) }, docker);
        const stack = deployed(explicit(OLD), async () => {
            cloud = backend === "the Cloud mock" ? await CloudMock.start() : undefined;
            return cloud && { stack: `${ORG}/sandbox/dev`, env: cloud.env };
        });
        after(() => cloud?.close());
        const up = { operation: "up" };

        it("is blocked each time that the deploy is tried", async () => {
            for (let attempt = 0; attempt < 3; attempt++) await stack.blocks(explicit(NEW), enforcing(), up);
        });

        it("passes once it is fixed, and is over after that", async () => {
            await stack.passes(explicit(NEW, { publicRepository: "DOCKER_HUB" }), preset("bump"), up);
            assert.deepEqual((await stack.passes(explicit(NEW), preset("bump"))).violations, []);
        });
    });
}

describe("a stack that no bump harms", function () {
    this.timeout(300_000);
    const stack = deployed(topic(OLD));

    it("can go to a minor release that the data lacks, but not to such a major line", async () => {
        await stack.passes(topic("10.90.0"));
        const outcome = await stack.run("preview", topic("19.0.0"), enforcing());
        assert.equal(outcome.ok, false);
        assert.ok(findingsOn(outcome, "events").includes("replacement-risk major-unknown:Provider@19.0.0"));
    });

    it("can gain a resource on the new version", () => stack.passes(() => [topic(NEW)(), harmed(NEW)()]));

    it("is not blocked by a resource outside --target that is not deployed yet", async () => {
        const inputs = { location: "us-west1", loadBalancingScheme: "INTERNAL_MANAGED" };
        const program = () => [topic(OLD)(), resource("networkservices.LbTrafficExtension", "later", inputs)];
        const target = ["urn:pulumi:dev::sandbox::gcp:pubsub/topic:Topic::events"];
        const outcome = await stack.passes(program, enforcing({ targetVersion: NEW }), { target });
        assert.deepEqual(findingsOn(outcome, "later"), []);
    });
});
