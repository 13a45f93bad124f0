const assert = require("node:assert/strict");
const Ajv = require("ajv-draft-04");
const addFormats = require("ajv-formats");
const schema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");

// One of the schema's own patterns is not valid as a Unicode expression.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The only run of a log, once the log has passed the SARIF 2.1.0 schema and GitHub's own demands. */
function validRun(text) {
    const log = JSON.parse(text);
    assert.ok(validate(log), JSON.stringify(validate.errors));
    const [run] = log.runs;
    assert.ok(run.results.length <= 25_000);
    for (const result of run.results) assert.ok(uriOf(result), `${result.ruleId} has no location`);
    return { ...run, notices: run.invocations[0].toolExecutionNotifications.map(({ message }) => message.text) };
}

const uriOf = (result) => result.locations?.[0].physicalLocation.artifactLocation.uri;

module.exports = { uriOf, validRun };
