// Makes the reports of `scan` and `check` in this process, which is much faster than running the command.
const { loadConfig } = require("../../dist/src/cli/config");
const { prepare } = require("../../dist/src/cli/check/prepare");
const { fixingFor } = require("../../dist/src/fix/repairs");
const { reportJson } = require("../../dist/src/report/json");
const { render } = require("../../dist/src/report/render");
const { reportDocument } = require("../../dist/src/report/report-document");
const { Fleet } = require("../../dist/src/state/fleet/fleet");
const { toStack } = require("../../dist/src/state/document");
const { dataset } = require("./analysis");
const { folderWith } = require("./command");

/** `config` is the content of a config file. */
const withConfigFile = ({ config, ...flags }) => ({
    ...flags,
    config: config && `${folderWith({ "config.json": config })}/config.json`,
});

async function scanReport(states, flags) {
    const fleet = new Fleet(dataset, await loadConfig(withConfigFile(flags), dataset.sdk.versions));
    for (const [index, state] of states.entries()) fleet.add(`${index}.json`, toStack(state));
    return fleet.finish({ unread: [], skipped: [] });
}

async function checkReport(dir, flags) {
    const { checker, verdict, config, projects } = await prepare([dir], withConfigFile(flags));
    for (const project of projects) {
        const check = await checker.check(project);
        verdict.add(check, fixingFor(check, checker.workspace, config));
    }
    return verdict.finish();
}

const jsonOf = (report) => JSON.parse([...reportJson(report)].join(""));
const textOf = (report, all = false) => [...render(reportDocument(report, all), "text", { colour: false })].join("");

module.exports = { checkReport, jsonOf, scanReport, textOf };
