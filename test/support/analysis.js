// Runs resources through the real analysis and the bundled dataset.
const { Analyzer } = require("../../dist/src/engine/analyzer");
const { readSettings } = require("../../dist/src/verdict/settings");
const { StoredDataset } = require("../../dist/src/dataset/dataset");

const dataset = new StoredDataset();

const SIGNATURE = "4dabf18193072939515e22adb298388d";
const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const secret = (value) => ({ [SIGNATURE]: "1b47061264138c4ac30d75fd1eb44270", value });

function tokenOf(name) {
    if (name === "Provider") return "pulumi:providers:gcp";
    const [module, resource] = name.split(".");
    return `gcp:${module}/${resource[0].toLowerCase()}${resource.slice(1)}:${resource}`;
}

function settingsFor(config, now = new Date("2026-06-15T12:00:00Z")) {
    return readSettings(config, { releases: dataset.sdk.versions, environment: {}, now });
}

/** `options` may also hold settings, and any other part of a `Use`. */
function check(name, from, to, inputs, { fromVersion, strict, defaultsKnown = true, data = dataset, ...use } = {}) {
    const analyzer = new Analyzer(data, settingsFor({ targetVersion: to, fromVersion, strict }));
    return analyzer.check({ type: tokenOf(name), version: from, inputs, defaultsKnown, ...use });
}

module.exports = { SIGNATURE, UNKNOWN, check, dataset, secret, settingsFor, tokenOf };
