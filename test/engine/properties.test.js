const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const fc = require("fast-check");
const { pathsIn } = require("../../dist/src/model/conditions");
const { changesBetween } = require("../../dist/src/compare/changes");
const { RunningPack, requestsFor } = require("../../dist/tools/analyzer-client");
const { ROOT } = require("../../dist/tools/paths");
const { check, dataset, SIGNATURE, secret, tokenOf, UNKNOWN } = require("../support/analysis");
const { scratchDir } = require("../support/scratch");

const SEED = 7;
const CANARY = "canary";
const TARGET = "10.0.0";
const STARTS = ["6.67.0", "7.20.0", "8.41.1", "9.15.0"];

const marked = fc.string({ maxLength: 8 }).map((text) => `${text}${CANARY}`);
const key = fc.oneof(marked, fc.constantFrom("constructor", "toString", "value", "length"));
const { value } = fc.letrec((self) => ({
    value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(marked, fc.integer(), fc.boolean(), fc.constantFrom(null, UNKNOWN, "[secret]", "", 0, 0.5)),
        fc.constantFrom(
            { [SIGNATURE]: "c44067f5952c0a294b673a41bacd8c17", text: "" },
            { [SIGNATURE]: "1b47061264138c4ac30d75fd1eb44270", ciphertext: CANARY },
            `/${CANARY} [{`.repeat(5000),
            JSON.parse(`${"[".repeat(50)}"${CANARY}"${"]".repeat(50)}`),
        ),
        self("value").map(secret),
        fc.array(self("value"), { maxLength: 3 }),
        fc.dictionary(key, self("value"), { maxKeys: 3, noNullPrototype: true }),
    ),
}));

/** A resource with values of any shape at, and on the way to, the paths that some rule looks at. */
function resources() {
    const watched = STARTS.flatMap((version) =>
        dataset.sdk.resources().flatMap((name) => {
            const changes = name === "Provider" ? [] : (changesBetween(dataset, name, version, TARGET) ?? []);
            const pathsOf = (change) =>
                [change.path, ...(change.note?.when ? pathsIn(change.note.when) : [])].filter(Boolean);
            return changes.map((change) => ({ name, version, paths: pathsOf(change) }));
        }),
    );
    const wrapping = fc.array(fc.constantFrom("object", "object", "list", "secret", "default", "stop"), {
        minLength: 11,
        maxLength: 11,
    });
    return fc
        .tuple(fc.constantFrom(...watched), fc.array(value, { minLength: 3, maxLength: 3 }), wrapping)
        .map(([{ paths, ...rest }, values, wraps]) => {
            const nest = ([first, ...deeper], leaf) => {
                const wrap = wraps[deeper.length];
                if (deeper.length === 0 || wrap === "stop")
                    return { [first]: leaf, __defaults: wrap === "default" ? [first] : [] };
                const inner = nest(deeper, leaf);
                return { [first]: { list: [inner, inner], secret: secret(inner) }[wrap] ?? inner };
            };
            return {
                ...rest,
                inputs: Object.assign({}, ...paths.map((at, index) => nest(at.split("."), values[index % 3]))),
            };
        });
}

function assertSafe(message) {
    assert.doesNotMatch(message, new RegExp(`${CANARY}|undefined|NOT checked`));
}

describe("properties", () => {
    let arbitrary;
    before(() => {
        arbitrary = resources();
    });

    it("no input makes a rule fail or reaches a message, and nothing uncertain can block", () => {
        const property = fc.property(arbitrary, fc.boolean(), ({ name, version, inputs }, defaultsKnown) => {
            for (const { message, doubt, policy, action } of check(name, version, TARGET, inputs, { defaultsKnown })) {
                assertSafe(message);
                assert.equal(message.startsWith("Possibly"), doubt !== undefined && action !== "none");
                assert.ok(!doubt || !["breaking-change", "replacement-risk"].includes(policy), message);
            }
        });
        fc.assert(property, { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) });
    });

    it("a version against itself gives only known-bad releases and coverage", () => {
        const property = fc.property(
            arbitrary,
            fc.constantFrom(...dataset.sdk.versions),
            ({ name, inputs }, version) => {
                for (const { policy } of check(name, version, version, inputs))
                    assert.match(policy, /^(known-bad-release|coverage)$/);
            },
        );
        fc.assert(property, { seed: SEED, numRuns: 300 });
    });

    it("the running pack and scan give the same findings for the same resources, but for those that saved state rules out", async () => {
        const sample = fc.sample(arbitrary, { seed: SEED, numRuns: 300 }).map(({ name, version, inputs }, index) => {
            return { urn: `urn:pulumi:dev::p::${tokenOf(name)}::r${index}`, type: tokenOf(name), version, inputs };
        });
        const pack = await RunningPack.start(ROOT);
        const fromPack = new Map();
        try {
            await pack.configure({ targetVersion: TARGET, fromVersion: "program" });
            for (const resource of sample) {
                for (const { policy, message } of (await pack.check(requestsFor(resource))).diagnostics) {
                    assertSafe(message);
                    // The first line is the policy's description.
                    for (const line of message.split("\n").slice(1))
                        fromPack.set(`${resource.urn} ${policy} ${/\S+$/.exec(line)}`, line);
                }
            }
        } finally {
            pack.stop();
        }
        const fromScan = scan(sample).map(({ urn, policy, id }) => `${urn} ${policy} [${id}]`);
        assert.ok(fromScan.length > sample.length);
        assert.deepEqual(
            fromScan.filter((finding) => !fromPack.delete(finding)),
            [],
        );
        assert.deepEqual(
            [...fromPack.values()].filter((line) => !line.startsWith("Possibly")),
            [],
        );
        assert.ok(fromPack.size < fromScan.length / 20);
    });
});

function scan(sample) {
    const providerUrn = (version) => `urn:pulumi:dev::p::pulumi:providers:gcp::v${version}`;
    const states = [
        ...STARTS.map((version) => ({ urn: providerUrn(version), type: "pulumi:providers:gcp", inputs: { version } })),
        ...sample.map(({ version, ...resource }) => ({ ...resource, provider: `${providerUrn(version)}::id` })),
    ];
    const file = path.join(scratchDir(), "stack.json");
    const deployment = { resources: states.map((state) => ({ ...state, custom: true, id: "id" })) };
    writeFileSync(file, JSON.stringify({ version: 3, deployment }));
    const command = [path.join(ROOT, "dist/src/cli/main.js"), "scan", file, "--to", TARGET, "--format", "json"];
    const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: 2 ** 28 });
    // The sample has unknown values that may hide a break.
    assert.equal(status, 2, stderr);
    return JSON.parse(stdout).findings.filter(({ urn }) => !urn.includes("providers:gcp"));
}
