// A report on programs in a form that is easy to assert on: its JSON, with each finding's `at` and `fixing`.
const path = require("node:path");
const { reportJson } = require("../../dist/src/report/json");

function flatReport(report) {
    const json = JSON.parse([...reportJson(report)].join(""));
    const problem = ({ file, line, cause }) => ({ file: path.resolve(file), line, reason: cause });
    const finding = (row) => ({
        ...row,
        at: row.file && { file: path.resolve(row.file), line: row.line, column: row.column },
        fixing: row.fixable
            ? { when: row.needsBump ? "bump" : "now" }
            : { when: "never", reason: row.notFixableBecause },
    });
    return {
        ...json,
        findings: [...json.findings, ...json.needsState].map(finding),
        exempted: json.exempted.map(finding),
        unreadable: json.unreadable.map(problem),
        skipped: json.skipped.map(problem),
    };
}

module.exports = { flatReport };
