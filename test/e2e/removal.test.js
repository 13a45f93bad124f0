// Follows the steps that `fix` prints for a removed resource type to the letter, under the enforcing preset.
const assert = require("node:assert/strict");
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { preset, resource, violationsOn } = require("../support/programs");
const { contentsOf } = require("../support/scratch");
const { command, folderWith, ts } = require("../support/source-programs");

const VERSION = "9.37.0";
const BRAND = 'const brand = new gcp.iap.Brand("brand", { applicationTitle: "t" });\n';
const PROGRAM = `${BRAND}new gcp.pubsub.Topic("events", { name: brand.applicationTitle });\n`;
const WITHOUT_BRAND = 'new gcp.pubsub.Topic("events", { name: "t" });\n';

function classOf(type) {
    return new Proxy(class {}, {
        construct: (_, [name, inputs, options]) => resource(type, name, inputs, { version: VERSION, ...options }),
    });
}
const gcp = { iap: { Brand: classOf("iap.Brand") }, pubsub: { Topic: classOf("pubsub.Topic") } };

describe("a resource whose type is removed", function () {
    this.timeout(300_000);
    const enforcing = require(preset("enforcing"));
    let sandbox;
    let log;
    const deleted = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
    const programOf = (code) => async () => void new Function("gcp", code.replace(/^import.*/, ""))(gcp);
    const up = (code, exemptions = []) =>
        sandbox.up({
            pack: ROOT,
            packConfig: { ...enforcing, settings: { ...enforcing.settings, exemptions } },
            env: { GCP_UPGRADE_TARGET: "10", STAND_IN_DELETIONS: log },
            program: programOf(code),
        });

    beforeEach(async () => {
        sandbox = await Sandbox.create();
        log = path.join(sandbox.dir, "deletions");
        assert.ok((await sandbox.up({ program: programOf(PROGRAM) })).ok);
    });
    afterEach(() => sandbox.close());

    it("is destroyed if its code just goes", async () => {
        assert.ok((await up(WITHOUT_BRAND)).ok);
        assert.deepEqual(deleted(), ["urn:pulumi:dev::sandbox::gcp:iap/brand:Brand::brand"]);
    });

    it("survives the steps", async () => {
        const dir = folderWith(ts(PROGRAM, VERSION));
        const { stdout } = command(dir, "fix");
        const retained = contentsOf(dir)["index.ts"];
        assert.match(violationsOn(await up(retained), "brand")[0].message, /`retainOnDelete`/);

        const exemption = JSON.parse(/\{"id".*\}/.exec(stdout)[0]);
        assert.ok((await up(retained, [exemption])).ok);
        const released = await up(WITHOUT_BRAND);
        assert.ok(released.ok);
        assert.match(released.output, /\[retain\]/);
        assert.deepEqual(deleted(), []);
        assert.doesNotMatch((await sandbox.pulumi(["stack", "export", "--stack", "dev"])).output, /iap\/brand/);
    });
});
