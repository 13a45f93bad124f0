const assert = require("node:assert/strict");
const { readFileSync, truncateSync, writeFileSync } = require("node:fs");
const { parser } = require("@lezer/python");
const fc = require("fast-check");
const { InputError } = require("../../../dist/src/model/errors");
const { scanPython } = require("../../../dist/src/dataset/sdk/wheel/python");
const { readWheel } = require("../../../dist/src/dataset/sdk/wheel/read-wheel");
const { LIMITS } = require("../../../dist/src/model/limits");
const { buildWheel, sourcesOf } = require("../../support/wheels");

const EXAMPLE_PROGRAM =
    '## Import\nclass Trap:\n    @property\n    @pulumi.getter\n    def trap(self) -> Foo: \\"\\"\\"';
const RESOURCES = {
    Provider: { fields: { batching: { fields: { sendAfter: {} } } } },
    "compute.Disk": {
        doc: EXAMPLE_PROGRAM,
        aliases: ["gcp:compute/oldDisk:OldDisk"],
        fields: {
            zone: { computed: true, doc: EXAMPLE_PROGRAM },
            size: { type: "int", required: true },
            key: { secret: true },
            selfLink: { outputOnly: true },
            labels: { map: true },
            requireSsl: { type: "bool", deprecated: 'Use `ssl_mode` instead of \\"this\\"' },
            sslMode: {},
            rules: { list: true, fields: { from: { required: true, fields: { weight: { type: "float" } } } } },
        },
    },
    "compute.Dysk": {
        doc: "## Import\n\nThis resource does not support import.",
        deprecated: "gone in favor of gcp.compute.Disk",
    },
};
const both = (type, more) => ({ input: type, output: type, ...more });
const DISK = "pulumi_gcp/compute/disk.py";
const STYLES = ["6.67.0", "7.29.0", "7.30.0", "8.25.1", "8.29.0", "8.30.0", "8.40.0", "9.13.0", "9.24.0"];

describe("reading a wheel", () => {
    for (const version of STYLES) {
        it(`reads every fact in the style of ${version}`, async () => {
            const { snapshot, release } = await readWheel(await buildWheel(version, RESOURCES));
            assert.equal(release.version, version);
            assert.deepEqual(
                Object.fromEntries([...snapshot].map(([name, paths]) => [name, Object.fromEntries(paths)])),
                {
                    Provider: {
                        "": { token: "pulumi:providers:gcp", importable: true },
                        batching: both("object"),
                        "batching.sendAfter": both("string"),
                    },
                    "compute.Disk": {
                        "": {
                            token: "gcp:compute/disk:Disk",
                            aliases: ["gcp:compute/oldDisk:OldDisk"],
                            importable: true,
                        },
                        zone: both("string", { computed: true }),
                        size: both("int", { required: true }),
                        key: both("string", { secret: true }),
                        selfLink: { output: "string" },
                        labels: both("map<string>"),
                        requireSsl: both("bool", { deprecated: true, successor: "sslMode" }),
                        sslMode: both("string"),
                        rules: both("list<object>"),
                        "rules.from": both("object", { required: true }),
                        "rules.from.weight": both("number"),
                    },
                    "compute.Dysk": {
                        "": { token: "gcp:compute/dysk:Dysk", deprecated: true, successor: "compute.Disk" },
                    },
                    "compute.OldDisk": { "": { renamedTo: "compute.Disk" } },
                },
            );
        });
    }

    it("finds as many getters as a real Python parser", () => {
        for (const source of STYLES.map((version) => sourcesOf(version, RESOURCES)[DISK])) {
            let expected = 0;
            parser.parse(source).iterate({
                enter: ({ name, from }) => {
                    if (name === "Decorator" && source.startsWith("@pulumi.getter", from)) expected++;
                },
            });
            assert.equal(expected, 15);
            assert.equal(scanPython(source).classes.flatMap(({ fields }) => fields()).length, expected);
        }
    });

    it("gives a pre-release its semver spelling", async () => {
        const { release } = await readWheel(await buildWheel("8.42.0a1758178363", RESOURCES));
        assert.equal(release.version, "8.42.0-alpha.1758178363");
    });

    const rewrite = (file, from, to) => (files) => Object.assign(files, { [file]: files[file].replace(from, to) });
    const without = (file) => (files) => delete files[file];
    const METADATA = "pulumi_gcp-9.0.0.dist-info/METADATA";
    const REFUSALS = [
        ["another package", { edit: rewrite(METADATA, "pulumi_gcp", "pulumi_aws") }, /wheel of pulumi_aws/],
        ["a zip that is no wheel", { tamper: without("pulumi_gcp-9.0.0.dist-info/RECORD") }, /not a wheel/],
        ["a file that RECORD lists", { tamper: without(DISK) }, /incomplete: RECORD lists .*disk\.py/],
        ["a resource that only the registry names", { edit: without(DISK) }, /gcp:compute\/disk:Disk is registered/],
        [
            "missing nested types",
            { edit: without("pulumi_gcp/compute/_inputs.py") },
            /incomplete: .*_inputs\.py is missing/,
        ],
        ["a missing provider", { edit: without("pulumi_gcp/provider.py") }, /pulumi:providers:gcp is registered/],
        ["changed content", { tamper: rewrite(DISK, "zone", "zune") }, /disk\.py does not match its hash/],
        [
            "an unknown annotation",
            { edit: rewrite(DISK, "_builtins.int", "int | None") },
            /disk\.py: unknown annotation/,
        ],
        [
            "an unknown getter",
            { edit: rewrite(DISK, '(name="sslMode")', "(wire='x')") },
            /unknown syntax in class DiskInitArgs/,
        ],
        [
            "an unknown decorator",
            { edit: rewrite(DISK, "@overload", "@novel") },
            /unknown syntax in class Disk: @novel/,
        ],
        ["an unclosed docstring", { edit: rewrite(DISK, /$/, '"""') }, /never ends/],
    ];
    for (const [name, options, message] of REFUSALS) {
        it(`refuses ${name}`, async () =>
            assert.rejects(readWheel(await buildWheel("9.0.0", RESOURCES, options)), message));
    }

    it("refuses a truncated wheel, and one past the size limit", async () => {
        const file = await buildWheel("9.0.0", RESOURCES);
        truncateSync(file, 500);
        await assert.rejects(readWheel(file), /Cannot read .*\.whl: it is truncated/);
        truncateSync(file, LIMITS.wheelBytes + 1);
        await assert.rejects(readWheel(file), /over the limit of 128 MiB/);
    });

    it("refuses an entry that unpacks past the limit", async () => {
        const file = await buildWheel("9.0.0", RESOURCES, { edit: rewrite(DISK, /$/, " ".repeat(2 ** 21)) });
        const { wheelEntryBytes } = LIMITS;
        LIMITS.wheelEntryBytes = 2 ** 20;
        try {
            await assert.rejects(readWheel(file), /disk\.py, unpacked, is over the limit of 1 MiB/);
        } finally {
            Object.assign(LIMITS, { wheelEntryBytes });
        }
    });

    it("refuses types nested past the limit", async () => {
        let fields = {};
        for (let depth = 0; depth <= LIMITS.nesting; depth++) fields = { a: { fields } };
        await assert.rejects(
            readWheel(await buildWheel("9.0.0", { "a.B": { fields } })),
            /deeper than the limit of 100/,
        );
    });

    it("refuses a token that could name a file outside the dataset, or its index", async () => {
        for (const token of ["gcp:../../x/disk:Disk", "gcp:index/disk:Disk"]) {
            const edit = (files) => {
                for (const name of Object.keys(files))
                    files[name] = files[name].replaceAll("gcp:compute/disk:Disk", token);
            };
            await assert.rejects(
                readWheel(await buildWheel("9.0.0", RESOURCES, { edit })),
                /is not a pulumi-gcp token/,
            );
        }
    });

    describe("when mutated", () => {
        const options = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
        const readsOrExplains = (file) =>
            readWheel(file).catch((error) => {
                assert.ok(error instanceof InputError && error.cause instanceof InputError, error.cause?.stack);
            });

        it("gives a result or a clear error for changed bytes", async () => {
            const file = await buildWheel("9.0.0", RESOURCES);
            const original = readFileSync(file);
            const edits = fc.array(fc.tuple(fc.nat(original.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
            const property = fc.asyncProperty(edits, (changes) => {
                const bytes = Buffer.from(original);
                for (const [at, value] of changes) bytes[at] = value;
                writeFileSync(file, bytes);
                return readsOrExplains(file).then(() => true);
            });
            await fc.assert(property, options);
        });

        it("gives a result or a clear error for changed source", async () => {
            const splice = fc.tuple(
                fc.nat(6000),
                fc.nat(80),
                fc.oneof(fc.string(), fc.constantFrom('"""', "\nclass ", "@", "§0§")),
            );
            const property = fc.asyncProperty(splice, async ([at, length, text]) => {
                const edit = (files) => {
                    files[DISK] = files[DISK].slice(0, at) + text + files[DISK].slice(at + length);
                };
                await readsOrExplains(await buildWheel("9.0.0", RESOURCES, { edit }));
            });
            await fc.assert(property, options);
        });
    });
});
