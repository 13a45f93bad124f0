const assert = require("node:assert/strict");
const path = require("node:path");
const { FLOW_LOGS, folderWith, run, scan, stackOf, subnet, urnOf } = require("../support/command");
const { uriOf, validRun } = require("../support/sarif");

const SARIF = ["--to", "9.0.0", "--format", "sarif"];
const at = (line) => ({ sourcePosition: `project:///index.ts#${line},1` });
const inProject = (project, state) => JSON.stringify(state).replaceAll("::shop::", `::${project}::`);
const project = (name) => `name: ${name}\nruntime: nodejs\n`;

describe("scan's SARIF", () => {
    it("gives each result a rule, a level and a place, and opens no alert for an exempted finding", () => {
        const exemptions = [
            { id: "*", urn: "*::old", reason: "Known" },
            { id: "deprecated:*", reason: "Lapsed", expires: "2020-01-01" },
        ];
        const files = {
            "a.json": stackOf("8.41.1", [subnet("placed", at(7)), subnet("unplaced"), subnet("old")]),
            "bad.json": "",
            "my config.json": { settings: { exemptions } },
        };
        const { results, tool, invocations, notices } = validRun(
            scan(files, [...SARIF, "--config", "my config.json"]).stdout,
        );
        assert.deepEqual(
            results.map((result) => [result.ruleId.split(":")[0], result.level, uriOf(result)]),
            [
                ["input-removed", "error", "index.ts"],
                ["input-removed", "error", "a.json"],
                ["exemption-expired", "warning", "my%20config.json"],
            ],
        );
        assert.deepEqual(
            tool.driver.rules.map(({ id }) => id),
            [FLOW_LOGS, results[2].ruleId],
        );
        const [{ physicalLocation, logicalLocations }] = results[0].locations;
        assert.equal(physicalLocation.region.startLine, 7);
        assert.equal(logicalLocations[0].fullyQualifiedName, urnOf("compute.Subnetwork", "placed"));
        assert.equal(invocations[0].executionSuccessful, false);
        assert.equal(notices[0], "Could not check bad.json: it is empty.");
        assert.match(notices.at(-1), /Left out 1 exempted finding/);
    });

    it("gives paths from the repository's root, wherever it is run, so that two projects' index.ts stay apart", () => {
        const state = stackOf("8.41.1", [subnet("placed", at(3))]);
        const root = folderWith({
            ".git/HEAD": "",
            "infra/a/Pulumi.yaml": project("shop"),
            "infra/b/Pulumi.yaml": project("blog"),
            "ops/exports/1.json": state,
            "ops/exports/2.json": inProject("blog", state),
            "ops/exports/3.json": inProject("elsewhere", state),
            "ops/exports/4.json": stackOf("8.41.1", [subnet()], "prod"),
        });
        const outside = folderWith({ "5.json": stackOf("8.41.1", [subnet()], "test") });
        const { results, notices } = validRun(
            run(["scan", "exports", outside, ...SARIF], { cwd: path.join(root, "ops") }).stdout,
        );
        assert.deepEqual(results.map(uriOf), [
            "infra/a/index.ts",
            "infra/b/index.ts",
            "elsewhere/index.ts",
            "ops/exports/4.json",
            "infra/a/Pulumi.yaml",
        ]);
        assert.match(notices.join("\n"), /Paths are a guess .*: elsewhere\./);
    });
});

describe("scan's Markdown", () => {
    it("fits one comment even with --all, and says what it left out", () => {
        const subnets = Array.from({ length: 4000 }, (_, index) => subnet(`a-rather-long-name-${index}`));
        const { stdout } = scan({ "a.json": stackOf("8.41.1", subnets), "bad.json": "" }, [
            "--to",
            "9.0.0",
            "--format",
            "markdown",
            "--all",
        ]);
        assert.ok(stdout.length <= 65_536);
        assert.match(stdout, /\d+ more lines left out.*`bad.json`: it is empty.*Shortened to fit/s);
    });
});
