// Each case goes through `scan` as saved state and through `check` as a program, and both must give the same verdict.
const assert = require("node:assert/strict");
const { symlinkSync } = require("node:fs");
const path = require("node:path");
const { secret } = require("../support/analysis");
const { FLOW_LOGS, folderWith, stackOf } = require("../support/command");
const { checkReport, jsonOf, scanReport, textOf } = require("../support/reports");

/** An encrypted secret in state, and a value from code that cannot be followed in a program. */
const UNREADABLE = "UNREADABLE";
const ENCRYPTED = JSON.stringify({ ...secret(), ciphertext: "v1:x" });

const CLEAN = ["pubsub.Schema", { type: "AVRO" }];
const BREAK = ["compute.Subnetwork", { network: "vpc", enableFlowLogs: true }];
const REPLACEMENT = ["artifactregistry.Repository", { remoteRepositoryConfig: { dockerRepository: {} } }];
const HIDDEN_REPLACEMENT = ["artifactregistry.Repository", { remoteRepositoryConfig: UNREADABLE }];
const DECISION = ["projects.Service", { service: "run.googleapis.com" }];
const HIDDEN_DECISION = ["billing.Budget", { budgetFilter: UNREADABLE }];
const NO_ACTION = ["compute.RegionNetworkEndpointGroup", { networkEndpointType: "SERVERLESS" }];
const KNOWN_BUG = ["compute.Disk", { size: 10 }];
const UNKNOWN_TYPE = ["compute.Teleporter", {}];

const exempt = (id, more) => ({ config: { settings: { exemptions: [{ id, reason: "Later", ...more }] } } });
const disable = (policy) => ({ config: { [policy]: "disabled" } });

const CASES = [
    ["nothing changes", [CLEAN], {}, "ready", 0],
    ["a finding that asks for nothing", [NO_ACTION], {}, "ready", 0],
    ["no gcp", [], {}, "no-gcp", 0],
    ["on the target", [DECISION], { on: "9.0.0" }, "at-target", 0],
    ["past the target", [CLEAN], { on: "9.1.0" }, "at-target", 0],
    ["a break", [BREAK, CLEAN], {}, "needs-fixes", 1],
    ["a break that does not fail the run", [BREAK], { failOn: ["none"] }, "needs-fixes", 0],
    ["an exempted break", [BREAK], exempt(FLOW_LOGS), "review", 0],
    ["a break that is exempted with its release", [BREAK], exempt(`${FLOW_LOGS}@9.0.0`), "review", 0],
    ["a disabled break", [BREAK], disable("breaking-change"), "review", 0],
    ["a break whose exemption has expired", [BREAK], exempt(FLOW_LOGS, { expires: "2020-01-01" }), "needs-fixes", 1],
    ["a replacement", [REPLACEMENT], {}, "needs-fixes", 1],
    ["an exempted replacement", [REPLACEMENT], exempt("*"), "review", 0],
    ["a disabled replacement", [REPLACEMENT], disable("replacement-risk"), "review", 0],
    ["a known bug, on the target", [KNOWN_BUG], { on: "9.20.0", to: "9.20.0" }, "needs-fixes", 1],
    [
        "an exempted known bug, on the target",
        [KNOWN_BUG],
        { on: "9.20.0", to: "9.20.0", ...exempt("known-*") },
        "review",
        0,
    ],
    ["a decision", [DECISION], {}, "review", 0],
    ["an exempted decision", [DECISION], exempt("default-changed:*"), "ready", 0],
    ["a disabled decision", [DECISION], disable("behavior-change"), "ready", 0],
    ["a decision that fails the run", [DECISION], { failOn: ["behavior-change"] }, "needs-fixes", 1],
    ["an unreadable value that may hide a replacement", [HIDDEN_REPLACEMENT], {}, "not-fully-checked", 2],
    ["the same, with coverage disabled", [HIDDEN_REPLACEMENT], disable("coverage"), "not-fully-checked", 2],
    ["the same, exempted", [HIDDEN_REPLACEMENT], exempt("unknown-value:*"), "review", 0],
    ["the same, beside a break", [HIDDEN_REPLACEMENT, BREAK], {}, "needs-fixes", 2],
    ["an unreadable value that hides only a decision", [HIDDEN_DECISION], {}, "review", 0],
    ["an unknown type", [UNKNOWN_TYPE], {}, "not-fully-checked", 2],
    ["an exempted unknown type", [UNKNOWN_TYPE], exempt("unknown-resource:*"), "review", 0],
    ["a target past the dataset", [CLEAN], { to: "99.0.0" }, "not-fully-checked", 2],
];

const HEADLINES = {
    "needs-fixes": /^Not ready/,
    "not-fully-checked": /^Cannot call this ready/,
    review: /^Before you move .* needs a review\.\n/,
    ready: /^Ready/,
    "at-target": /^Already at or past/,
    "no-gcp": /^Nothing to upgrade/,
};

function stateWith(resources, version) {
    const saved = resources.map(([type, inputs]) => [
        type,
        "it",
        JSON.parse(JSON.stringify(inputs).replace(`"${UNREADABLE}"`, ENCRYPTED)),
    ]);
    return resources.length > 0 ? stackOf(version, saved) : { version: 3, deployment: {} };
}

function programWith(resources, version) {
    const calls = resources.map(([type, inputs]) => `new gcp.${type}("it", ${JSON.stringify(inputs)});`);
    const code = ['import * as gcp from "@pulumi/gcp";', 'import { load } from "library";', ...calls].join("\n");
    return folderWith({
        "Pulumi.yaml": "name: shop\nruntime: nodejs\n",
        "package.json": { dependencies: { "@pulumi/gcp": version } },
        "index.ts": code.replace(`"${UNREADABLE}"`, "load()"),
    });
}

const COMMANDS = {
    scan: (resources, version, flags) => scanReport([stateWith(resources, version)], flags),
    check: (resources, version, flags) => checkReport(programWith(resources, version), flags),
};

for (const [command, reportFor] of Object.entries(COMMANDS)) {
    describe(`the verdict of ${command}`, () => {
        for (const [title, resources, { on = "8.41.1", ...flags }, status, exitCode] of CASES) {
            it(`is ${status}, with exit code ${exitCode}, for ${title}`, async () => {
                const report = await reportFor(resources, on, { to: "9.0.0", ...flags });
                const json = jsonOf(report);
                const [unit] = json.stacks ?? json.projects;
                assert.deepEqual([unit.status, json.exitCode], [status, exitCode], textOf(report));
                assert.match(textOf(report), HEADLINES[status]);
                assert.equal(/not everything could be checked/.test(textOf(report)), exitCode === 2);
            });
        }

        it("is complete only if every check ran, whatever is exempted", async () => {
            const isComplete = async (resource, flags) => {
                const json = jsonOf(await reportFor([resource], "8.41.1", { to: "9.0.0", ...flags }));
                return (json.stacks ?? json.projects)[0].complete;
            };
            const answers = [
                await isComplete(BREAK),
                await isComplete(HIDDEN_DECISION),
                await isComplete(UNKNOWN_TYPE, exempt("*")),
            ];
            assert.deepEqual(answers, [true, false, false]);
        });

        it("fails on a fault in the config where --fail-on names coverage, and says so", async () => {
            const flags = { to: "9.0.0", ...exempt(FLOW_LOGS, { expires: "2020-01-01" }) };
            assert.equal(jsonOf(await reportFor([CLEAN], "8.41.1", flags)).exitCode, 0);
            const report = await reportFor([CLEAN], "8.41.1", { ...flags, failOn: ["coverage"] });
            assert.equal(jsonOf(report).exitCode, 1);
            assert.match(textOf(report), /^Not ready .* includes coverage/);
        });

        it("says when the target is past what was measured, and when state is converted", async () => {
            const text = async (to) => textOf(await reportFor([["storage.Bucket", {}]], "8.41.1", { to }));
            assert.match(await text("99.0.0"), /were measured only up to/);
            assert.doesNotMatch(await text("8.41.1"), /were measured only up to|converts the saved state/);
            assert.match(await text("9.35.0"), /converts the saved state of `storage.Bucket` in 1 /);
        });
    });
}

describe("the verdict of one command", () => {
    const TO_9 = { to: "9.0.0" };

    it("cannot call a stack ready where an encrypted secret decides a break", async () => {
        const json = jsonOf(await COMMANDS.scan([["storage.Notification", { topic: UNREADABLE }]], "8.41.1", TO_9));
        assert.deepEqual(
            [json.stacks[0].status, json.exitCode, json.findings.some(({ unchecked }) => unchecked)],
            ["not-fully-checked", 2, true],
        );
    });

    it("asks for a review where a program's unknown value decides a break, also if its policy is disabled", async () => {
        for (const flags of [{}, disable("behavior-change")]) {
            const json = jsonOf(
                await COMMANDS.check([["storage.Notification", { topic: UNREADABLE }]], "8.41.1", {
                    ...TO_9,
                    ...flags,
                }),
            );
            assert.deepEqual([json.projects[0].status, json.exitCode], ["review", 0]);
        }
    });

    it("does not say that a project has no gcp because its unread language is exempted", async () => {
        const dir = folderWith({
            "Pulumi.yaml": "name: shop\nruntime: dotnet\n",
            "shop.csproj":
                '<Project><ItemGroup><PackageReference Include="Pulumi.Gcp" Version="8.41.1" /></ItemGroup></Project>',
        });
        const verdictWith = async (flags) => {
            const { projects, exitCode } = jsonOf(await checkReport(dir, { ...TO_9, ...flags }));
            return [projects[0].status, exitCode];
        };
        assert.deepEqual(await verdictWith({}), ["not-fully-checked", 2]);
        assert.deepEqual(await verdictWith(exempt("language-unread:*")), ["review", 0]);
    });

    it("cannot call a program ready that has a file which does not parse", async () => {
        const dir = programWith([CLEAN, ["compute.", {}]], "8.41.1");
        const { projects, exitCode } = jsonOf(await checkReport(dir, TO_9));
        assert.deepEqual([projects[0].status, projects[0].complete, exitCode], ["not-fully-checked", false, 2]);
    });

    it("cannot call a program ready that has a link out of the folder", async () => {
        const dir = programWith([CLEAN], "8.41.1");
        symlinkSync(path.join(programWith([BREAK], "8.41.1"), "index.ts"), path.join(dir, "linked.ts"));
        const { projects, exitCode, skipped } = jsonOf(await checkReport(dir, TO_9));
        assert.deepEqual([projects[0].status, exitCode, skipped.length], ["not-fully-checked", 2, 1]);
    });

    it("asks for saved state once, and not at each call", async () => {
        const datasets = [1, 2, 3].map(() => ["bigquery.Dataset", {}]);
        const report = await COMMANDS.check(datasets, "9.35.0", { to: "10.0.0" });
        const { findings, needsState, projects, exitCode } = jsonOf(report);
        assert.deepEqual(
            findings.filter(({ action }) => action !== "none").map(({ id }) => id),
            ["state-not-given:Provider"],
        );
        assert.deepEqual([needsState.length, projects[0].status, exitCode], [3, "review", 0]);
        assert.equal(textOf(report).match(/defaultCollation/g).length, 1);
        assert.match(textOf(report, true), /Only saved state can tell\n.*index\.ts:5:1/s);
        const failing = jsonOf(await COMMANDS.check(datasets, "9.35.0", { to: "10.0.0", failOn: ["computed-value"] }));
        assert.deepEqual([failing.needsState, failing.exitCode], [[], 1]);
        const accepted = jsonOf(await COMMANDS.check(datasets, "9.35.0", { to: "10.0.0", ...exempt("no-longer-*") }));
        assert.deepEqual([accepted.needsState, accepted.projects[0].status], [[], "ready"]);
    });

    it("asks for state, even with --strict, where only state can show a replacement by an unwritten input", async () => {
        const resources = [["storage.Notification", { topic: "projects/p/topics/t" }]];
        const json = jsonOf(await COMMANDS.check(resources, "8.41.1", { to: "9.35.0", strict: true }));
        assert.deepEqual([json.needsState.length > 0, json.projects[0].status, json.exitCode], [true, "review", 0]);
    });

    it("keeps at its call a possible finding that saved state could not settle", async () => {
        const { needsState, findings } = jsonOf(
            await COMMANDS.check([["sql.Database", {}]], "7.38.0", { to: "10.0.0" }),
        );
        assert.deepEqual([needsState, findings.find(({ id }) => id === "behavior:sql.Database").certain], [[], false]);
    });

    it("counts no harmless update for a resource that replaceOnChanges turns into a replacement", async () => {
        const inputs = { service: "s", disableOnDestroy: true, __defaults: ["disableOnDestroy"] };
        const state = stackOf("8.41.1", [["projects.Service", "api", inputs, { replaceOnChanges: ["*"] }]]);
        const { stacks, exitCode } = jsonOf(await scanReport([state], { to: "9.35.0" }));
        assert.deepEqual(
            [stacks[0].counts["replacement-risk"] > 0, stacks[0].harmlessUpdates, exitCode],
            [true, undefined, 1],
        );
    });
});
