const assert = require("node:assert/strict");
const { deploy, FAILED_CONTROL } = require("../../../dist/tools/verify-plugin/deploy");
const { FakeApi } = require("../../../dist/tools/verify-plugin/fake-api");
const { replayAll } = require("../../../dist/tools/verify-plugin/replays");

const THINGS = "/v1/projects/p/things";

function apiWith(habits, host = "demo.googleapis.com") {
    const api = new FakeApi();
    api.hold({ startsPresent: false, expandsName: false, ...habits });
    return (method, path, body = {}) => api.answer({ method, url: new URL(`https://${host}${path}`), body });
}

describe("the fake API", () => {
    it("gives back what it was sent, under the name that the request chose", () => {
        const ask = apiWith({});
        assert.equal(ask("GET", `${THINGS}/a`)[0], 404);
        const [, operation] = ask("POST", `${THINGS}?thingId=a`, { size: 3 });
        assert.deepEqual([operation.done, operation.response], [true, { name: "projects/p/things/a", size: 3 }]);
        assert.equal(ask("GET", `${THINGS}/a`)[1].size, 3);
    });

    it("expands a short name only by habit", () => {
        const nameOf = (expandsName) => apiWith({ expandsName })("POST", THINGS, { name: "a" })[1].name;
        assert.deepEqual([nameOf(false), nameOf(true)], ["a", "projects/p/things/a"]);
    });

    it("answers a write to Compute Engine with a finished operation", () => {
        const ask = apiWith({}, "compute.googleapis.com");
        assert.equal(ask("POST", THINGS, { name: "a" })[1].status, "DONE");
        assert.equal(ask("GET", `${THINGS}/a`)[1].selfLink, `https://www.googleapis.com${THINGS}/a`);
    });

    it("keeps a policy", () => {
        const ask = apiWith({});
        ask("POST", `${THINGS}/a:setIamPolicy`, { policy: { bindings: [{ role: "r" }] } });
        assert.deepEqual(ask("POST", `${THINGS}/a:getIamPolicy`)[1].bindings, [{ role: "r" }]);
    });

    it("adds a server's fields only inside the blocks that were sent", () => {
        const ask = apiWith({}, "cloudscheduler.googleapis.com");
        const [, job] = ask("POST", "/v1/jobs", { name: "a", httpTarget: { uri: "u" } });
        assert.deepEqual([job.httpTarget, job.appEngineHttpTarget], [{ headers: {}, uri: "u" }, undefined]);
    });

    it("lists the record sets that a DNS change added", () => {
        const ask = apiWith({}, "dns.googleapis.com");
        ask("POST", "/dns/v1/zones/z/changes", { additions: [{ name: "a." }] });
        assert.deepEqual(ask("GET", "/dns/v1/zones/z/rrsets")[1].rrsets, [{ name: "a." }]);
    });

    it("ends a Create that polls for ever", () => {
        const ask = apiWith({ startsPresent: true });
        const codes = Array.from({ length: 100 }, () => ask("GET", `${THINGS}/a`)[0]);
        assert.deepEqual([codes[0], codes.at(-1)], [200, 400]);
    });
});

describe("deploying a config", () => {
    const made = (inputs, live) => ({ saved: { urn: "u", id: "1", inputs, outputs: inputs }, live });
    const pluginWith = (parts) => ({
        check: async (_, inputs) => ({ inputs, failures: [] }),
        create: async (_, inputs, habits) => made(inputs, habits),
        replay: async () => ({ kind: "same" }),
        ...parts,
    });

    it("tries the API's habits until the control passes", async () => {
        const replay = async ({ live }) => (live.expandsName ? { kind: "replace", paths: ["name"] } : { kind: "same" });
        const { live, saved } = await deploy(pluginWith({ replay }), "u", {});
        assert.deepEqual([live.expandsName, saved.ignoreChanges], [false, undefined]);
    });

    it("ignores the inputs that the control always replaces on, and gives up if that does not help", async () => {
        const replaces = { kind: "replace", paths: ["network"] };
        const replay = async ({ saved }) => (saved.ignoreChanges ? { kind: "same" } : replaces);
        assert.deepEqual((await deploy(pluginWith({ replay }), "u", {})).saved.ignoreChanges, ["network"]);
        assert.equal(await deploy(pluginWith({ replay: async () => replaces }), "u", {}), FAILED_CONTROL);
    });

    it("does not count a replacement without a name, where the control needed ignored inputs", async () => {
        const replaces = (path) => ({ kind: "replace", paths: [path] });
        const isOld = ({ saved }) => saved.outputs.isOld;
        const control = async ({ saved }) => (saved.ignoreChanges ? { kind: "same" } : replaces("network"));
        const create = async (_, inputs, habits) => made({ ...inputs, isOld: true }, habits);
        const probes = [{ type: { oldToken: "t", newToken: "t" }, program: {} }];
        const counted = async (path) => {
            const newer = pluginWith({ replay: async (one) => (isOld(one) ? replaces(path) : control(one)) });
            return (await replayAll(probes, pluginWith({ create, replay: control }), newer)).replayed.length;
        };
        assert.deepEqual([await counted("size"), await counted("__meta")], [1, 0]);
    });

    it("spells a reference in the form that the Create asks for", async () => {
        const reason = `Import id "x" doesn't match any of the accepted formats: [pools/(?P<pool>[^/]+) (?P<a>.+)]`;
        const create = async (_, inputs, habits) =>
            inputs.pool === "x" ? { fault: "error", reason } : made(inputs, habits);
        assert.deepEqual((await deploy(pluginWith({ create }), "u", { pool: "x" })).program, { pool: "pools/zzprobe" });
    });

    it("says why a Create cannot be faked", async () => {
        const create = async () => ({ fault: "crash", reason: "The plugin crashed." });
        assert.equal(await deploy(pluginWith({ create }), "u", {}), "The plugin crashed.");
    });
});
