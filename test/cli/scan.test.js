const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { cpSync, rmSync, symlinkSync } = require("node:fs");
const path = require("node:path");
const { adviseTarget } = require("../../dist/src/state/fleet/target-advice");
const { SIGNATURE, check, dataset } = require("../support/analysis");
const { contentsOf, scratchDir } = require("../support/scratch");
const {
    COMMAND,
    FLOW_LOGS,
    folderWith,
    run,
    scan,
    scanJson,
    stackOf,
    subnet,
    topic,
    urnOf,
} = require("../support/command");

const TO_9 = ["--to", "9.0.0"];
const broken = stackOf("8.41.1", [subnet()], "broken");
const clean = stackOf("8.41.1", [topic()], "clean");
const encrypted = { [SIGNATURE]: "1b47061264138c4ac30d75fd1eb44270", ciphertext: "v1:abc" };

describe("scan", () => {
    it("gives the analysis's findings, with where they are", () => {
        const state = stackOf("8.41.1", [subnet("apps", { sourcePosition: "project:///net.ts#7,1" })]);
        const { formatVersion, findings, status } = scanJson({ "dev.json": state }, TO_9);
        const [expected] = check("compute.Subnetwork", "8.41.1", "9.0.0", { enableFlowLogs: true });
        assert.deepEqual([formatVersion, status], [1, 1]);
        assert.deepEqual(findings, [
            {
                id: FLOW_LOGS,
                policy: "breaking-change",
                action: "fix",
                urn: urnOf("compute.Subnetwork", "apps"),
                stack: "shop/dev",
                file: "dev.json",
                source: { file: "net.ts", line: 7 },
                places: ["enableFlowLogs"],
                certain: true,
                from: "8.41.1",
                release: "9.0.0",
                message: expected.message,
            },
        ]);
    });

    it("reads standard input, and changes no file", () => {
        assert.equal(run(["scan", "-", ...TO_9], { input: JSON.stringify(broken) }).status, 1);
        const dir = folderWith({ "a.json": clean });
        const before = contentsOf(dir);
        assert.equal(run(["scan", dir, ...TO_9]).status, 0);
        assert.deepEqual(contentsOf(dir), before);
    });

    it("tells a typed value from a default, and counts an encrypted secret as set", () => {
        const { findings } = scanJson(
            {
                "a.json": stackOf("8.41.1", [
                    ["compute.Subnetwork", "filled", { enableFlowLogs: false, __defaults: ["enableFlowLogs"] }],
                    ["compute.Subnetwork", "secret", { enableFlowLogs: encrypted }],
                ]),
            },
            TO_9,
        );
        assert.deepEqual(
            findings.map(({ id, urn }) => [id, urn]),
            [[FLOW_LOGS, urnOf("compute.Subnetwork", "secret")]],
        );
    });

    it("treats __proto__ and constructor as ordinary keys", () => {
        const inputs = JSON.parse('{ "__proto__": { "enableFlowLogs": true }, "constructor": { "name": 1 } }');
        const state = stackOf("8.41.1", [
            ["compute.Subnetwork", "__proto__", inputs, { propertyDependencies: inputs }],
            subnet("constructor"),
        ]);
        const { findings } = scanJson({ "__proto__.json": state }, TO_9);
        assert.deepEqual(
            findings.map(({ urn }) => urn),
            [urnOf("compute.Subnetwork", "constructor")],
        );
    });

    it("names a bad file, scans the rest, and exits with 2", () => {
        const { status, ids, unreadable, stderr } = scanJson({ "a.json": "{", "b.json": broken }, TO_9);
        assert.deepEqual([status, ids], [2, [FLOW_LOGS]]);
        assert.deepEqual(unreadable, [{ file: "a.json", cause: "it is truncated: the JSON ends early" }]);
        assert.match(stderr, /Could not check a.json: it is truncated/);
    });

    it("exits with 2 when there is nothing to scan, or on bad usage", () => {
        assert.match(scan({}, []).stdout, /^Nothing was checked/);
        const usages = [
            [],
            ["scan"],
            ["scan", "missing.json"],
            ["scan", scratchDir()],
            ["scna"],
            ["scan", "-", "--format=xml"],
        ];
        for (const args of usages) assert.equal(run(args).status, 2, args.join(" "));
    });

    it("fails on the policies that --fail-on names", () => {
        const statusFor = (policies) => scan({ "a.json": broken }, [...TO_9, "--fail-on", policies]).status;
        assert.deepEqual(["deprecation", "deprecation, breaking-change", "none"].map(statusFor), [0, 1, 0]);
        const { status, stderr } = scan({ "a.json": broken }, ["--fail-on", "breaking-changes"]);
        assert.equal(status, 2);
        assert.match(stderr, /"breaking-changes". Did you mean "breaking-change"\?/);
    });

    it("calls a stack ready only if all of it was checked", () => {
        const stacks = {
            broken,
            clean,
            review: stackOf("8.41.1", [["projects.Service", "api", { service: "run.googleapis.com" }]], "review"),
            unversioned: stackOf(null, [topic(), topic("other")], "unversioned"),
            hidden: stackOf("8.41.1", [["cloudfunctionsv2.Function", "f", { serviceConfig: encrypted }]], "hidden"),
            novel: stackOf("8.41.1", [["future.Thing", "thing"]], "novel"),
            there: stackOf("9.0.0", [topic()], "there"),
            past: stackOf("9.1.0", [topic()], "past"),
        };
        const files = Object.fromEntries(Object.entries(stacks).map(([name, state]) => [`${name}.json`, state]));
        const { statuses, status, ids } = scanJson({ ...files, "empty.json": { version: 3, deployment: {} } }, TO_9);
        assert.deepEqual(statuses, {
            "shop/broken": "needs-fixes",
            "shop/clean": "ready",
            "shop/review": "review",
            "shop/unversioned": "not-fully-checked",
            "shop/hidden": "not-fully-checked",
            "shop/novel": "not-fully-checked",
            "shop/there": "at-target",
            "shop/past": "at-target",
            "empty.json": "no-gcp",
        });
        assert.equal(status, 2);
        assert.equal(ids.filter((id) => id === "version-missing:Provider").length, 1);
    });

    it("takes the version from --from where state has none", () => {
        const { status, findings } = scanJson({ "a.json": stackOf(null, [subnet()]) }, [...TO_9, "--from", "8"]);
        assert.deepEqual([status, findings[0].id, findings[0].policy], [1, FLOW_LOGS, "breaking-change"]);
    });

    it("tells stacks of one name apart by their files", () => {
        const { statuses } = scanJson({ "all/eu/a.json": clean, "all/us/a.json": clean }, TO_9);
        assert.deepEqual(Object.keys(statuses), [path.join("eu", "a.json"), path.join("us", "a.json")]);
    });

    it("never calls a stack ready when the data is damaged", () => {
        const [root, copy] = [path.join(__dirname, "..", ".."), scratchDir()];
        for (const name of ["dist/src", "dist/rules", "data", "package.json"]) {
            cpSync(path.join(root, name), path.join(copy, name), { recursive: true });
        }
        symlinkSync(path.join(root, "node_modules"), path.join(copy, "node_modules"));
        rmSync(path.join(copy, "data", "sdk", "compute.json"));
        const command = path.join(copy, path.relative(root, COMMAND));
        const { status, ids, statuses } = scanJson({ "a.json": broken }, TO_9, { command });
        assert.deepEqual(
            [status, ids, statuses],
            [2, ["data-damaged:Provider"], { "shop/broken": "not-fully-checked" }],
        );
    });

    it("lists changed outputs only where something depends on a resource that can have them", () => {
        const bucket = (name, retentionPolicy) => ["storage.Bucket", name, {}, { outputs: { retentionPolicy } }];
        const dependencies = ["kept", "plain"].map((name) => urnOf("storage.Bucket", name));
        const reader = ["pubsub.Topic", "reader", {}, { type: "command:local:Command", dependencies }];
        const policy = { retentionPeriod: 60 };
        const state = stackOf("8.41.1", [
            bucket("kept", policy),
            bucket("unused", policy),
            bucket("plain", null),
            reader,
        ]);
        const { outputsToCheck, statuses } = scanJson({ "a.json": state }, ["--to", "9.5.0"]);
        assert.deepEqual(
            outputsToCheck.map(({ urn, changes, dependents }) => [
                urn,
                changes.map((change) => change.path),
                dependents,
            ]),
            [[dependencies[0], ["retentionPolicy.retentionPeriod"], [urnOf("pubsub.Topic", "reader")]]],
        );
        assert.equal(statuses["shop/dev"], "review");
    });

    describe("with a large report", () => {
        const subnets = Array.from({ length: 3000 }, (_, index) => subnet(`net-${index}`));
        const files = { "a.json": stackOf("8.41.1", subnets) };

        it("writes all of it", () => assert.equal(scanJson(files, TO_9).findings.length, 3000));

        it("keeps its exit code, and stays quiet, when the reader goes away", async () => {
            const child = spawn(process.execPath, [COMMAND, "scan", folderWith(files), ...TO_9, "--format", "json"]);
            child.stdout.once("data", () => child.stdout.destroy());
            const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
            assert.deepEqual([status, stderr.join("")], [1, ""]);
        });
    });

    it("holds one file at a time", () => {
        const padding = Array.from({ length: 40000 }, (_, index) => ({ line: `${index}`.padEnd(80) }));
        const state = JSON.stringify(stackOf("8.41.1", [subnet("apps", { outputs: { padding } })]));
        const files = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.json`, state]));
        const { findings } = scanJson(files, TO_9, { nodeArgs: ["--max-old-space-size=48"] });
        assert.equal(findings.length, 20);
    });
});

describe("the recommended target", () => {
    const disk = ["compute.Disk", "data", { size: 10 }];

    it("is the nearest release that avoids the bug, and scans clean of bugs", () => {
        const files = { "a.json": stackOf("9.10.0", [disk]) };
        const { recommendedTarget, targetAdvice } = scanJson(files, ["--to", "9.20.0"]);
        assert.deepEqual([recommendedTarget, targetAdvice.earlier], ["9.32.1", "9.14.0"]);
        assert.match(scan(files, ["--to", "9.20.0"]).stdout, /Recommended target: 9\.32\.1\./);
        const again = scanJson(files, ["--to", recommendedTarget]);
        assert.deepEqual([again.status, again.recommendedTarget], [0, undefined]);
    });

    it("does not lead into a bug that another stack would meet", () => {
        const { trigger } = dataset.notes.about("cloudrunv2.Service").find(({ fixedIn }) => fixedIn === "9.19.0");
        const service = ["cloudrunv2.Service", "app", trigger.inputs];
        const files = { "a.json": stackOf("8.20.0", [service], "a") };
        assert.equal(scanJson(files, ["--to", "9.0.0"]).recommendedTarget, "9.19.0");
        files["b.json"] = stackOf("8.20.0", [disk], "b");
        assert.equal(scanJson(files, ["--to", "9.0.0"]).recommendedTarget, "9.32.1");
    });

    const advise = (starts, ...inTarget) =>
        adviseTarget({
            target: "1.2.0",
            releases: ["1.0.0", "1.1.0", "1.2.0", "2.0.0"],
            starts,
            inTarget,
            elsewhere: [],
        });
    const bug = (release, fixedIn) => ({ kind: "known-bad-release", resource: "a.B", path: "", release, fixedIn });

    it("stays in the major line if it can, and never goes below a deployed version", () => {
        assert.equal(advise(["1.0.0"], bug("1.2.0", "2.0.0")).recommended, "1.1.0");
        assert.equal(advise(["1.0.0", "1.2.0"], bug("1.2.0", "2.0.0")).recommended, "2.0.0");
    });

    it("says when a bug has no fixed release", () => {
        const { recommended, unfixed } = advise(["1.1.0"], bug("1.1.0"));
        assert.deepEqual([recommended, unfixed], [undefined, ["known-bad-release:a.B@1.1.0"]]);
    });
});
