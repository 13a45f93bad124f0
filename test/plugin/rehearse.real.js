// `npm run test:plugin`: the real plugins, from Pulumi's cache. It fails without them.
const assert = require("node:assert/strict");
const { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { namespacePrefix } = require("../../dist/src/plugin/isolation");
const { installedPlugin } = require("../../dist/src/plugin/locate");
const { ROOT } = require("../../dist/tools/paths");
const { scanJson, stackOf } = require("../support/command");
const { scratchDir } = require("../support/scratch");

const [OLD, NEW] = ["6.67.1", "9.35.0"];

/** The command, with a dataset that knows nothing of the plugin or of a Mesh's `location`. */
function commandWithoutTheFact() {
    const dir = scratchDir();
    for (const name of ["dist", "data", "package.json"])
        cpSync(path.join(ROOT, name), path.join(dir, name), { recursive: true });
    symlinkSync(path.join(ROOT, "node_modules"), path.join(dir, "node_modules"));
    rmSync(path.join(dir, "data", "plugin"), { recursive: true, force: true });
    for (const name of readdirSync(path.join(dir, "data", "notes"))) {
        const file = path.join(dir, "data", "notes", name);
        const content = JSON.parse(readFileSync(file, "utf8"));
        const notes = content.notes?.filter(({ resource }) => ![resource].flat().includes("networkservices.Mesh"));
        writeFileSync(file, JSON.stringify({ ...content, notes }));
    }
    return path.join(dir, "dist", "src", "cli", "main.js");
}

const saved = (type, name, inputs, id) => [type, name, inputs, { id, outputs: { ...inputs, id, project: "acme" } }];
const files = {
    "a.json": stackOf(OLD, [
        saved("networkservices.Mesh", "mesh", { name: "mesh" }, "projects/acme/locations/global/meshes/mesh"),
        saved("pubsub.Topic", "events", { name: "events" }, "projects/acme/topics/events"),
        saved(
            "compute.HealthCheck",
            "tcp",
            { name: "tcp", tcpHealthCheck: {} },
            "projects/acme/global/healthChecks/tcp",
        ),
    ]),
};

describe("a rehearsal on the real plugin", () => {
    before(() => {
        assert.ok(namespacePrefix().length > 0, "The real plugin runs only in a network namespace.");
        for (const version of [OLD, NEW]) installedPlugin(version);
    });

    it("finds the replacement of a Mesh and the refusal of a health check, which that dataset misses", () => {
        const options = { command: commandWithoutTheFact() };
        const meshFindings = ({ findings }) =>
            findings.filter(({ urn, action }) => urn.endsWith("::mesh") && action === "fix");
        assert.deepEqual(meshFindings(scanJson(files, ["--to", NEW], options)), []);

        const report = scanJson(files, ["--to", NEW, "--rehearse"], options);
        assert.deepEqual(
            meshFindings(report).map(({ id, policy }) => `${id} ${policy}`),
            ["plugin-replaces:networkservices.Mesh.location replacement-risk"],
        );
        assert.ok(
            report.findings.some(({ id, certain }) => certain && id.includes(":compute.HealthCheck.tcpHealthCheck")),
        );
        assert.deepEqual(report.stacks[0].rehearsal, { same: 0, update: 1, replace: 1, refused: 1, inconclusive: 0 });
    });
});
