// `npm run test:plugin`: the real CLI and plugins, in an empty network namespace. It fails without them.
const assert = require("node:assert/strict");
const { cpSync, rmSync, symlinkSync } = require("node:fs");
const path = require("node:path");
const { Reconciler } = require("../../dist/src/engine/rehearsal");
const { cachedPlugin } = require("../../dist/src/plugin/locate");
const { Rehearser } = require("../../dist/src/plugin/rehearser");
const { AnyResource, sandboxWithPlugins } = require("../../dist/tools/cli/real-plugins");
const { ROOT } = require("../../dist/tools/paths");
const { FakeApi } = require("../../dist/tools/verify-plugin/fake-api");
const { dataset, tokenOf } = require("../support/analysis");
const { scanJson } = require("../support/command");
const { scratchDir } = require("../support/scratch");

const [OLD, NEW] = ["8.41.1", "9.35.0"];
const ENFORCING = path.join(ROOT, "examples", "enforcing.json");
const NOTIFICATION = {
    bucket: "uploads",
    eventTypes: ["OBJECT_FINALIZE"],
    payloadFormat: "JSON_API_V1",
    topic: "projects/acme-project/topics/events",
};
const FOUND = "plugin-replaces:storage.Notification.customAttributes";

/** The product, with a dataset that holds nothing of what the plugins were seen to do. */
function productWithoutTheFact() {
    const dir = scratchDir();
    for (const name of ["dist", "data", "package.json", "PulumiPolicy.yaml"])
        cpSync(path.join(ROOT, name), path.join(dir, name), { recursive: true });
    symlinkSync(path.join(ROOT, "node_modules"), path.join(dir, "node_modules"));
    rmSync(path.join(dir, "data", "plugin"), { recursive: true });
    return dir;
}

/** A stack that holds one resource, deployed and then refreshed on the old plugin. */
async function refreshedStack(program) {
    const api = new FakeApi();
    const sandbox = await sandboxWithPlugins([OLD, NEW], api);
    api.hold({ startsPresent: false, expandsName: true });
    for (const step of [() => sandbox.up({ program }), () => sandbox.pulumi(["refresh", "--yes", "--stack", "dev"])]) {
        const { ok, output } = await step();
        assert.ok(ok, output);
        api.hold(api.live);
    }
    return sandbox;
}

const programOf =
    (type, inputs, version, options = {}) =>
    async () => {
        new AnyResource(type, "r", inputs, { version, ...options });
    };
const notification = (version, edits, options) =>
    programOf("gcp:storage/notification:Notification", { ...NOTIFICATION, ...edits }, version, options);
const blocking = ({ violations }) =>
    violations.filter(({ level }) => level === "mandatory").map(({ message }) => /\[(\S+)\]$/.exec(message)[1]);
/** Whatever blocks, or says that something was not checked. */
const objections = ({ violations }) =>
    violations.filter(({ level, policy }) => level === "mandatory" || policy === "coverage");
const exportOf = async (sandbox) => JSON.parse((await sandbox.pulumi(["stack", "export", "--stack", "dev"])).output);

describe("a refreshed notification on the real plugins, with a dataset that does not know of it", () => {
    let pack;
    let sandbox;
    const preview = (program) => sandbox.preview({ program, pack, packConfig: ENFORCING });
    before(async () => {
        pack = productWithoutTheFact();
        sandbox = await refreshedStack(notification(OLD));
    });

    it("is replaced by the bump", async () => {
        assert.match((await sandbox.preview({ program: notification(NEW) })).output, /1 to replace/);
    });

    it("passes once the advice is followed, and is then kept", async () => {
        const outcome = await preview(notification(NEW, {}, { ignoreChanges: ["customAttributes"] }));
        assert.deepEqual([outcome.ok, objections(outcome)], [true, []]);
        assert.doesNotMatch(outcome.output, /to replace/);
    });

    for (const control of ["with", "without"]) {
        describe(`${control} the deployed release's plugin at hand`, () => {
            before(() => {
                if (control === "without")
                    rmSync(path.join(sandbox.env.PULUMI_HOME, "plugins", `resource-gcp-v${OLD}`), { recursive: true });
            });

            it("blocks the bump", async () => {
                const outcome = await preview(notification(NEW));
                assert.deepEqual([outcome.ok, blocking(outcome)], [false, [FOUND]], outcome.output);
            });

            it("passes a replacement that the user asked for", async () => {
                const outcome = await preview(notification(NEW, { bucket: "downloads" }));
                assert.deepEqual(objections(outcome), []);
                assert.match(outcome.output, /replace \[diff: ~bucket\]/);
                // The engine itself needs the old plugin to delete the old resource.
                assert.equal(outcome.ok, control === "with", outcome.output);
            });
        });
    }
});

describe("a rehearsal on the real plugins", () => {
    const resourceOf = (name, inputs, outputs, providerConfig = { project: "acme" }) => {
        const type = tokenOf(name);
        const saved = {
            inputs: { name: "r", ...inputs },
            outputs: { id: "r", name: "r", project: "acme", ...outputs },
        };
        return { urn: `urn:pulumi:dev::app::${type}::r`, id: "r", type, providerConfig, ...saved };
    };
    async function rehearsed(resources) {
        const rehearser = new Rehearser(cachedPlugin(NEW), { version: NEW, locate: () => undefined });
        const reconciler = new Reconciler(dataset.sdk, {});
        const ask = (resource) => rehearser.ask(reconciler.questionFor(resource, { from: OLD, to: NEW }));
        const outcomes = await Promise.all(resources.map(ask)).finally(() => rehearser.stop());
        return outcomes.map(({ kind, cause, places }) => `${cause ?? places ?? kind}`);
    }

    it("gives each resource its own provider's config, in one process", async () => {
        const topics = [{}, { team: "a" }, {}].map((defaultLabels) => {
            const outputs = { deletionPolicy: "DELETE", effectiveLabels: {}, pulumiLabels: {} };
            return resourceOf("pubsub.Topic", {}, outputs, { project: "acme", defaultLabels });
        });
        assert.deepEqual(await rehearsed(topics), ["same", "update", "same"]);
    });

    it("says that a template's image needs the API", async () => {
        const template = (sourceImage) => ({ machineType: "e2-small", disks: [{ sourceImage }] });
        const image = "projects/debian-cloud/global/images/family/debian-12";
        const resource = resourceOf("compute.InstanceTemplate", template("debian-cloud/debian-12"), template(image));
        assert.deepEqual(await rehearsed([resource]), ["needs-api"]);
    });

    it("needs no secret decrypted for a labelled resource", async () => {
        const asTheSdk = { additionalSecretOutputs: ["effectiveLabels", "pulumiLabels"] };
        const sandbox = await refreshedStack(
            programOf("gcp:pubsub/topic:Topic", { labels: { team: "a" } }, OLD, asTheSdk),
        );
        const state = await exportOf(sandbox);
        assert.ok(state.deployment.resources.at(-1).outputs.effectiveLabels.ciphertext);
        const env = { PULUMI_HOME: sandbox.env.PULUMI_HOME };
        const { stacks } = scanJson({ "a.json": state }, ["--to", NEW, "--rehearse"], { env });
        assert.deepEqual(stacks[0].rehearsal, { same: 0, update: 1, replace: 0, refused: 0, inconclusive: 0 });
    });
});
