// Follows the advice for a removed resource type to the letter, under the enforcing preset.
const assert = require("node:assert/strict");
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { preset, resource, violationsOn } = require("../support/programs");

const REMOVED = "resource-removed:iap.Brand";
const URN = "urn:pulumi:dev::sandbox::gcp:iap/brand:Brand::brand";

describe("a resource whose type is removed", function () {
    this.timeout(300_000);
    let sandbox;
    let log;
    const deleted = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
    const brand = (options) =>
        resource("iap.Brand", "brand", { applicationTitle: "t" }, { version: "9.37.0", ...options });
    const topic = (name) => resource("pubsub.Topic", "events", { name }, { version: "9.37.0" });
    const releaseFromState = () => sandbox.pulumi(["state", "delete", URN, "--yes", "--stack", "dev"]);
    const up = (program, packConfig = preset("enforcing")) =>
        sandbox.up({
            pack: ROOT,
            packConfig,
            env: { GCP_UPGRADE_TARGET: "10", STAND_IN_DELETIONS: log },
            program: async () => void program(),
        });

    beforeEach(async () => {
        sandbox = await Sandbox.create();
        log = path.join(sandbox.dir, "deletions");
    });
    afterEach(() => sandbox.close());

    it("survives leaving the state first, while one whose code just goes is deleted", async () => {
        await sandbox.up({ program: async () => void [brand(), topic()] });
        const blocked = await up(() => [brand({ retainOnDelete: true }), topic()]);
        assert.equal(blocked.ok, false);
        assert.match(violationsOn(blocked, "brand")[0].message, /`pulumi state delete`.*then remove (its|the) code/);

        assert.ok((await releaseFromState()).ok);
        assert.ok((await up(() => {})).ok);
        assert.deepEqual(deleted(), ["urn:pulumi:dev::sandbox::gcp:pubsub/topic:Topic::events"]);
    });

    it("survives an exempted `retainOnDelete`, where another resource depends on it", async () => {
        await sandbox.up({ program: async () => void topic(brand().applicationTitle) });
        assert.equal((await releaseFromState()).ok, false);

        const enforcing = require(preset("enforcing"));
        const settings = { ...enforcing.settings, exemptions: [{ id: REMOVED, urn: URN, reason: "Being released" }] };
        assert.ok(
            (await up(() => topic(brand({ retainOnDelete: true }).applicationTitle), { ...enforcing, settings })).ok,
        );
        assert.ok((await up(() => topic("t"))).ok);
        assert.deepEqual(deleted(), []);
        assert.doesNotMatch((await sandbox.pulumi(["stack", "export", "--stack", "dev"])).output, /iap\/brand/);
    });
});
