const assert = require("node:assert/strict");
const path = require("node:path");
const { sarifLog } = require("../../../dist/src/report/github/sarif");
const { uriOf, validRun } = require("../../support/sarif");

const root = path.resolve("/repo");
const alert = (others) => ({
    id: "input-removed:a.B.c",
    policy: "breaking-change",
    level: "error",
    text: "Gone.",
    at: { file: path.join(root, "index.ts") },
    identity: "one",
    ...others,
});
const logOf = (alerts, others) =>
    [...sarifLog({ root, exitCode: 1, alerts, exempted: 0, problems: [], notes: [], ...others })].join("");

describe("a SARIF log", () => {
    it("gives paths from the repository's root, and a file URL for what lies outside", () => {
        const files = ["/repo/a b/[x]#.ts", "/repo/..odd/\ud800.ts", "/elsewhere/[y].json", "/repo"];
        const { results } = validRun(logOf(files.map((file) => alert({ at: { file, line: 3, column: 2 } }))));
        assert.deepEqual(results.map(uriOf), [
            "a%20b/%5Bx%5D%23.ts",
            "..odd/%EF%BF%BD.ts",
            "file:///elsewhere/%5By%5D.json",
            ".",
        ]);
        assert.deepEqual(results[0].locations[0].physicalLocation.region, { startLine: 3, startColumn: 2 });
    });

    it("keeps alerts on one line apart for GitHub, and an alert the same when its line moves", () => {
        const hashes = (alerts) =>
            validRun(logOf(alerts)).results.map((result) => result.partialFingerprints.primaryLocationLineHash);
        const before = hashes([alert(), alert({ identity: "two" }), alert()]);
        assert.equal(new Set(before).size, 3);
        assert.deepEqual(hashes([alert({ at: { file: "/repo/index.ts", line: 90 } })]), [before[0]]);
    });

    it("keeps the worst results within GitHub's limit, and says what it left out", () => {
        const alerts = Array.from({ length: 25_003 }, (_, index) =>
            alert({ identity: `${index}`, id: index < 25_000 ? "worst" : "mildest" }),
        );
        const { results, tool, notices } = validRun(logOf(alerts, { exempted: 2 }));
        assert.equal(results.length, 25_000);
        assert.deepEqual(
            tool.driver.rules.map(({ id }) => id),
            ["worst"],
        );
        assert.match(notices.join("\n"), /mildest 3 of 25003 results.*first 5000.*2 exempted findings/s);
    });

    it("is checked by a schema that can refuse", () => {
        assert.throws(() => validRun(logOf([alert({ level: "fatal" })])), /allowed values/);
    });
});
