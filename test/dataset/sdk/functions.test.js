const assert = require("node:assert/strict");
const { readWheel } = require("../../../dist/src/dataset/sdk/wheel/read-wheel");
const { buildWheel } = require("../../support/wheels");

const RELEASE = {
    "compute.Disk": {
        fields: { from: {}, meshes: { list: true, fields: { keys: { list: true, fields: { id: {} } } } } },
    },
    "compute.getDisk": {
        fields: {
            name: { required: true },
            sizeGb: { type: "int" },
            filters: { list: true, fields: { key: { required: true } } },
            selfLink: { outputOnly: true },
        },
    },
    "compute.getDisc": { deprecated: "gcp.compute.getDisc has been deprecated in favor of gcp.compute.getDisk" },
};
const GET_DISK = "pulumi_gcp/compute/get_disk.py";
const METADATA = "pulumi_gcp-9.0.0.dist-info/METADATA";
const read = async (version, edit) => readWheel(await buildWheel(version, RELEASE, { edit }));
const replacing = (file, old, now) => (files) => {
    files[file] = files[file].replace(old, now);
};

describe("reading a wheel's functions and Python names", () => {
    for (const version of ["6.67.0", "7.38.0", "8.41.1", "10.1.0"]) {
        it(`reads arguments and results in the style of ${version}`, async () => {
            const { functions, snapshot } = await read(version);
            assert.deepEqual(Object.fromEntries(functions.get("compute.getDisk")), {
                "": { token: "gcp:compute/getDisk:getDisk" },
                name: { input: "string", required: true, output: "string" },
                sizeGb: { input: "int", output: "int" },
                filters: { input: "list<object>", output: "list<object>" },
                "filters.key": { input: "string", required: true, output: "string" },
                selfLink: { output: "string" },
            });
            assert.equal(functions.get("compute.getDisc").get("").successor, "compute.getDisk");
            assert.deepEqual([...snapshot.keys()].sort(), ["Provider", "compute.Disk"]);
        });
    }

    it("keeps only the names that cannot be worked out, and the least versions", async () => {
        const { python } = await read("9.0.0", (files) => {
            for (const name of ["_inputs", "outputs", "disk"]) {
                const file = `pulumi_gcp/compute/${name}.py`;
                files[file] = files[file]
                    .replaceAll("DiskMeshesKeys", "DiskMeshKey")
                    .replaceAll("DiskMeshes", "DiskMesh");
            }
            files[METADATA] +=
                "Requires-Python: >=3.9\nRequires-Dist: pulumi-random>=4\nRequires-Dist: pulumi<4.0.0,>=3.231.0\n";
        });
        assert.deepEqual([...python.get("compute.Disk")], [["meshes", { suffix: "Mesh" }]]);
        assert.deepEqual([...python.get("Spellings")], [["from", { name: "from_" }]]);
        assert.deepEqual(Object.fromEntries(python.get("Requirements")), {
            python: { least: "3.9" },
            pulumi: { least: "3.231.0" },
        });
    });

    const novelties = {
        "a call in a new style": [
            replacing(GET_DISK, "runtime.invoke(", "runtime.ask("),
            /get_disk\.py: unknown syntax: a function with no token/,
        ],
        "an argument that is never sent": [replacing(GET_DISK, "__args__['name']", "other"), /the argument name/],
        "an argument with no default": [replacing(GET_DISK, "[_builtins.str] = None", "[str]"), /the parameter name/],
        "a requirement with no lower bound": [
            replacing(METADATA, /$/, "Requires-Dist: pulumi~=3.0\n"),
            /it needs pulumi ~=3\.0/,
        ],
    };
    for (const [title, [edit, message]] of Object.entries(novelties)) {
        it(`refuses ${title}`, () => assert.rejects(read("9.0.0", edit), message));
    }
});
