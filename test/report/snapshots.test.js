// Every report, whole. After a deliberate change: UPDATE_SNAPSHOTS=1 npm test, then read the diff.
const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { folderWith, run, stackOf, urnOf } = require("../support/command");
const { UNKNOWN } = require("../support/analysis");
const { installSampleProduct } = require("../support/sample-product");

const everything = {
    rules: [{ legacy: "x" }, {}, { legacy: "y" }],
    policies: [{}],
    period: 1,
    ports: [{}],
    tags: ["a", "b"],
    tier: "C",
    ...Object.fromEntries(["etag", "old", "left", "right", "zone", "flag", "key"].map((name) => [name, "x"])),
};
const mild = { owner: "me", source: "HUB", mode: "OLD", schema: "s" };
const FILES = {
    "stacks/prod.json": stackOf(
        "1.1.0",
        [
            ["demo.Thing", "all", everything, { sourcePosition: "project:///index.ts#7,1" }],
            [
                "demo.Thing",
                "hidden",
                { ...mild, rules: UNKNOWN, etag: "x" },
                { ignoreChanges: ["etag"], sourcePosition: "project:///index.ts#9,1" },
            ],
            ["demo.Gone", "old <b>"],
            ["demo.Gone", "read", {}, { external: true }],
            ["demo.Gone", "accepted"],
            ["demo.Plain", "user", {}, { dependencies: [urnOf("demo.Thing", "all", "prod")] }],
            ["Provider", "other", { version: "1.1.0", endpoint: "x" }],
        ],
        "prod",
    ),
    "stacks/review.json": stackOf("1.1.0", [["demo.Thing", "mild", mild]], "review"),
    "stacks/ready.json": stackOf("1.1.0", [["demo.Plain", "plain"]], "ready"),
    "stacks/done.json": stackOf("2.1.0", [["demo.Plain", "plain"]], "done"),
    "stacks/guess.json": stackOf(
        null,
        [
            ["demo.Gone", "gone"],
            ["demo.Future", "future"],
        ],
        "guess",
    ),
    "stacks/broken.json": "{",
    "stacks/notes.txt": "",
    "config.json": {
        settings: {
            targetVersion: "2.1.0",
            exemptions: [
                { id: "resource-removed:*", urn: "*::accepted", reason: "Retiring", expires: "2999-01-01" },
                { id: "deprecated:*", reason: "Lapsed", expires: "2020-01-01" },
            ],
        },
        deprecation: "disabled",
    },
};

const SCAN = "scan stacks --config config.json";
const EXPLAINED = [
    "resource-removed:demo.Gone",
    "input-removed:demo.Thing.rules.legacy",
    "input-renamed:demo.Thing.policies",
    "input-read-only:demo.Thing.etag",
    "input-required:demo.Thing.owner",
    "type-changed:demo.Thing.period",
    "shape-changed:demo.Thing.ports",
    "value-removed:demo.Thing.tier",
    "validation:demo.Thing.left",
    "default-changed:demo.Thing.source",
    "default-changed:demo.Thing.guard",
    "became-computed:demo.Thing.network",
    "no-longer-computed:demo.Thing.schema",
    "forces-replacement:demo.Thing.zone",
    "became-unordered:demo.Thing.tags",
    "behavior:demo.Thing.flag",
    "deprecated:demo.Thing.old",
    "known-bad-release:demo.Thing@2.1.0",
    "output-removed:demo.Thing.status",
    "output-no-longer-secret:demo.Thing.token",
    "plugin-replaces:demo.Thing.zone",
    "plugin-rejects:demo.Plain",
    "version-newer:Provider",
    "exemption-expired:Provider",
];
const REPORTS = {
    ...Object.fromEntries(
        ["text", "markdown", "json", "sarif"].map((format) => [`scan-${format}`, [`${SCAN} --format ${format}`]]),
    ),
    "scan-all": ["scan stacks/prod.json --to 2 --all --strict"],
    ...Object.fromEntries(
        ["text", "markdown", "json"].map((format) => [`diff-${format}`, [`diff 1.1.0 2.1.0 --format ${format}`]]),
    ),
    explain: EXPLAINED.map((id) => `explain ${id}`),
    versions: ["versions", "versions --format json"],
};

describe("the reports", () => {
    let options;
    before(() => {
        options = { command: installSampleProduct(), cwd: folderWith(FILES) };
    });

    for (const [name, commands] of Object.entries(REPORTS)) {
        it(`${name} matches its snapshot`, () => {
            const transcript = commands.map((command) => {
                const { stdout, status } = run(command.split(" "), options);
                return `$ gcp-upgrade ${command}\n${stdout}(exit ${status})\n`;
            });
            const file = path.join(__dirname, "snapshots", `${name}.txt`);
            if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, transcript.join("\n"));
            assert.equal(transcript.join("\n"), readFileSync(file, "utf8"));
        });
    }
});
