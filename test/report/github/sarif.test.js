const assert = require("node:assert/strict");
const { symlinkSync } = require("node:fs");
const path = require("node:path");
const { reportSarif } = require("../../../dist/src/report/github/sarif");
const { FLOW_LOGS, folderWith } = require("../../support/command");
const { checkReport } = require("../../support/reports");
const { uriOf, validRun } = require("../../support/sarif");

const finding = (id) => ({ type: "gap", id, policy: "coverage", action: "decide", loss: "partial", message: "Gone." });
const hit = (file, more) => ({ finding: finding("a:b.C"), at: { file, line: 3, column: 2 }, state: "open", ...more });
const runOf = (report, root = "/repo") => validRun([...reportSarif(report, { root }, false)].join(""));
const reportWith = (hits) => ({
    kind: "program",
    failOn: [],
    notices: [],
    unread: [],
    units: [{ kind: "program", name: "app", hits, unread: [], migratesState: [] }],
});

describe("a SARIF log", () => {
    it("gives paths from the repository's root, and a file URL for what lies outside", () => {
        const files = ["/repo/a b/[x]#.ts", "/repo/..odd/\ud800.ts", "/elsewhere/[y].json", "/repo"];
        const { results } = runOf(reportWith(files.map((file) => hit(file))));
        assert.deepEqual(results.map(uriOf), [
            "a%20b/%5Bx%5D%23.ts",
            "..odd/%EF%BF%BD.ts",
            "file:///elsewhere/%5By%5D.json",
            ".",
        ]);
        assert.deepEqual(results[0].locations[0].physicalLocation.region, { startLine: 3, startColumn: 2 });
    });

    it("finds the root under another name for it", () => {
        const [root, link] = [folderWith({ "a.ts": "" }), path.join(folderWith({}), "link")];
        symlinkSync(root, link);
        assert.deepEqual(runOf(reportWith([hit(path.join(root, "a.ts"))]), link).results.map(uriOf), ["a.ts"]);
    });

    it("leaves GitHub's own fingerprint to upload-sarif, and is valid with no result", () => {
        assert.deepEqual(Object.keys(runOf(reportWith([hit("/repo/a.ts")])).results[0].partialFingerprints), [
            "finding/v1",
        ]);
        assert.deepEqual(runOf({ ...reportWith([]), units: [] }).results, []);
    });

    it("puts a bump's findings on the manifest's line, which is the one that its pull request changes", async () => {
        const call = 'new gcp.compute.Subnetwork("a", { enableFlowLogs: true });\n';
        const runOn = async (version) => {
            const root = folderWith({
                "Pulumi.yaml": "name: app\nruntime: nodejs\n",
                "package.json": { dependencies: { "@pulumi/gcp": version } },
                "index.ts": `import * as gcp from "@pulumi/gcp";\n${call}${call}`,
            });
            const { results } = runOf(await checkReport(root, { from: "8.41.1", to: "9.0.0" }), root);
            return results.filter(({ ruleId }) => ruleId === FLOW_LOGS);
        };
        const lineOf = ({ physicalLocation: { artifactLocation, region } }) =>
            `${artifactLocation.uri}:${region.startLine}`;
        const [bump, ...others] = await runOn("9.0.0");
        assert.deepEqual([bump.locations.map(lineOf), others], [["package.json:3"], []]);
        assert.deepEqual(bump.relatedLocations.map(lineOf), ["index.ts:2", "index.ts:3"]);
        assert.match(bump.message.text, /^\[index\.ts:2\]\(1\), \[index\.ts:3\]\(2\): `enableFlowLogs`/);
        const ahead = await runOn("8.41.1");
        assert.deepEqual(
            ahead.flatMap(({ locations }) => locations.map(lineOf)),
            ["index.ts:2", "index.ts:3"],
        );
    });

    it("keeps the worst results within GitHub's limit, and says what it left out", () => {
        const [worst, mildest] = [finding("a:worst"), finding("b:mildest")];
        const hits = Array.from({ length: 25_003 }, (_, index) =>
            hit("/repo/a.ts", { finding: index < 3 ? mildest : worst }),
        );
        const { results, tool, notices } = runOf(reportWith([...hits, hit("/repo/a.ts", { state: "exempted" })]));
        assert.deepEqual([results.length, tool.driver.rules.map(({ id }) => id)], [25_000, ["a:worst"]]);
        assert.match(notices.join("\n"), /mildest 3 of 25003 results.*first 5000.*1 exempted finding/s);
    });

    it("is checked by a schema that can refuse", () => {
        assert.throws(
            () => runOf(reportWith([hit("/repo/a.ts", { at: { file: "/repo/a.ts", line: 0 } })])),
            /startLine/,
        );
    });
});
