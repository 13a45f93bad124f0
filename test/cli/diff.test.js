const assert = require("node:assert/strict");
const { readdirSync } = require("node:fs");
const path = require("node:path");
const { dataset } = require("../support/analysis");
const { scratchDir } = require("../support/scratch");
const { buildWheel } = require("../support/wheels");
const { folderWith, run } = require("../support/command");

function changesOf(args, options) {
    const { status, stdout, stderr } = run(["diff", ...args, "--format", "json"], options);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout).changes.map((change) => `${change.kind} ${change.resource} ${change.path}`.trim());
}

function programChangesOf(args) {
    const { program } = JSON.parse(run(["diff", ...args, "--format", "json"]).stdout);
    return program.map(({ kind, subject, path }) => `${kind} ${subject} ${path}`.trim());
}

describe("diff", () => {
    it("shows additions and lost import support, and no churn", () => {
        const only =
            "clouddeploy.Target,gcp:accesscontextmanager/servicePerimeterEgressPolicy:ServicePerimeterEgressPolicy";
        assert.deepEqual(changesOf(["7.36.0", "7.37.0", "--only", only]), [
            "import-removed accesscontextmanager.ServicePerimeterEgressPolicy",
            "input-added clouddeploy.Target gke.proxyUrl",
        ]);
    });

    it("finds nothing between a release and itself, even a known-bad one", () => {
        assert.equal(run(["diff", "9.20.0", "9.20.0"]).stdout, "pulumi-gcp 9.20.0 to 9.20.0: no changes.\n");
    });

    it("shows an aliased rename once, as no removal and no addition", () => {
        const changes = changesOf(["6.67.1", "7.0.0", "--only", "serviceaccount.Key"]);
        assert.deepEqual(changes, ["resource-renamed serviceAccount.Key"]);
    });

    it("gives each change its consequence and id, in text and Markdown", () => {
        const args = ["diff", "8", "9.0.0", "--only", "compute"];
        const id = "input-removed:compute.Subnetwork.enableFlowLogs";
        const { stdout } = run(args);
        assert.match(stdout, /^pulumi-gcp 8.41.1 to 9.0.0: \d+ changes/);
        assert.match(
            stdout,
            new RegExp(`\ncompute.Subnetwork\n  - breaking-change: \`enableFlowLogs\` .* \\[${id}\\]`),
        );
        assert.doesNotMatch(stdout, /storage\./);
        assert.match(
            run([...args, "--format", "markdown"]).stdout,
            /\n#### `compute.Subnetwork`\n\n- breaking-change: /,
        );
    });

    it("shows functions, type names and modules, and requirements only for the whole package", () => {
        assert.deepEqual(
            programChangesOf(["6.67.1", "9.0.0", "--only", "serviceaccount.getAccountKey,cloudrunv2.Service"]),
            [
                "argument-removed serviceaccount.getAccountKey project",
                "result-removed serviceaccount.getAccountKey project",
                "module-renamed serviceAccount",
                "class-renamed cloudrunv2.Service template.containers.ports",
            ],
        );
        assert.match(
            run(["diff", "9.23.0", "9.24.0"]).stdout,
            /need version 3\.231\.0 or later of the pulumi package.*\[requirement-raised:pulumi\]/,
        );
        assert.match(run(["diff", "8", "9", "--only", "tpu.getTensorflowVersions"]).stdout, /: 1 change to functions/);
    });

    it("tells a change to many resources once", () => {
        assert.equal(run(["diff", "6", "7.0.0"]).stdout.split("\n  `labels` manages only its own keys").length, 2);
    });

    const faults = [
        [["9.0.0", "8.41.1"], /FROM \(9.0.0\) is newer than TO/],
        [["8.41.7", "9"], /8.41.7, which is not in the dataset. Did you mean 8.41.1 or 9.0.0\?/],
        [["8", "latets"], /TO is "latets".*Did you mean "latest"/],
        [["8", "9", "--only", "comptue"], /"comptue". Did you mean "compute"/],
        [["missing.whl", "9"], /Cannot read missing.whl: there is no such file/],
    ];
    for (const [args, message] of faults) {
        it(`refuses ${args.join(" ")}`, () => {
            const { status, stderr } = run(["diff", ...args]);
            assert.equal(status, 2);
            assert.match(stderr, message);
        });
    }

    describe("of local wheels", () => {
        const before = { old: {}, key: { secret: true }, link: { outputOnly: true }, size: { outputOnly: true } };
        const after = { key: { doc: "Reworded." }, size: { outputOnly: true, type: "int" }, fresh: {} };

        for (const version of ["11.0.0a1758178363", "7.29.0"]) {
            it(`compares 7.29.0 with a build of ${version}, and leaves nothing behind`, async () => {
                const wheels = [
                    await buildWheel("7.29.0", { "demo.Thing": { fields: before }, "demo.Gone": {} }),
                    await buildWheel(version, { "demo.Thing": { fields: after }, "demo.New": {} }),
                ];
                const TMPDIR = scratchDir();
                assert.deepEqual(changesOf(wheels, { env: { TMPDIR } }), [
                    "resource-removed demo.Gone",
                    "resource-added demo.New",
                    "input-removed demo.Thing old",
                    "output-no-longer-secret demo.Thing key",
                    "output-removed demo.Thing link",
                    "output-retyped demo.Thing size",
                    "input-added demo.Thing fresh",
                ]);
                assert.deepEqual(readdirSync(TMPDIR), []);
            });
        }

        it("compares their functions", async () => {
            const wheels = [
                await buildWheel("9.0.0", {
                    "demo.Thing": {},
                    "demo.getGone": {},
                    "demo.getThing": { fields: { zone: {}, size: {} } },
                }),
                await buildWheel("9.0.0", {
                    "demo.Thing": {},
                    "demo.getNew": {},
                    "demo.getThing": { fields: { zone: { required: true }, size: { type: "int" }, fresh: {} } },
                }),
            ];
            assert.deepEqual(programChangesOf(wheels), [
                "function-removed demo.getGone",
                "argument-required demo.getThing zone",
                "argument-retyped demo.getThing size",
                "result-retyped demo.getThing size",
                "function-added demo.getNew",
                "argument-added demo.getThing fresh",
            ]);
        });

        it("compares an indexed release with a wheel", async () => {
            const wheel = await buildWheel("11.0.0", { "demo.New": {} });
            assert.deepEqual(changesOf(["9.0.0", wheel, "--only", "pubsub.Topic"]), ["resource-removed pubsub.Topic"]);
        });

        it("names a file that is no wheel", () => {
            const file = path.join(folderWith({ "a.whl": "text" }), "a.whl");
            assert.match(run(["diff", file, file]).stderr, /a.whl: it is truncated, or not a zip file/);
        });
    });
});

describe("versions", () => {
    it("lists every release of each source", () => {
        const { sdk, provider } = JSON.parse(run(["versions", "--format", "json"]).stdout);
        assert.deepEqual([sdk, provider], [dataset.sdk.versions, dataset.provider.versions]);
        const { stdout } = run(["versions"]);
        assert.deepEqual(
            sdk.filter((version) => !stdout.includes(` ${version}`)),
            [],
        );
    });
});

describe("--help", () => {
    it("has examples for every command", () => {
        for (const command of [[], ["scan"], ["diff"], ["explain"], ["versions"]]) {
            const { status, stdout } = run([...command, "--help"]);
            assert.equal(status, 0);
            assert.match(stdout, new RegExp(`Examples:\n.*gcp-upgrade ${command}`));
        }
    });
});
