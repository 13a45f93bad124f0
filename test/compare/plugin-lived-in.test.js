// What data/plugin holds on lived-in state, from 8.41.1 to 9.35.0. Each expectation is the real plugin's plan.
const assert = require("node:assert/strict");
const { check, UNKNOWN } = require("../support/analysis");

/** The findings at one input, each as its policy, with a "?" if it is only possible. */
function findingsAt(resource, path, inputs, use = {}) {
    return check(resource, "8.41.1", "9.35.0", inputs, use)
        .filter(({ change }) => change?.path === path)
        .map(({ policy, doubt }) => policy + (doubt ? "?" : ""));
}
const [REPLACED, POSSIBLY] = [["replacement-risk"], ["behavior-change?"]];

describe("a replacement that needs lived-in state", () => {
    const topic = "projects/acme/topics/events";
    const notification = (path, inputs, outputs, use) =>
        findingsAt(
            "storage.Notification",
            path,
            { topic, ...inputs },
            { outputs: outputs && { topic, ...outputs }, ...use },
        );

    it("is certain where program and state disagree on empty and unset, and absent where they agree", () => {
        const attributes = (own, saved, use) =>
            notification("customAttributes", { customAttributes: own }, { customAttributes: saved }, use);
        assert.deepEqual([attributes(undefined, {}), attributes({}, null)], [REPLACED, REPLACED]);
        assert.deepEqual(
            [attributes(undefined, null), attributes({}, {}), attributes({ a: "b" }, { a: "b" })],
            [[], [], []],
        );
        assert.deepEqual(attributes(undefined, {}, { ignoreChanges: ["customAttributes"] }), []);
        assert.deepEqual(notification("customAttributes", {}), POSSIBLY);
    });

    it("stays under an ignoreChanges that did not cure it", () => {
        const empty = { objectNamePrefix: "" };
        assert.deepEqual(
            notification("objectNamePrefix", empty, empty, { ignoreChanges: ["objectNamePrefix"] }),
            REPLACED,
        );
        assert.deepEqual(notification("objectNamePrefix", {}, empty), []);
    });

    it("is settled by the order of the saved list", () => {
        const suite = (dhs) => ({ cipherSuite: { phase1: { dhs } } });
        const tunnel = (own, saved) =>
            findingsAt("compute.VPNTunnel", "cipherSuite.phase1.dhs", suite(own), { outputs: saved && suite(saved) });
        assert.deepEqual(tunnel(["a", "b"], ["b", "a"]), REPLACED);
        assert.deepEqual([tunnel(["a", "b"], ["a", "b"]), tunnel(["a", "b"], ["a", "c"])], [[], []]);
        assert.deepEqual([tunnel(["a", "b"]), tunnel(["a", UNKNOWN], ["b", "a"])], [POSSIBLY, POSSIBLY]);
    });

    it("needs items in state that the program lacks, and is silent without state", () => {
        const networks = (additionalNodeNetworkConfigs) => ({ networkConfig: { additionalNodeNetworkConfigs } });
        const pool = (inputs, outputs) => findingsAt("container.NodePool", "networkConfig", inputs, { outputs });
        const added = networks([{ network: "gke-0" }]);
        assert.deepEqual(pool({}, added), REPLACED);
        assert.deepEqual([pool(added, added), pool({}, networks([])), pool({})], [[], [], []]);
    });

    it("is about a cluster's inline pools, and not the others that its outputs list", () => {
        const added = { name: "gpu", networkConfig: { additionalNodeNetworkConfigs: [{ network: "gke-0" }] } };
        const cluster = (own, nodePools) =>
            findingsAt("container.Cluster", "nodePools.networkConfig", { nodePools: own }, { outputs: { nodePools } });
        assert.deepEqual(cluster([{ name: "gpu" }], [added]), REPLACED);
        assert.deepEqual(cluster([{ name: "main" }], [{ name: "main" }, added]), []);
    });
});

describe("a saved input that a refresh may have rewritten", () => {
    const inputs = { topic: "//pubsub.googleapis.com/projects/acme/topics/events" };
    const topicFindings = (use) =>
        findingsAt("storage.Notification", "topic", inputs, { outputs: { ...inputs }, ...use });

    it("gives no certain finding, though the same value in a program does", () => {
        assert.deepEqual(topicFindings({ savedInputs: inputs }), POSSIBLY);
        assert.deepEqual(topicFindings({ savedInputs: { ...inputs } }), ["breaking-change"]);
    });
});
