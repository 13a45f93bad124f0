// examples/bump.json with the real CLI. The steps build on each other, as they do in a project.
const assert = require("node:assert/strict");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { CloudMock, ORG } = require("../support/cloud-mock");
const { findingsOn, preset, resource } = require("../support/programs");

const [OLD, NEW] = ["8.41.1", "9.37.0"];
const REPLACES =
    "replacement-risk default-changed:artifactregistry.Repository.remoteRepositoryConfig.dockerRepository.publicRepository";

const repository = (name, version, dockerRepository = {}, options = {}) =>
    resource(
        "artifactregistry.Repository",
        name,
        { remoteRepositoryConfig: { dockerRepository } },
        { version, ...options },
    );

for (const backend of ["a file backend", "the Cloud mock"]) {
    describe(`the bump preset on ${backend}`, function () {
        this.timeout(300_000);
        let cloud;
        let sandbox;
        const run = (operation, program) =>
            sandbox[operation]({ pack: ROOT, packConfig: preset("bump"), program: async () => void program() });
        async function assertSilent(operation, program) {
            const { ok, output, violations } = await run(operation, program);
            assert.deepEqual([ok, violations], [true, []], output);
        }

        before(async () => {
            cloud = backend === "the Cloud mock" ? await CloudMock.start() : undefined;
            sandbox = await Sandbox.create(cloud && { stack: `${ORG}/sandbox/dev`, env: cloud.env });
        });
        after(() => {
            sandbox?.close();
            cloud?.close();
        });

        it("is silent on a first deploy", () => assertSilent("up", () => repository("images", OLD)));

        it("blocks the bump's replacement of a deployed resource, even a renamed one, but not of a new one", async () => {
            for (const [operation, name] of [
                ["preview", "renamed"],
                ["up", "images"],
            ]) {
                const outcome = await run(operation, () => {
                    repository("fresh", NEW);
                    repository(name, NEW, {}, name === "renamed" ? { aliases: [{ name: "images" }] } : {});
                });
                assert.equal(outcome.ok, false, outcome.output);
                assert.deepEqual([findingsOn(outcome, name), findingsOn(outcome, "fresh")], [[REPLACES], []]);
                assert.deepEqual(
                    outcome.violations.filter(({ policy }) => policy === "coverage"),
                    [],
                );
            }
        });

        it("passes the bump once it is fixed, and is silent after it", async () => {
            await assertSilent("up", () => repository("images", NEW, { publicRepository: "DOCKER_HUB" }));
            await assertSilent("preview", () => repository("images", NEW));
        });
    });
}
